// Samplers work in coordinates where the posterior is roughly a standard normal, so none needs a metric of its own.
import type { Model } from '../../../model'
import { diagonalMatrix, sideOf, transpose } from '../../../numeric/matrix'
import type { Random } from '../../../numeric/random'
import type { Mode } from '../../../priors/mode'
import type { Posterior } from '../../../priors/posterior'
import { findRidges, stretchRidges, type Ridge } from './ridges'

/** A point is centre + B·position, where B is `basis` for the first coordinates and diagonal for the rest. */
export interface Metric {
  centre: Float64Array
  basis: Float64Array
  scales: Float64Array
  /** Stretched after B. */
  ridges?: Ridge[]
}

/** From the curvature at a mode. Latent coordinates have unit scale already. */
export function metricAt(model: Model, posterior: Posterior, { point: centre, curvature }: Mode): Metric {
  const latent = new Float64Array(posterior.size - posterior.free.length).fill(1)
  if (!curvature) {
    const scales = Float64Array.from([...posterior.scales, ...latent])
    return { centre, basis: new Float64Array(0), scales, ridges: findRidges(model, posterior, centre, scales) }
  }
  const basis = curvature.basis.every(Number.isFinite) ? curvature.basis : diagonalMatrix(posterior.scales)
  return { centre, basis, scales: latent }
}

/** A position with the log density there, and its gradient. */
export class State {
  readonly position: Float64Array
  readonly gradient: Float64Array
  height = -Infinity

  constructor(size: number) {
    this.position = new Float64Array(size)
    this.gradient = new Float64Array(size)
  }

  copy(other: State): void {
    const { position, gradient } = this
    for (let at = 0; at < position.length; at++) {
      position[at] = other.position[at]
      gradient[at] = other.gradient[at]
    }
    this.height = other.height
  }
}

export class Space {
  readonly size: number
  readonly dense: number
  private readonly transposed: Float64Array
  private readonly point: Float64Array
  private readonly pull: Float64Array

  constructor(
    private readonly posterior: Posterior,
    readonly metric: Metric
  ) {
    this.size = posterior.size
    this.dense = sideOf(metric.basis)
    this.transposed = transpose(metric.basis)
    this.point = new Float64Array(this.size)
    this.pull = new Float64Array(this.size)
  }

  /** Valid until the next call. */
  pointAt(position: Float64Array): Float64Array {
    const { point } = this
    const { centre, basis, ridges } = this.metric
    this.apply(basis, position, point)
    if (ridges) stretchRidges(ridges, point)
    for (let at = 0; at < point.length; at++) point[at] += centre[at]
    return point
  }

  /** Brings the height and the gradient up to date with the position. */
  evaluate(state: State): void {
    state.height = this.posterior.evaluate(this.pointAt(state.position), this.pull)
    if (this.metric.ridges) stretchRidges(this.metric.ridges, this.pull)
    this.apply(this.transposed, this.pull, state.gradient)
  }

  private apply(matrix: Float64Array, vector: Float64Array, out: Float64Array): void {
    const { dense } = this
    const { scales } = this.metric
    for (let row = 0; row < dense; row++) {
      let sum = 0
      for (let column = 0; column < dense; column++) sum += matrix[row * dense + column] * vector[column]
      out[row] = sum
    }
    for (let at = 0; at < scales.length; at++) out[dense + at] = scales[at] * vector[dense + at]
  }
}

/** What a step did. A sampler overwrites the fields that apply to it. */
export class Outcome {
  /** The probability with which the move was accepted. */
  acceptance = 1
  energy = NaN
  divergent = false
  /** The trajectory was cut off at its greatest length. */
  saturated = false
}

/** A Markov transition, with one number to tune: the length of its steps. */
export interface Transition {
  step(space: Space, state: State, stepSize: number, random: Random, outcome: Outcome): void
}

/** An error in energy past this means that the trajectory has flown off. */
export const DIVERGENT_ERROR = 1000

export function fillNormal(vector: Float64Array, random: Random): void {
  for (let at = 0; at < vector.length; at++) vector[at] = random.normal()
}

/** Metropolis's rule, for a log ratio that may be NaN. */
export function acceptOrStay(state: State, proposal: State, logRatio: number, random: Random): number {
  const acceptance = Math.min(1, Math.exp(logRatio)) || 0
  if (random.uniform() < acceptance) state.copy(proposal)
  return acceptance
}
