<script setup lang="ts">
import type { ECharts } from 'echarts/core'
import { computed, onBeforeUnmount, ref, toRaw, useTemplateRef, watch } from 'vue'
import { arrange, type Panel } from '@shared/document/drawing/layout'
import { THEMES } from '@shared/document/drawing/theme'
import { isDark } from '@renderer/ui'
import { inTurn, loadDrawing } from './drawing'
import { useNumberFormat } from './number-format'
import { pixelRatio, useNearness } from './visibility'

/** One canvas of panels. It keeps its place while out of view, and is drawn when it comes near. */
const props = defineProps<{ panels: readonly Panel[]; width: number; columns: number }>()
const canvas = useTemplateRef('canvas')
const near = useNearness(canvas)
const format = useNumberFormat()
const look = computed(() => {
  const { width, columns } = props
  return { width, columns, theme: THEMES[isDark.value ? 'dark' : 'light'], format: format.value, interactive: true }
})
const height = computed(() => arrange(props.panels, look.value).height)
const stale = ref(true)
let chart: ECharts | undefined
let waiting = false

async function draw(): Promise<void> {
  waiting = true
  const { figureOption, init } = await loadDrawing()
  await inTurn(() => {
    waiting = false
    stale.value = false
    if (!canvas.value) return
    const size = { width: props.width, height: height.value }
    // ECharts reads the ratio once, and cannot change a chart's.
    if (chart?.getDevicePixelRatio() !== pixelRatio.value) {
      chart?.dispose()
      chart = init(canvas.value, null, { ...size, devicePixelRatio: pixelRatio.value })
    }
    if (chart.getWidth() !== size.width || chart.getHeight() !== size.height) {
      chart.clear()
      chart.resize(size)
    }
    chart.setOption(figureOption(props.panels.map(toRaw), look.value).option, { notMerge: true })
  })
}

watch([() => props.panels, look, pixelRatio], () => (stale.value = true))
watch(
  () => stale.value && near.value,
  async (due) => {
    if (due && !waiting) await draw()
  },
  { immediate: true, flush: 'post' }
)
onBeforeUnmount(() => chart?.dispose())
</script>

<template>
  <div ref="canvas" class="sheet" :data-drawn="!stale" :style="{ height: `${height}px` }" />
</template>

<style scoped>
.sheet {
  overflow: hidden;
}
.sheet + .sheet {
  margin-top: 14px;
}
</style>
