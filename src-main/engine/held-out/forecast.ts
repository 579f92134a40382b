// Predictions of unlike models in one form, so that they can be scored, set side by side and averaged.
import type { Prediction } from '@shared/result/result'
import { expectedRows, predictRows } from '../analyse'
import type { Predictor } from '../capabilities'
import type { Context } from '../context'
import type { Fitted } from '../fit'
import { pointPredictions } from '../inference/none'
import type { Response } from '../model'

/**
 * Row-major, rows × `forecastWidth`: the expected number, the probability of the second of two levels, or the share
 * of each of more levels. NaN where a row was not predicted.
 */
export type Forecast = Float64Array

export const forecastWidth = (levels?: string[]): number => (levels && levels.length > 2 ? levels.length : 1)

/** The forecast that would be exactly right. */
export function perfectForecast({ values, levels }: Pick<Response, 'values' | 'levels'>): Forecast {
  const width = forecastWidth(levels)
  if (width === 1) return values
  const forecast = new Float64Array(values.length * width)
  values.forEach((level, row) => (forecast[row * width + level] = 1))
  return forecast
}

export function likeliestLevels(forecast: Forecast, levels: string[], room?: Float64Array): Float64Array {
  const width = forecastWidth(levels)
  const chosen = room ?? new Float64Array(forecast.length / width)
  for (let row = 0; row < chosen.length; row++) chosen[row] = likeliest(forecast, width, row)
  return chosen
}

/** The index of the level with the largest share; the first of them in a tie. */
export function likeliest(forecast: Forecast, width: number, row: number): number {
  if (Number.isNaN(forecast[row * width])) return NaN
  if (width === 1) return Number(forecast[row] > 0.5)
  let best = 0
  for (let level = 1; level < width; level++)
    if (forecast[row * width + level] > forecast[row * width + best]) best = level
  return best
}

/** Every level's share, as `Predictor.shares` gives them. */
export function sharesOf(forecast: Forecast, levels: string[]): Float64Array {
  if (levels.length > 2) return forecast
  return Float64Array.from({ length: 2 * forecast.length }, (_, at) =>
    at % 2 ? forecast[at >> 1] : 1 - forecast[at >> 1]
  )
}

/** Whether a probability is of the other of two levels. A number that is 0 or 1 is its own probability of "1". */
const isFlipped = ({ model }: Fitted, levels?: string[]): boolean =>
  levels !== undefined && (model.response?.levels?.[1] ?? '1') !== levels[1]

/** Levels are matched by label, since a fit to some of the rows may know fewer of them, or in another order. */
export function forecastRows(fitted: Fitted, predictor: Predictor, context: Context, levels?: string[]): Forecast {
  if (!predictor.shares || !levels) {
    const expected = expectedRows(fitted, predictor, context)
    return isFlipped(fitted, levels) ? expected.map((chance) => 1 - chance) : expected
  }
  const wanted = levels.length > 2 ? levels : levels.slice(1)
  const positions = new Map(wanted.map((level, position) => [level, position]))
  const forecast = new Float64Array(predictor.rows * wanted.length)
  predictRows(fitted, predictor, context).forEach(({ shares }, row) => {
    if (!shares) forecast.fill(NaN, row * wanted.length, (row + 1) * wanted.length)
    for (const { level, share } of shares ?? [])
      if (positions.has(level)) forecast[row * wanted.length + positions.get(level)!] = share
  })
  return forecast
}

/** Predictions of a number, or of the probability of the second of two levels, with their intervals. */
export function alignedPredictions(
  fitted: Fitted,
  predictor: Predictor,
  context: Context,
  levels?: string[]
): Prediction[] {
  if (predictor.shares) return pointPredictions(forecastRows(fitted, predictor, context, levels))
  const own = predictRows(fitted, predictor, context)
  if (!isFlipped(fitted, levels)) return own
  return own.map((row) => ({ ...row, estimate: 1 - Number(row.estimate), lower: 1 - row.upper, upper: 1 - row.lower }))
}
