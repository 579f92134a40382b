// How well predicted probabilities separate and match a yes-or-no outcome.
import type { Chart, Colour, Mark } from '@shared/document/chart'
import { formatValue } from '@shared/document/format'
import { spacedIndices } from '@shared/document/thinning'
import { sortWithOrder } from '@main/engine/kernels/chains'
import { range } from '@main/engine/numeric/statistics'

const CURVE_POINTS = 200
/** Sorting more rows than this changes neither picture. */
const MOST_ROWS = 50_000
const DIAGONAL: Mark = { kind: 'line', x: [0, 1], y: [0, 1], colour: 'muted', dashed: true, thin: true }

export interface Classified {
  name?: string
  colour?: Colour
  probabilities: ArrayLike<number>
  /** 1 for the event and 0 otherwise, or the share of events. */
  outcomes: ArrayLike<number>
  weights?: ArrayLike<number>
}

/** The likeliest first. */
function ranked({ probabilities }: Classified): number[] {
  const rows = spacedIndices(probabilities.length, MOST_ROWS).filter((row) => Number.isFinite(probabilities[row]))
  const { order } = sortWithOrder(new Float64Array(rows.map((row) => -probabilities[row])))
  return rows.map((_, at) => rows[order[at]])
}

/** Tied probabilities make one diagonal step, so the area is the Mann-Whitney statistic. */
function rocCurve(classified: Classified): { x: number[]; y: number[]; area: number } {
  const { probabilities, outcomes, weights } = classified
  const rows = ranked(classified)
  const alarms = [0]
  const hits = [0]
  let [events, others, area] = [0, 0, 0]
  rows.forEach((row, at) => {
    events += (weights?.[row] ?? 1) * outcomes[row]
    others += (weights?.[row] ?? 1) * (1 - outcomes[row])
    if (probabilities[rows[at + 1]] === probabilities[row]) return
    area += ((others - alarms.at(-1)!) * (events + hits.at(-1)!)) / 2
    alarms.push(others)
    hits.push(events)
  })
  const kept = spacedIndices(hits.length, CURVE_POINTS)
  return {
    x: kept.map((at) => alarms[at] / others),
    y: kept.map((at) => hits[at] / events),
    area: area / (events * others)
  }
}

/** With the area under each model's curve. */
export function rocChart(models: Classified[], withAreas: boolean): { chart: Chart; areas: number[] } {
  const traced = models.map(rocCurve)
  const curves = models.map((model, index): Mark => {
    const { x, y, area } = traced[index]
    return {
      kind: 'line',
      x,
      y,
      colour: model.colour ?? index,
      name: withAreas && area >= 0 ? `${model.name}: ${formatValue(area)}` : model.name
    }
  })
  const chart = {
    x: { title: 'Share of non-events flagged', min: 0, max: 1 },
    y: { title: 'Share of events flagged', min: 0, max: 1 },
    marks: [DIAGONAL, ...curves]
  }
  return { chart, areas: traced.map(({ area }) => area) }
}

/** The observed share against the mean prediction, in up to ten bins of equal size that keep ties together. */
function calibrationPoints(classified: Classified): { x: number[]; y: number[] } {
  const { probabilities, outcomes, weights } = classified
  const rows = ranked(classified).reverse()
  const count = weights ? Math.min(10, rows.length) : Math.max(2, Math.min(10, Math.floor(rows.length / 12)))
  const bins = range(count).map(() => ({ total: 0, predicted: 0, observed: 0 }))
  let bin = bins[0]
  rows.forEach((row, at) => {
    if (probabilities[row] !== probabilities[rows[at - 1]]) bin = bins[Math.floor((at * count) / rows.length)]
    const weight = weights?.[row] ?? 1
    bin.total += weight
    bin.predicted += weight * probabilities[row]
    bin.observed += weight * outcomes[row]
  })
  const filled = bins.filter(({ total }) => total > 0)
  return {
    x: filled.map(({ predicted, total }) => predicted / total),
    y: filled.map(({ observed, total }) => observed / total)
  }
}

export function calibrationChart(models: Classified[]): Chart {
  const marks = models.flatMap((model, index): Mark[] => {
    const shared = { ...calibrationPoints(model), colour: model.colour ?? index, name: model.name }
    return [
      { kind: 'line', thin: true, ...shared },
      { kind: 'point', size: 7, ...shared }
    ]
  })
  return {
    x: { title: 'Predicted probability', min: 0, max: 1 },
    y: { title: 'Observed share', min: 0, max: 1 },
    marks: [DIAGONAL, ...marks]
  }
}
