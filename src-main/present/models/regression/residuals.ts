import type { ChartBlock } from '@shared/document/blocks'
import type { Chart, Mark } from '@shared/document/chart'
import { formatValue, listed } from '@shared/document/format'
import { qqPlot } from '@shared/document/plots'
import { scatterRows, spacedIndices } from '@shared/document/thinning'
import { hasCovariance } from '@main/engine/inference/covariance'
import { sortWithOrder } from '@main/engine/kernels/chains'
import type { Glm } from '@main/engine/models/regression/glm'
import { leverages } from '@main/engine/models/regression/leverage'
import { normalQuantile } from '@main/engine/numeric/special'
import { addScaled } from '@main/engine/numeric/matrix'
import { extent, mean, range } from '@main/engine/numeric/statistics'
import { tableRow } from '@main/engine/rows'
import { quantileResiduals } from '../../quantile-residuals'
import type { Regressed } from './regressed'

/** Enough to show any pattern, and quick even where each residual needs an incomplete gamma function. */
const MOST_ROWS = 2000
const ZERO: Mark = { kind: 'rule', axis: 'y', at: 0, colour: 'muted' }

/** The mean of y in equal-sized stretches of x. */
function trend(x: number[], y: number[]): Mark[] {
  const stretches = Math.min(12, Math.floor(x.length / 15))
  const { order } = sortWithOrder(new Float64Array(x))
  const edge = (part: number): number => Math.floor((part * x.length) / stretches)
  const means = (values: number[]): number[] => {
    const sorted = values.map((_, at) => values[order[at]])
    return range(stretches).map((part) => mean(sorted.slice(edge(part), edge(part + 1))))
  }
  return stretches < 3 ? [] : [{ kind: 'line', x: means(x), y: means(y), colour: 1 }]
}

/** The rows with the least and greatest residual, and value of each numeric column: where a mistyped cell would be. */
function extremeRows({ columns, response }: Glm, means: Float64Array): number[] {
  const misses = response.slice()
  addScaled(misses, -1, means)
  const measured = [misses, ...new Set(columns.flatMap(({ values }) => values ?? []))]
  return measured.flatMap((values) => extent(values).map((end) => values.indexOf(end))).filter((row) => row >= 0)
}

export interface ResidualChecks {
  blocks: ChartBlock[]
  /** Names the rows that sway the fit, if any do. */
  influence?: string
}

export function residualChecks(regressed: Regressed, means: Float64Array): ResidualChecks {
  const { model, fit } = regressed
  const { glm } = model
  const sample = spacedIndices(glm.rows, MOST_ROWS)
  const rows = sample.length < glm.rows ? [...new Set([...sample, ...extremeRows(glm, means)])] : sample
  const residuals = quantileResiduals(regressed, rows)
  if (!residuals.every(Number.isFinite)) return { blocks: [] }
  const label = (at: number): string => `row ${tableRow(model.rows, rows[at]) + 1}`
  const scatter = (title: string, across: string, x: number[], extra: Mark[]): Chart & { title: string } => {
    const shown = scatterRows(x, residuals)
    const points: Mark = {
      kind: 'point',
      x: shown.map((at) => x[at]),
      y: shown.map((at) => residuals[at]),
      labels: shown.map(label),
      colour: 0,
      opacity: 0.6
    }
    return { title, x: { title: across }, y: { title: 'Standardised residual' }, marks: [ZERO, points, ...extra] }
  }
  const fitted = rows.map((row) => means[row])
  const even = residuals.slice(0, sample.length)
  const panels = [
    scatter('Against the fit', 'Fitted value', fitted, trend(fitted.slice(0, sample.length), even)),
    { ...qqPlot(even, normalQuantile), title: 'Normal Q-Q' }
  ]

  const hats =
    hasCovariance(regressed) && model.groups.length === 0 ? leverages(glm, fit.values, means, rows) : undefined
  if (hats) panels.push(scatter('Leverage', 'Leverage', hats, []))
  const cooks = hats?.map((hat, at) => (residuals[at] ** 2 * hat) / (glm.columns.length * (1 - hat) ** 2)) ?? []
  // A row of very high leverage pulls the fit through itself, so its residual and its Cook's distance can both be small.
  const isAlone = (at: number): boolean => hats![at] > 0.9 && glm.rows >= 5 * glm.columns.length
  const swaying = range(cooks.length).filter(
    (at) => (cooks[at] > 1 || isAlone(at)) && hats![at] < 1 - 1e-8 && !glm.counts
  )
  const caption =
    'If the model suits the data, the residuals form a level band with no curve or funnel, and follow the line in the Q-Q plot. ' +
    `${hats ? 'A row far to the right with a large residual sways the fit. ' : ''}${sample.length < glm.rows ? `An even sample of ${formatValue(sample.length, 'integer')} rows is shown, with the most extreme rows added outside the Q-Q plot.` : ''}`
  return {
    blocks: [
      { kind: 'chart', id: 'residuals', help: 'residuals', title: 'Residuals', caption: caption.trim(), panels }
    ],
    influence:
      swaying.length > 0
        ? `The fit leans heavily on ${listed(swaying.map(label), 4)} (Cook's distance above 1, or leverage above 0.9): check for an error there.`
        : undefined
  }
}
