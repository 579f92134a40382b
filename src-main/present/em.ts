// What every model that is fitted by EM shows: its starts, its choice of size, and the way to intervals.
import type { ChartBlock } from '@shared/document/blocks'
import type { Chart, LineMark } from '@shared/document/chart'
import { roundStep } from '@shared/document/density'
import { counted, formatValue } from '@shared/document/format'
import { grid } from '@shared/document/thinning'
import type { Action } from '@shared/result/notice'
import type { Trace } from '@main/engine/em/ascend'
import type { EmState } from '@main/engine/em/estimation'
import type { Analysed, Parts } from './parts'
import { sentences } from './words'

const MAX_TRACE_POINTS = 40
const FEW_TRACES = 4
const MAX_TRACES = 120
const BOOTSTRAP_REPLICATES = 500

const OUTCOMES = {
  collapsed: { name: 'Collapsed', colour: 'danger', dashed: true },
  lower: { name: 'Ended elsewhere', colour: 'muted' },
  best: { name: 'Reached the best maximum', colour: 0 }
} as const

/** Undefined when the method did not run EM. */
export const searchOf = ({ fit }: Analysed): EmState | undefined => fit.state as EmState | undefined

export const isPointFit = ({ fit }: Analysed): boolean => fit.uncertainty.kind === 'none'

export function bootstrapActions(analysed: Analysed): Action[] {
  const resampling = analysed.model.sequential ? 'parametric' : 'case'
  const method = { kind: 'bootstrap', resampling, replicates: BOOTSTRAP_REPLICATES, interval: 'percentile' }
  return isPointFit(analysed) ? [{ label: 'Add intervals by the bootstrap', patch: { method } }] : []
}

type Climb = EmState['starts'][number]

/** Keeps more of the early points, where the line bends. */
function thinTrace({ iterations, logLiks }: Trace): Pick<LineMark, 'x' | 'y'> {
  const kept = [...new Set(grid(0, 1, MAX_TRACE_POINTS).map((power) => Math.round(logLiks.length ** power) - 1))]
  return { x: kept.map((at) => iterations[at]), y: kept.map((at) => logLiks[at]) }
}

/** First steps can lie far below, and collapses far above, so the axis keeps to where the sound runs differ. */
function climbChart(climbs: Climb[]): Chart {
  const drawn = climbs.filter(({ trace }) => trace.logLiks.length > 0).slice(0, MAX_TRACES)
  const sound = drawn.filter(({ outcome }) => outcome !== 'collapsed')
  const shown = sound.length > 0 ? sound : drawn
  const top = Math.max(...shown.map(({ trace }) => trace.logLiks.at(-1)!))
  const early = shown
    .map(({ trace: { logLiks } }) => logLiks[shown.length > FEW_TRACES ? 1 : 0] ?? logLiks[0])
    .sort((a, b) => a - b)
  const depth = Math.max(top - early[Math.floor(early.length / 5)], 0.5)
  const marks = Object.entries(OUTCOMES).flatMap(([outcome, style]): LineMark[] => {
    const lines = drawn.filter((climb) => climb.outcome === outcome).map(({ trace }) => thinTrace(trace))
    const joined = (axis: 'x' | 'y'): number[] => lines.flatMap((points) => [...points[axis], NaN])
    return lines.length > 0
      ? [{ kind: 'line', ...style, thin: drawn.length > FEW_TRACES, x: joined('x'), y: joined('y') }]
      : []
  })
  const step = roundStep(depth / 5)
  const longest = Math.max(...drawn.map(({ trace }) => trace.iterations.at(-1)!))
  return {
    x: { title: 'Iteration', scale: longest > MAX_TRACE_POINTS ? 'log' : 'linear' },
    y: {
      title: 'Log-likelihood',
      min: step * Math.floor((top - depth) / step),
      max: step * Math.ceil(top / step + 0.2)
    },
    marks
  }
}

function reachedSentence({ starts }: EmState): string {
  if (starts.length === 1) return 'EM was run from one start.'
  const count = (wanted: Climb['outcome']): number => starts.filter(({ outcome }) => outcome === wanted).length
  const collapsed =
    count('collapsed') > 0
      ? `, and ${count('collapsed')} that collapsed ${count('collapsed') > 1 ? 'were' : 'was'} set aside`
      : ''
  if (count('best') === 0)
    return `A further start, placed where rows crowd together, went higher than the first ${starts.length}${collapsed}.`
  return `${count('best') === starts.length ? 'All' : `${count('best')} of`} ${starts.length} starts reached the best maximum${collapsed}.`
}

function startsChart(search: EmState): ChartBlock {
  const { starts, sample } = search
  const panels = sample
    ? [
        { title: `Starts, on a sample of ${counted(sample.rows, 'row')}`, ...climbChart(starts) },
        {
          title: 'The most promising, on all rows',
          ...climbChart(sample.finals.map((trace, index) => ({ trace, outcome: index === 0 ? 'best' : 'lower' })))
        }
      ]
    : [climbChart(starts)]
  const passedOver =
    !sample && starts.some(({ outcome, trace }) => outcome === 'lower' && trace.logLiks.at(-1)! > search.logLik + 0.01)
  const spikes = passedOver
    ? ' Those that ended a little higher rest on a small or very thin component that chance can explain.'
    : ''
  return {
    kind: 'chart',
    id: 'em-starts',
    help: 'em',
    title: 'The climb from each start',
    caption: reachedSentence(search) + spikes,
    panels
  }
}

/** `noun` is singular, such as "group". */
export function sizeChart(analysed: Analysed, noun: string): ChartBlock[] {
  const sizes = searchOf(analysed)?.sizes
  if (!sizes) return []
  const x = sizes.map((_, index) => index)
  const y = sizes.map(({ bic, collapsed }) => (collapsed ? NaN : bic))
  const chosen = sizes.findIndex((size) => size.chosen)
  const panel: Chart = {
    x: {
      title: `Number of ${noun}s`,
      labels: sizes.map(({ size, collapsed }) => `${size}${collapsed ? ' (collapsed)' : ''}`)
    },
    y: { title: 'BIC' },
    height: 0.75,
    marks: [
      { kind: 'line', colour: 'muted', x, y },
      { kind: 'point', colour: 'muted', size: 6, x, y },
      { kind: 'point', name: 'Chosen', colour: 0, size: 11, x: [chosen], y: [y[chosen]] }
    ]
  }
  const caption = 'Lower is better. A difference under 2 is slight, and one over 10 decisive.'
  return [
    { kind: 'chart', id: 'bic', help: 'aic-bic', title: `Choosing the number of ${noun}s`, caption, panels: [panel] }
  ]
}

export function sizeFindings(analysed: Analysed, noun: string): string[] {
  const sizes = searchOf(analysed)?.sizes ?? []
  const [best, second] = sizes.filter(({ collapsed }) => !collapsed).sort((a, b) => a.bic - b.bic)
  if (!best) return []
  const margin = second ? `; the next best, ${second.size}, is ${formatValue(second.bic - best.bic)} behind` : ''
  const edge = best === sizes.at(-1) && second ? ' That is the most that was tried, so try more.' : ''
  return [
    `BIC chose ${counted(best.size, noun)} from the range ${sizes[0].size} to ${sizes.at(-1)!.size}${margin}.${edge}`
  ]
}

/** Adds the parts that describe the search to a model's own. */
export function withSearch(analysed: Analysed, own: Parts): Parts {
  const search = searchOf(analysed)
  if (!search) return own
  const method = `It was fitted by the EM algorithm with SQUAREM acceleration from ${counted(search.starts.length, 'start')}${search.sizes ? ', and its size was chosen by BIC' : ''}.`
  return {
    ...own,
    advice: sentences([reachedSentence(search), own.advice]).join(' '),
    methods: [...(own.methods ?? []), method],
    diagnostics: [startsChart(search), ...(own.diagnostics ?? [])]
  }
}

/** Looks up the fit's values by parameter name. */
export function valuesByName({ model, fit }: Analysed): (name: string) => number {
  const values = new Map(model.parameters.map(({ name }, index) => [name, fit.values[index]]))
  return (name) => values.get(name) ?? NaN
}
