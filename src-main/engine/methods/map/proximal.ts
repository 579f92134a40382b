// Proximal Newton steps (Lee, Sun and Saunders 2014) for a smooth objective less absolute-value penalties, which is
// what puts a coordinate exactly on the kink of its Laplace prior.
import { cholesky, diagonalOf, dot } from '../../numeric/matrix'
import type { Objective } from '../../numeric/newton'
import { range } from '../../numeric/statistics'

const MAX_ITERATIONS = 300
const MAX_SWEEPS = 20_000
/** How many coordinates may leave their kinks in one step, besides as many as have left already. */
const NEWCOMERS = 20
/** In log density: the gain that a step still expects, and that a sweep of its solver still makes. */
const TOLERANCE = 1e-13
const SWEEP_TOLERANCE = 1e-20
const DIFFERENCE_STEP = 1e-5

/** Coordinate i loses `rates[i]` for each unit of distance from `kinks[i]`. */
export interface Penalty {
  kinks: Float64Array
  rates: Float64Array
}

const penaltyAt = ({ kinks, rates }: Penalty, point: Float64Array): number =>
  point.reduce((total, value, at) => total + rates[at] * Math.abs(value - kinks[at]), 0)

/** The coordinates off their kinks, and those that the gradient pulls off hardest. */
function workingSet({ kinks, rates }: Penalty, point: Float64Array, gradient: Float64Array): number[] {
  const isResting = (at: number): boolean => rates[at] > 0 && point[at] === kinks[at]
  const strain = (at: number): number => Math.abs(gradient[at]) / rates[at]
  const moving = range(point.length).filter((at) => !isResting(at))
  const strained = range(point.length).filter((at) => isResting(at) && strain(at) > 1)
  return [...moving, ...strained.sort((a, b) => strain(b) - strain(a)).slice(0, NEWCOMERS + moving.length)]
}

/** The negated Hessian over the working set, with its diagonal raised until it is positive definite. */
function curvatureOver(
  objective: Objective,
  point: Float64Array,
  working: number[],
  scales: Float64Array
): Float64Array {
  const size = working.length
  const ahead = point.slice()
  const behind = point.slice()
  const matrix = new Float64Array(size * size)
  working.forEach((at, row) => {
    const step = DIFFERENCE_STEP * scales[at]
    objective(point.with(at, point[at] + step), ahead)
    objective(point.with(at, point[at] - step), behind)
    working.forEach((other, column) => {
      const half = (behind[other] - ahead[other]) / (4 * step) || 0
      matrix[row * size + column] += half
      matrix[column * size + row] += half
    })
  })
  const diagonal = diagonalOf(matrix).map((value, row) => Math.abs(value) || scales[working[row]] ** -2)
  for (let damping = 1e-9; damping < 1e9 && !cholesky(matrix); damping *= 10)
    diagonal.forEach((value, row) => (matrix[row * (size + 1)] += damping * value))
  return matrix
}

/** Maximises the quadratic model less the penalty, one coordinate at a time. `pull` becomes the model's gradient. */
function sweep(matrix: Float64Array, pull: Float64Array, target: Float64Array, { kinks, rates }: Penalty): number {
  const size = pull.length
  let gain = 0
  for (let row = 0; row < size; row++) {
    const curvature = matrix[row * (size + 1)]
    const offset = target[row] + pull[row] / curvature - kinks[row]
    const next = kinks[row] + Math.sign(offset) * Math.max(0, Math.abs(offset) - rates[row] / curvature)
    const change = next - target[row]
    if (change === 0) continue
    target[row] = next
    gain += curvature * change * change
    for (let column = 0; column < size; column++) pull[column] -= change * matrix[row * size + column]
  }
  return gain
}

function proposal(
  objective: Objective,
  penalty: Penalty,
  point: Float64Array,
  gradient: Float64Array,
  scales: Float64Array
): Float64Array {
  const working = workingSet(penalty, point, gradient)
  const part = (vector: Float64Array): Float64Array => Float64Array.from(working, (at) => vector[at])
  const matrix = curvatureOver(objective.near?.(point) ?? objective, point, working, scales)
  const pull = part(gradient)
  const target = part(point)
  const local = { kinks: part(penalty.kinks), rates: part(penalty.rates) }
  let first = 0
  for (let count = 0; count < MAX_SWEEPS; count++) {
    const gain = sweep(matrix, pull, target, local)
    first ||= gain
    if (gain <= Math.max(SWEEP_TOLERANCE, 1e-10 * first)) break
  }
  const next = point.slice()
  working.forEach((at, row) => (next[at] = target[row]))
  return next
}

export function proximalMaximum(
  objective: Objective,
  penalty: Penalty,
  start: Float64Array,
  scales: Float64Array
): { point: Float64Array; converged: boolean } {
  const gradient = new Float64Array(start.length)
  const heightAt = (point: Float64Array): number => objective(point, gradient) - penaltyAt(penalty, point)
  let [point, height] = [start, heightAt(start)]
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const from = point
    const target = proposal(objective, penalty, from, gradient, scales)
    const step = target.map((value, at) => value - from[at])
    const expected = dot(gradient, step) + penaltyAt(penalty, from) - penaltyAt(penalty, target)
    const noise = TOLERANCE * (1 + Math.abs(height))
    if (expected < noise) return { point: target, converged: true }
    const before = height
    for (let length = 1; ; length /= 2) {
      if (length < 1e-15) return { point: from, converged: expected < 1e-6 }
      point = length === 1 ? target : from.map((value, at) => value + length * step[at])
      height = heightAt(point)
      if (height >= before + 1e-4 * length * expected) break
    }
  }
  return { point, converged: false }
}
