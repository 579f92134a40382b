// Maximises any function of a model's parameters, minding their bounds and units.
import type { Estimator, EstimatorOptions } from './capabilities'
import type { Context } from './context'
import type { Estimate } from './fit'
import type { Model, Parameter } from './model'
import { BOUNDED_REACH, freeSlope, fromFree, isBounded, toFree } from './numeric/bounds'
import { lbfgsMaximum } from './numeric/lbfgs'
import { diagonalMatrix, multiplyMatrices, placeSubmatrix } from './numeric/matrix'
import { curvatureAt, MAX_NEWTON_SIZE, newtonMaximum, type Objective } from './numeric/newton'
import { range } from './numeric/statistics'
import { withScratch } from './kernels/scratch'

export interface Surface {
  parameters: readonly Pick<Parameter, 'min' | 'max' | 'role' | 'scale' | 'centre'>[]
  /** Overwrites the gradient, which is with respect to the values. */
  evaluate(values: Float64Array, gradient: Float64Array): number
  /** Parameters held at their starting values. So are deviations, and NaN values, which count as 0. */
  fixed?: readonly number[]
}

/** Unbounded coordinates for the free parameters, with the intercept taken at the predictors' means. */
class Coordinates {
  readonly free: number[]
  readonly scales: Float64Array
  readonly reach: Float64Array
  private readonly intercept: number
  private readonly centres: number[]

  constructor(
    private readonly surface: Surface,
    private readonly base: Float64Array
  ) {
    const { parameters, fixed = [] } = surface
    this.free = range(base.length).filter(
      (index) => !fixed.includes(index) && !Number.isNaN(base[index]) && parameters[index].role !== 'deviation'
    )
    const chosen = this.free.map((index) => parameters[index])
    this.intercept = chosen.findIndex((parameter) => parameter.role === 'intercept' && !isBounded(parameter))
    this.centres = chosen.map((parameter) => (this.intercept < 0 ? 0 : (parameter.centre ?? 0)))
    this.scales = Float64Array.from(
      chosen,
      (parameter, at) => 0.1 * (isBounded(parameter) ? 1 : parameter.scale || Math.abs(base[this.free[at]]) || 1)
    )
    this.reach = Float64Array.from(chosen, (parameter) => (isBounded(parameter) ? BOUNDED_REACH : Infinity))
  }

  /** A start on a bound is moved just inside it. */
  pointOf(values: Float64Array): Float64Array {
    const point = Float64Array.from(this.free, (index) => toFree(values[index], this.surface.parameters[index]))
    if (this.intercept >= 0) point[this.intercept] += this.shift(values)
    return point.map((free) => (Math.abs(free) === Infinity ? 10 * Math.sign(free) : free))
  }

  valuesOf(point: Float64Array): Float64Array {
    const values = this.base.slice()
    this.free.forEach((index, at) => (values[index] = fromFree(point[at], this.surface.parameters[index])))
    if (this.intercept >= 0) values[this.free[this.intercept]] -= this.shift(values)
    return values
  }

  objective(): Objective {
    const { surface, free, centres } = this
    const full = new Float64Array(this.base.length)
    return (point, gradient) => {
      const values = this.valuesOf(point).map((value, index) => (Number.isNaN(this.base[index]) ? 0 : value))
      const height = surface.evaluate(values, full)
      const pull = this.intercept < 0 ? 0 : full[free[this.intercept]]
      free.forEach(
        (index, at) =>
          (gradient[at] = (full[index] - centres[at] * pull) * freeSlope(values[index], surface.parameters[index]))
      )
      return height
    }
  }

  /** The derivative of the free values with respect to the coordinates. */
  jacobian(values: Float64Array): Float64Array {
    const slopes = this.free.map((index) => freeSlope(values[index], this.surface.parameters[index]))
    const jacobian = diagonalMatrix(slopes)
    if (this.intercept >= 0)
      slopes.forEach((slope, at) => (jacobian[this.intercept * slopes.length + at] -= this.centres[at] * slope))
    return jacobian
  }

  private shift(values: Float64Array): number {
    return this.free.reduce((total, index, at) => total + (this.centres[at] && this.centres[at] * values[index]), 0)
  }
}

export function climb(surface: Surface, start: Float64Array): Estimate & { height: number } {
  const coordinates = new Coordinates(surface, start)
  const objective = coordinates.objective()
  const from = coordinates.pointOf(start)
  const { point, value, converged } =
    from.length > MAX_NEWTON_SIZE
      ? lbfgsMaximum(objective, from, coordinates.scales)
      : newtonMaximum(objective, from, coordinates.scales, coordinates.reach)
  return { values: coordinates.valuesOf(point), height: value, converged }
}

/** B with B·B′ the inverse of the observed information at a maximum, zero for fixed parameters; undefined if singular. */
export function observedFactor(surface: Surface, values: Float64Array): Float64Array | undefined {
  const coordinates = new Coordinates(surface, values)
  const { basis, definite } = curvatureAt(coordinates.objective(), coordinates.pointOf(values), coordinates.scales)
  if (!definite) return undefined
  const factor = multiplyMatrices(coordinates.jacobian(values), basis)
  return placeSubmatrix(new Float64Array(values.length ** 2), coordinates.free, factor)
}

export const canEstimate = (model: Model): boolean => Boolean(model.estimator ?? model.likelihood)

/** The model's own estimator, or else a climb of its likelihood. */
export function estimatorOf(model: Model, context: Context, options?: EstimatorOptions): Estimator {
  if (model.estimator) return model.estimator(context, options)
  return (sample = {}) =>
    withScratch(() => {
      const likelihood = model.likelihood!(sample)
      const evaluate: Surface['evaluate'] = (values, gradient) => likelihood.evaluate(values, gradient)
      const { values, converged } = climb(
        { parameters: model.parameters, evaluate },
        sample.start?.values ?? likelihood.start()
      )
      return { values, converged }
    })
}
