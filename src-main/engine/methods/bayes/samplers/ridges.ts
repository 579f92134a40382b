// Only the rows of a category's reference level say where its other levels lie together, so their mean is far less
// certain than their own scales imply. A metric that is otherwise diagonal stretches that one direction.
import { columnRuns } from '../../../formula/design'
import type { Model } from '../../../model'
import { mean, sum } from '../../../numeric/statistics'
import type { Posterior } from '../../../priors/posterior'

/** The mean of the coordinates from `first` to before `end` is multiplied by `stretch`. */
export interface Ridge {
  first: number
  end: number
  stretch: number
}

/** In place. The map is symmetric, so it carries gradients too, and a `power` of −1 undoes it. */
export function stretchRidges(ridges: Ridge[], vector: Float64Array, power = 1): Float64Array {
  for (const { first, end, stretch } of ridges) {
    let total = 0
    for (let at = first; at < end; at++) total += vector[at]
    const shift = ((stretch ** power - 1) * total) / (end - first)
    for (let at = first; at < end; at++) vector[at] += shift
  }
  return vector
}

/** Each category's ridge, from the curvature at the mode, which also replaces its levels' `scales`. */
export function findRidges({ linear }: Model, posterior: Posterior, mode: Float64Array, scales: Float64Array): Ridge[] {
  const [here, there] = [new Float64Array(mode.length), new Float64Array(mode.length)]
  const placeOf = (column: number): number => posterior.free.filter((index) => index < column).length
  posterior.evaluate(mode, here)
  return columnRuns(linear?.design.columns ?? []).flatMap((run) => {
    if (!run.codes || run.values) return []
    const [first, end] = [placeOf(run.first), placeOf(run.first + run.count)]
    if (end - first < 2) return []
    const step = 1e-4 * mean(scales.subarray(first, end))
    const curvatures = (signOf: (at: number) => number): Float64Array => {
      const moved = mode.map((value, at) => (at >= first && at < end ? value + step * signOf(at) : value))
      posterior.evaluate(moved, there)
      return here.map((slope, at) => (signOf(at) * (slope - there[at])) / step).subarray(first, end)
    }
    // Levels share no rows, so steps that cancel give each its own curvature.
    const variances = curvatures((at) => (at % 2 ? 1 : -1)).map((own) => 1 / own)
    const stretch = (end - first) / Math.sqrt(sum(variances) * sum(curvatures(() => 1)))
    if (!variances.every((variance) => variance > 0) || !(stretch > 1 && stretch < Infinity)) return []
    scales.set(variances.map(Math.sqrt), first)
    return { first, end, stretch }
  })
}
