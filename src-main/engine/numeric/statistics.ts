/** A loop, since `Array.from` with a length is ten times slower. */
export function range(length: number): number[] {
  const indices: number[] = []
  for (let index = 0; index < length; index++) indices.push(index)
  return indices
}

export function sum(values: ArrayLike<number>): number {
  let total = 0
  for (let index = 0; index < values.length; index++) total += values[index]
  return total
}

/** A loop this short ends before V8 optimises it, so what follows it is compiled too, and not discarded on arrival. */
const STRETCH = 512

/** Adds a stretch's weights to `sums`, then its weighted deviations, and then their squares. */
function addStretch(
  sums: Float64Array,
  start: number,
  centre: number,
  values: ArrayLike<number>,
  weights?: ArrayLike<number>
): void {
  let total = sums[0]
  let first = sums[1]
  let second = sums[2]
  for (let index = start, end = Math.min(values.length, start + STRETCH); index < end; index++) {
    const weight = weights ? weights[index] : 1
    const deviation = values[index] - centre
    total += weight
    first += weight * deviation
    second += weight * deviation * deviation
  }
  sums[0] = total
  sums[1] = first
  sums[2] = second
}

/** The mean, and the variance with divisor n or the weights' sum. Two passes, so a large offset costs no digits. */
export function moments(
  values: ArrayLike<number>,
  weights?: ArrayLike<number>
): { mean: number; variance: number; total: number } {
  const sums = new Float64Array(3)
  for (let start = 0; start < values.length; start += STRETCH) addStretch(sums, start, 0, values, weights)
  const rough = sums[1] / sums[0]
  sums.fill(0)
  for (let start = 0; start < values.length; start += STRETCH) addStretch(sums, start, rough, values, weights)
  const [total, shift, second] = sums
  return { mean: rough + shift / total, variance: Math.max(0, second / total - (shift / total) ** 2), total }
}

export const mean = (values: ArrayLike<number>): number => moments(values).mean

/** With divisor n − 1. */
export function variance(values: ArrayLike<number>): number {
  return (moments(values).variance * values.length) / (values.length - 1)
}

export const standardDeviation = (values: ArrayLike<number>): number => Math.sqrt(variance(values))

/** Below this, a count is its own place in a tally. */
const SMALL_COUNT = 1024

/** Each distinct value that has any weight, with its total. It is quickest for counts. */
export function tally(values: Float64Array, weights?: Float64Array): { values: Float64Array; weights: Float64Array } {
  const small = new Float64Array(Math.min(SMALL_COUNT, values.length))
  const totals = new Map<number, number>()
  for (let row = 0; row < values.length; row++) {
    const place = values[row] >>> 0
    if (place === values[row] && place < small.length) small[place] += weights ? weights[row] : 1
    else if (!weights || weights[row] > 0)
      totals.set(values[row], (totals.get(values[row]) ?? 0) + (weights ? weights[row] : 1))
  }
  small.forEach((total, value) => total > 0 && totals.set(value, total))
  return { values: Float64Array.from(totals.keys()), weights: Float64Array.from(totals.values()) }
}

/** The least and the greatest, ignoring NaN. */
export function extent(values: ArrayLike<number>): [number, number] {
  let [least, greatest] = [Infinity, -Infinity]
  for (let index = 0; index < values.length; index++) {
    if (values[index] < least) least = values[index]
    if (values[index] > greatest) greatest = values[index]
  }
  return [least, greatest]
}

/** The greatest absolute value, or 1 when all are 0: a unit in which no square overflows or vanishes. */
export const unitFor = (values: ArrayLike<number>): number => Math.max(...extent(values).map(Math.abs)) || 1

/** The middle of the values' range and the distance to its ends, neither of which can overflow. */
export function midrange(values: ArrayLike<number>): { centre: number; reach: number } {
  const [least, greatest] = extent(values)
  const centre = least / 2 + greatest / 2
  return { centre, reach: greatest - centre }
}

/** The first of them in a tie. */
export const indexOfLeast = (values: readonly number[]): number =>
  values.reduce((best, value, at) => (value < values[best] ? at : best), 0)

export const indexOfGreatest = (values: readonly number[]): number => indexOfLeast(values.map((value) => -value))

/** The probabilities below the two ends of an equal-tailed interval. */
export const tailsOf = (level: number): number[] => [(1 - level) / 2, (1 + level) / 2]

/** R's type 7, of values in rising order. */
export function sortedQuantile(sorted: ArrayLike<number>, p: number): number {
  const position = p * (sorted.length - 1)
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]]
  return below === above ? below : below + (position % 1) * (above - below)
}

export function logSumExp(values: ArrayLike<number>): number {
  const greatest = extent(values)[1]
  if (!Number.isFinite(greatest)) return greatest
  let total = 0
  for (let index = 0; index < values.length; index++) total += Math.exp(values[index] - greatest)
  return greatest + Math.log(total)
}
