import type { Hierarchy, Likelihood } from '../capabilities'
import type { Model, Parameter } from '../model'
import { BOUNDED_REACH, freeSlope, fromFree, isBounded, toFree } from '../numeric/bounds'
import type { Objective } from '../numeric/newton'
import type { Random } from '../numeric/random'
import { range } from '../numeric/statistics'
import { centringShift, densityOf, isFixed, priorQuantile, type Assigned } from './assign'
import { correlationOf, partialPrior, pullBack, vineCells, type VineCell } from './correlations'

/** The data's side of a posterior. */
export interface Source extends Hierarchy {
  /** Parameters that it integrates out, priors and all, and draws in `complete`. */
  integrated?: number[]
  /** See `Likelihood.near`. */
  near?(values: Float64Array): Source | undefined
}

export function likelihoodSource(likelihood: Likelihood): Source {
  return {
    size: 0,
    start: () => ({ values: likelihood.start(), latent: new Float64Array(0) }),
    evaluate: (values, _, gradient) => likelihood.evaluate(values, gradient),
    complete: () => undefined,
    near(values) {
      const evaluate = likelihood.near?.(values)
      return evaluate && likelihoodSource({ ...likelihood, evaluate })
    }
  }
}

interface Coordinate {
  index: number
  min: number
  max: number
  bounded: boolean
  /** What a coefficient takes from the intercept, which is sampled at the predictors' means. */
  centre: number
  /** Whether the prior is on the reported value, and not on the centred intercept or the partial correlation. */
  onValue: boolean
  prior: ReturnType<typeof densityOf>
}

/**
 * Likelihood × prior over unbounded coordinates: the free parameters, then any latent ones. A point gives the basics
 * (bounded values, with a centred intercept and partial correlations), and those give the model's values.
 */
export class Posterior {
  /** The parameters that have a coordinate. */
  readonly free: number[]
  readonly size: number
  /** A first guess at the spread of each free parameter's coordinate, and the longest step to take along it. */
  readonly scales: Float64Array
  readonly reach: Float64Array
  private readonly coordinates: Coordinate[]
  private readonly vine: VineCell[]
  private readonly intercept: number
  private readonly fixedCentres: number
  private readonly basics: Float64Array
  private readonly values: Float64Array
  private readonly pull: Float64Array
  private readonly vinePull: Float64Array
  private readonly latent: Float64Array
  private readonly latentPull: Float64Array

  /** Without the `jacobian`, its maximum is the mode on the parameters as they are named. */
  constructor(
    private readonly model: Model,
    readonly priors: Assigned[],
    private readonly source: Source,
    private readonly jacobian = true
  ) {
    const { parameters } = model
    const integrated = new Set(source.integrated)
    this.free = range(priors.length).filter((index) => !isFixed(priors[index]) && !integrated.has(index))
    this.size = this.free.length + source.size
    this.intercept = this.free.find((index) => canCentre(parameters[index], priors[index])) ?? -1
    this.coordinates = this.free.map((index) => this.coordinate(index))
    this.vine = vineCells(parameters)
    this.basics = Float64Array.from(parameters, (_, index) =>
      priors[index] && isFixed(priors[index]) ? priors[index].min : 0
    )
    this.fixedCentres = this.intercept < 0 ? 0 : centringShift(parameters, this.basics)
    this.values = this.basics.slice()
    this.pull = new Float64Array(parameters.length)
    this.vinePull = new Float64Array(this.vine.length)
    this.latent = new Float64Array(source.size)
    this.latentPull = new Float64Array(source.size)
    this.scales = Float64Array.from(this.coordinates, ({ index, bounded }) => 0.1 * (bounded ? 1 : this.unitOf(index)))
    this.reach = Float64Array.from(this.coordinates, ({ bounded }) => (bounded ? BOUNDED_REACH : Infinity))
  }

  /** The log density up to a constant, or −∞ where it is not a finite number. Overwrites the gradient. */
  evaluate(point: Float64Array, gradient: Float64Array, source = this.source): number {
    this.place(point)
    const { coordinates, basics, values, pull } = this
    let height = source.evaluate(values, this.latent, pull, this.latentPull)
    if (this.vine.length > 0) this.pullThroughVine()
    const interceptPull = this.intercept < 0 ? 0 : this.interceptPull()
    for (let at = 0; at < coordinates.length; at++) {
      const coordinate = coordinates[at]
      const { index, prior } = coordinate
      const argument = coordinate.onValue ? values[index] : basics[index]
      height += prior.logDensity(argument)
      gradient[at] = pull[index] + prior.slope(argument) - coordinate.centre * interceptPull
      if (coordinate.bounded) height += this.stretch(coordinate, gradient, at)
    }
    if (this.latent.length > 0) gradient.set(this.latentPull, coordinates.length)
    return Number.isFinite(height) ? height : -Infinity
  }

  /** `evaluate`, for Newton's method. */
  objective(): Objective {
    const through =
      (source: Source): Objective =>
      (point, gradient) =>
        this.evaluate(point, gradient, source)
    const objective = through(this.source)
    objective.near = (point) => {
      const source = this.source.near?.(this.valuesAt(point))
      return source && through(source)
    }
    return objective
  }

  /** The model's values at a point, less whatever is integrated out. Valid until the next call. */
  valuesAt(point: Float64Array): Float64Array {
    this.place(point)
    return this.values
  }

  /** Writes all the model's values at a point, drawing those that are integrated out. */
  complete(point: Float64Array, values: Float64Array, random: Random): void {
    values.set(this.valuesAt(point))
    this.source.complete(values, this.latent, random)
  }

  /** Where the likelihood is high, moved inside the priors' bounds. Partial correlations start at the plain ones. */
  start(): Float64Array {
    const { values, latent } = this.source.start()
    const point = new Float64Array(this.size)
    point.set(latent, this.free.length)
    const centred = this.intercept < 0 ? 0 : centringShift(this.model.parameters, values)
    this.coordinates.forEach((coordinate, at) => {
      const { index } = coordinate
      const free = toFree((values[index] || 0) + (index === this.intercept ? centred : 0), coordinate)
      point[at] = Number.isFinite(free) ? free : this.inside(coordinate)
    })
    return point
  }

  /** Moves a point so that the given parameters have the given values, which must be within their bounds. */
  moveTo(point: Float64Array, given: Map<number, number>): void {
    const order = this.free.toSorted(
      (first, second) => Number(first === this.intercept) - Number(second === this.intercept)
    )
    for (const index of order.filter((index) => given.has(index))) {
      const at = this.free.indexOf(index)
      const shift = index === this.intercept ? point[at] - this.valuesAt(point)[index] : 0
      point[at] = toFree(given.get(index)! + shift, this.coordinates[at])
    }
  }

  /** A change in a parameter that matters. */
  unitOf(index: number): number {
    const prior = this.priors[index]
    return this.model.parameters[index].scale || priorQuantile(prior, 0.55) - priorQuantile(prior, 0.45) || 1
  }

  private coordinate(index: number): Coordinate {
    const [parameter, prior] = [this.model.parameters[index], this.priors[index]]
    return {
      index,
      min: prior.min,
      max: prior.max,
      bounded: isBounded(prior),
      centre: this.centreOf(index),
      onValue: !prior.centred && !parameter.cell,
      // The determinant of a correlation matrix is the product of 1 − partial², so a mode needs no other prior.
      prior: densityOf(this.jacobian ? partialPrior(prior, parameter) : prior, this.jacobian)
    }
  }

  private centreOf(index: number): number {
    const parameter = this.model.parameters[index]
    return this.intercept >= 0 && parameter.role === 'coefficient' ? (parameter.centre ?? 0) : 0
  }

  private inside({ index, min, max }: Coordinate): number {
    return max - min < Infinity ? 0 : Math.log(0.1 * this.unitOf(index)) * (max < Infinity ? -1 : 1)
  }

  private place(point: Float64Array): void {
    const { coordinates, basics, values, latent } = this
    let shift = this.fixedCentres
    for (let at = 0; at < coordinates.length; at++) {
      const coordinate = coordinates[at]
      const basic = coordinate.bounded ? fromFree(point[at], coordinate) : point[at]
      basics[coordinate.index] = values[coordinate.index] = basic
      shift += coordinate.centre * basic
    }
    if (this.intercept >= 0) values[this.intercept] -= shift
    for (let at = 0; at < this.vine.length; at++) values[this.vine[at].index] = correlationOf(this.vine[at], basics)
    for (let at = 0; at < latent.length; at++) latent[at] = point[coordinates.length + at]
  }

  private interceptPull(): number {
    const { intercept } = this
    const prior = this.priors[intercept]
    return this.pull[intercept] + (prior.centred ? 0 : prior.law.slope(this.values[intercept]))
  }

  private pullThroughVine(): void {
    const { vine, pull, vinePull } = this
    for (let at = 0; at < vine.length; at++) {
      vinePull[at] = pull[vine[at].index]
      pull[vine[at].index] = 0
    }
    for (let at = 0; at < vine.length; at++) pullBack(vine[at], this.basics, vinePull[at], pull)
  }

  /** Carries a gradient over to the unbounded scale, and returns the log Jacobian. */
  private stretch(coordinate: Coordinate, gradient: Float64Array, at: number): number {
    const { index, min, max } = coordinate
    const basic = this.basics[index]
    const slope = freeSlope(basic, coordinate)
    gradient[at] *= slope
    if (!this.jacobian) return 0
    gradient[at] += max === Infinity ? 1 : min === -Infinity ? -1 : (max + min - 2 * basic) / (max - min)
    return Math.log(slope)
  }
}

/** A bound or a kink in the intercept's prior must stay on a coordinate of its own. */
function canCentre({ role }: Parameter, prior: Assigned): boolean {
  return role === 'intercept' && (prior.centred || (!isBounded(prior) && prior.family !== 'laplace'))
}
