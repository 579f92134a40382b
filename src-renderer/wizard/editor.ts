import { defineStore } from 'pinia'
import { computed, ref, shallowReactive, watch } from 'vue'
import { analysisCalls } from '@shared/protocol/analysis'
import { analysisSchema, type Analysis } from '@shared/recipe/analysis'
import { applyPatch } from '@shared/recipe/patch'
import type { Action } from '@shared/result/notice'
import { useData } from '@renderer/data/store'
import { useNavigation } from '@renderer/frame/navigation'
import { useRuns } from '@renderer/models/runs'
import { ask, reuse, useAnswer, useProject } from '@renderer/project'
import { showDone } from '@renderer/ui'
import { withConsequences } from './consequences'
import { whatIsLacking } from './lacking'
import { automaticName, isAutomatic, unusedName } from './names'
import { withModel } from './questions'
import { METHODS, MODELS, withValue, type Draft } from './schema'

export type Step = 'question' | 'columns' | 'method' | 'tuning' | 'use'

const subjectOf = ({ model, filter, method }: Draft): string => JSON.stringify([model, filter, method.kind])

/** The analysis that the wizard shows. Each complete state of it goes into the project; an incomplete one waits here. */
export const useEditor = defineStore('editor', () => {
  const [project, navigation, runs, data] = [useProject(), useNavigation(), useRuns(), useData()]
  const drafts = shallowReactive(new Map<string, Draft>())
  const step = ref<Step>('columns')

  const id = computed(() => navigation.analysisId ?? '')
  const entry = computed(() => project.analysisEntry(id.value))
  // One change passes through three equal copies on its way to the project, and the wizard is drawn for the first alone.
  const draft = computed<Draft | undefined>((last) => reuse(last, drafts.get(id.value) ?? entry.value?.analysis))
  const lacking = computed(() => draft.value && whatIsLacking(draft.value))

  // A new result changes the entry, but is no reason to ask again.
  const [stated, dataKey] = [computed(() => entry.value?.analysis), computed(() => project.dataKey)]
  const outlined = useAnswer(
    () => stated.value && { id: id.value, analysis: stated.value, data: dataKey.value },
    ({ analysis }) => ask(analysisCalls.outline, analysis)
  )
  const outline = computed(() => (outlined.input?.id === id.value ? outlined.value : undefined))
  const refusal = computed(() => {
    const { input, error } = outlined
    return input?.analysis === entry.value?.analysis && input?.data === project.dataKey && !runs.isCurrent(id.value)
      ? error
      : undefined
  })

  // Undo and Redo show the project's version again.
  watch(entry, (now, before) => {
    if (now && now.id === before?.id && now.analysis !== before.analysis && lacking.value) drafts.delete(now.id)
  })

  const isStored = (target: string, analysis: Analysis): boolean =>
    JSON.stringify(project.analysisEntry(target)?.analysis) === JSON.stringify(analysis)

  async function store(target: string, analysis: Analysis): Promise<void> {
    const stored = project.analysisEntry(target)
    const taken = project.analyses.filter((other) => other !== stored).map(({ name }) => name)
    const name = unusedName(automaticName(analysis), taken)
    if (!stored) return project.edit({ kind: 'add-analysis', id: target, name, analysis })
    return project.edit({
      kind: 'analysis',
      id: target,
      analysis,
      name: isAutomatic(stored.name, stored.analysis) ? name : undefined
    })
  }

  /** Without `thenRun`, only a fit that is likely to be quick is run. A newer change overtakes an older one. */
  async function change(changed: Draft, thenRun = false): Promise<void> {
    const [target, before] = [id.value, entry.value?.analysis]
    const next = withConsequences(draft.value, changed)
    let analysis = analysisSchema.safeParse(next).data
    drafts.set(target, analysis ?? next)
    if (!analysis) return
    try {
      if (!before || subjectOf(before) !== subjectOf(analysis)) {
        const settled = await ask(analysisCalls.settle, { before, after: analysis })
        if (drafts.get(target) !== analysis) return
        analysis = analysisSchema.parse(withConsequences(analysis, settled.analysis))
        if (settled.note) showDone(settled.note)
        drafts.set(target, analysis)
      }
      await project.shown(store(target, analysis), () => isStored(target, analysis!))
      runs.follow(target, thenRun)
    } finally {
      if (drafts.get(target) === analysis) drafts.delete(target)
    }
  }

  function setPart(part: 'model' | 'method', name: string, value: unknown): Promise<void> {
    const values = draft.value![part]
    const { fields } = (part === 'model' ? MODELS : METHODS).get(values.kind)!
    return change({ ...draft.value!, [part]: withValue(values, name, value, fields) })
  }

  function start(kind: string): Promise<void> {
    navigation.showAnalysis(crypto.randomUUID())
    step.value = 'columns'
    return change(withModel(kind))
  }

  /** Takes a remedy that the result offers. */
  function remedy({ patch, beside }: Action): Promise<void> {
    const patched = applyPatch(draft.value, patch) as Draft
    if (beside) navigation.showAnalysis(crypto.randomUUID())
    return change(patched, true)
  }

  return {
    id,
    entry,
    draft,
    step,
    /** What the analyst has said to guide the recommendation of a method. */
    aims: ref({ priorKnowledge: false, forPrediction: false }),
    /** What must still be chosen before there is anything to fit. */
    lacking,
    /** A change is on its way to the project. */
    pending: computed(() => drafts.has(id.value) && !lacking.value),
    outline,
    /** Why the model cannot be bound to the data. */
    refusal,
    columns: computed(() => data.columns),
    analyses: computed(() => project.analyses),
    start,
    change,
    setPart,
    setField: (name: string, value: unknown, thenRun = false) => change(withValue(draft.value!, name, value), thenRun),
    remedy
  }
})
