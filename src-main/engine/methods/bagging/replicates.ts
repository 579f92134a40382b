// What fitting the replicates and measuring importance share: each replicate's resample, and its say in a forecast.
import type { Predictor, Store } from '../../capabilities'
import type { Estimate } from '../../fit'
import { forecastWidth, type Forecast } from '../../held-out/forecast'
import type { Loss } from '../../held-out/scoring'
import { createRandom, type Random } from '../../numeric/random'

export const replicateStream = (seed: number, replicate: number): Random => createRandom(seed, 'bagging', replicate)

export function outOfBag(weights: Float64Array, rows = new Int32Array(weights.length)): Int32Array {
  let count = 0
  for (let row = 0; row < weights.length; row++) {
    rows[count] = row
    count += +(weights[row] === 0)
  }
  return rows.subarray(0, count)
}

/**
 * One fit's contribution to the ensemble: its prediction or, from a classifier, a whole vote for one level. Only the
 * `wanted` rows count. The votes for more than two levels are written over `room`, if given.
 */
export function ballot(
  predictor: Predictor,
  estimate: Estimate,
  levels?: string[],
  wanted?: Int32Array,
  room?: Forecast
): Forecast {
  const expected = predictor.expected(estimate, wanted)
  const width = forecastWidth(levels)
  if (width === 1) return expected
  const votes = room ?? new Float64Array(expected.length * width)
  for (let at = 0; at < (wanted ?? expected).length; at++) {
    const row = wanted ? wanted[at] : at
    const chosen = expected[row]
    for (let level = 0; level < width; level++)
      votes[row * width + level] = Number.isNaN(chosen) ? NaN : +(level === chosen)
  }
  return votes
}

/** Pages that are never written cost nothing. */
const STORE_BYTES = 1 << 23

/** Copies into a few large shared buffers, so that a forest is not copied again each time that it is passed on. */
export function sharedStore(): Store {
  let [buffer, used] = [new SharedArrayBuffer(0), 0]
  return (cells) => {
    if (used + cells.byteLength > buffer.byteLength)
      [buffer, used] = [new SharedArrayBuffer(Math.max(STORE_BYTES, cells.byteLength)), 0]
    const copy = new (cells.constructor as Float64ArrayConstructor)(buffer, used, cells.length)
    copy.set(cells)
    used += 8 * Math.ceil(cells.byteLength / 8)
    return copy as unknown as typeof cells
  }
}

/** Over those of the rows that were predicted, whose weight is `size`. */
export function meanLoss(
  loss: Loss,
  forecast: Forecast,
  rows: Int32Array,
  weights?: Float64Array
): { mean: number; size: number; isWhole: boolean } {
  let total = 0
  let size = 0
  let isWhole = true
  for (let at = 0; at < rows.length; at++) {
    const value = loss.at(forecast, rows[at])
    if (Number.isNaN(value)) {
      isWhole = false
      continue
    }
    total += (weights ? weights[rows[at]] : 1) * value
    size += weights ? weights[rows[at]] : 1
  }
  return { mean: total / size, size, isWhole }
}
