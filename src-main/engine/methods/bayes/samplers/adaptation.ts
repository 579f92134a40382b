import {
  cholesky,
  congruence,
  diagonalMatrix,
  diagonalOf,
  invertUpper,
  multiplyMatrices
} from '../../../numeric/matrix'
import { symmetricEigen } from '../../../numeric/eigen'
import { multiplyVector, transpose } from '../../../numeric/matrix'
import { mean } from '../../../numeric/statistics'
import type { Metric, Space, State } from './space'

/** The current metric counts for this many draws. */
const PRIOR_DRAWS = 5

/** Aims the step size at a mean acceptance, by Robbins and Monro's search with Polyak's averaging. */
export class StepSearch {
  private steps = 0
  private logAverage: number

  constructor(
    public current: number,
    private readonly target: number,
    private readonly greatest = Infinity
  ) {
    this.logAverage = Math.log(current)
  }

  observe(acceptance: number): void {
    const { target } = this
    const gain = 0.5 / Math.sqrt(target * (1 - target)) / (1 + ++this.steps / 4) ** 0.7
    const change = Math.max(-1, gain * (acceptance - target))
    this.current = Math.min(this.greatest, this.current * Math.exp(change))
    this.logAverage += (2 * (Math.log(this.current) - this.logAverage)) / (this.steps + 1)
  }

  average(): number {
    return Math.exp(this.logAverage)
  }
}

/** Running means and sums of squares, with cross products among the first `dense` coordinates. */
class Moments {
  readonly mean: Float64Array
  readonly squares: Float64Array
  readonly products: Float64Array
  private readonly change: Float64Array
  count = 0

  constructor(
    size: number,
    private readonly dense: number
  ) {
    this.mean = new Float64Array(size)
    this.change = new Float64Array(size)
    this.squares = new Float64Array(size).fill(PRIOR_DRAWS)
    this.products = diagonalMatrix(this.squares.subarray(0, dense))
  }

  add(vector: Float64Array): void {
    const { mean, squares, products, change, dense } = this
    const share = this.count++ / this.count
    for (let at = 0; at < mean.length; at++) {
      change[at] = vector[at] - mean[at]
      mean[at] += change[at] / this.count
      squares[at] += share * change[at] * change[at]
    }
    for (let row = 0; row < dense; row++)
      for (let column = 0; column < dense; column++)
        products[row * dense + column] += share * change[row] * change[column]
  }
}

/** A square root of the geometric mean of one matrix and the inverse of another, with its inverse. */
function balance(
  positions: Float64Array,
  gradients: Float64Array
): { root: Float64Array; inverse: Float64Array } | undefined {
  const upper = cholesky(gradients)
  const product = upper && congruence(upper, positions)
  if (!upper || !product?.every(Number.isFinite)) return undefined
  const { values, vectors } = symmetricEigen(product)
  if (!(values[0] > 0)) return undefined
  const power = (exponent: number): Float64Array =>
    congruence(vectors, diagonalMatrix(values.map((value) => value ** exponent)))
  return {
    root: multiplyMatrices(invertUpper(upper), power(0.25)),
    inverse: multiplyMatrices(power(-0.25), upper)
  }
}

/**
 * Learns the metric from draws and their gradients together, which minimises the Fisher divergence from a standard
 * normal (Seyboldt, Carlson and Carpenter's method in nutpie). For a normal posterior a few draws give it exactly.
 */
export class MetricLesson {
  private readonly positions: Moments
  private readonly gradients: Moments

  /** With few draws for their number, the coordinates are only rescaled. */
  constructor(
    private readonly space: Space,
    draws: number
  ) {
    const dense = draws >= 2 * space.dense ? space.dense : 0
    this.positions = new Moments(space.size, dense)
    this.gradients = new Moments(space.size, dense)
  }

  observe({ position, gradient }: State): void {
    this.positions.add(position)
    this.gradients.add(gradient)
  }

  /** The new metric, and the typical factor by which the scales changed. Moves `position` to the new coordinates. */
  conclude(position: Float64Array): { metric: Metric; distortion: number } {
    const { space, positions, gradients } = this
    const { dense, metric } = space
    const stretches = positions.squares.map((square, at) => (square / gradients.squares[at]) ** 0.25)
    if (!stretches.every((stretch) => stretch > 0 && stretch < Infinity)) return { metric, distortion: Infinity }
    const head = stretches.subarray(0, dense)
    const balanced = positions.products.length > 1 ? balance(positions.products, gradients.products) : undefined
    const root = balanced?.root ?? diagonalMatrix(head)
    const inverse = balanced?.inverse ?? diagonalMatrix(head.map((stretch) => 1 / stretch))

    // The gradient's true mean is zero, so it corrects the mean of the draws.
    const centre = positions.mean.map((average, at) => average + stretches[at] ** 2 * gradients.mean[at])
    const correction = multiplyVector(root, multiplyVector(transpose(root), gradients.mean.subarray(0, dense)))
    centre.set(correction.map((change, at) => positions.mean[at] + change))
    const offset = position.map((value, at) => value - centre[at])
    position.set(offset.map((value, at) => value / stretches[at]))
    multiplyVector(inverse, offset.subarray(0, dense), position)

    const scales = metric.scales.map((scale, at) => scale * stretches[dense + at])
    const changes = Float64Array.from([...stretches, ...diagonalOf(root)], (factor) => Math.log(Math.abs(factor)) ** 4)
    // Fourth powers let one scale that was far off count, but not the noise in the worst of thousands.
    return {
      metric: { ...metric, centre: space.pointAt(centre).slice(), basis: multiplyMatrices(metric.basis, root), scales },
      distortion: Math.exp(mean(changes) ** 0.25)
    }
  }
}
