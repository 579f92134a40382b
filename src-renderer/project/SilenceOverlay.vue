<script setup lang="ts">
import { ref } from 'vue'
import { SILENCE_SECONDS } from '@shared/protocol/core/bridge'
import { projectCalls } from '@shared/protocol/project'
import { UiButton, UiCallout } from '@renderer/ui'
import { ask, onEvent } from './client'

/** Some jobs have no other Cancel, so the offer comes back. */
const WAIT_MILLISECONDS = 300_000

const shown = ref(false)
let reminder: number | undefined

onEvent('silent', (isSilent) => {
  clearTimeout(reminder)
  shown.value = isSilent
})

function keepWaiting(): void {
  shown.value = false
  reminder = window.setTimeout(() => (shown.value = true), WAIT_MILLISECONDS)
}
</script>

<template>
  <section class="silence" aria-live="polite" aria-label="Engine">
    <!-- A press that reached the document would close an open dialog. -->
    <UiCallout v-if="shown" class="raised" @pointerdown.stop>
      The engine has reported no progress for over {{ SILENCE_SECONDS }} seconds. It may be in a long step of a large
      job, or it may be stuck. Cancelling that job leaves your project as it is.
      <template #actions>
        <UiButton small @click="keepWaiting">Keep waiting</UiButton>
        <UiButton small @click="ask(projectCalls.cancelSilent, undefined)">Cancel the job</UiButton>
      </template>
    </UiCallout>
  </section>
</template>

<style scoped>
.silence {
  position: fixed;
  bottom: 48px;
  left: calc(50% - 220px);
  z-index: 40;
  width: 440px;
  pointer-events: auto;
}
.raised {
  box-shadow: var(--shadow);
}
</style>
