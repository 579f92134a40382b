import { refuse } from '@shared/refusal'
import type { Interval, ParameterSummary, Prediction } from '@shared/result/result'
import type { Predictor } from '../capabilities'
import type { Fitted, Inference } from '../fit'
import { blurred } from '../numeric/blurred'
import { freeSlope, fromFree, toFree, type Bounds } from '../numeric/bounds'
import { dot, lengthOf, multiplyVector, outerSquare, sideOf } from '../numeric/matrix'
import { studentCdf, studentQuantile } from '../numeric/special'
import { NEEDS_POSTERIOR, pointInterval, pointPredictions } from './none'

/** Estimates that are roughly normal, or t. */
export interface Covariance {
  kind: 'covariance'
  /** Over the parameters before the deviations, with zeros for those that have no estimate. */
  covariance: Float64Array
  /** B with B·B′ = `covariance`. It keeps predictions accurate when the estimates are almost perfectly correlated. */
  factor?: Float64Array
  source: 'observed' | 'expected' | 'sandwich' | 'cluster' | 'serial' | 'imputation' | 'posterior'
  /** Degrees of freedom, infinite for the normal: for all, and where they differ, for each parameter. */
  freedom: number
  freedoms?: Float64Array
  /** Parameters whose values only mark a direction in which the likelihood keeps rising, so they are not reported. */
  withheld?: number[]
  /** Replace the Wald intervals. */
  profile?: { lower: number; upper: number }[]
  /** The deviations' SDs given the other parameters, in order. */
  deviationErrors?: Float64Array
}

export const hasCovariance = (fitted: Fitted): fitted is Fitted<Covariance> =>
  fitted.fit.uncertainty.kind === 'covariance'

/** The covariance that a factor gives, in which the `fixed` parameters have no standard error and move with no other. */
export function spreadWithout(whole: Float64Array, fixed: number[]): Pick<Covariance, 'covariance' | 'factor'> {
  const [size, factor] = [sideOf(whole), whole.slice()]
  for (const index of fixed) factor.fill(0, index * size, (index + 1) * size)
  const covariance = outerSquare(factor)
  for (const index of fixed) factor[index * (size + 1)] = covariance[index * (size + 1)] = NaN
  return { covariance, factor }
}

const UNBOUNDED = { min: -Infinity, max: Infinity }

/** Finding a t quantile takes longer than the rest of a summary, and most rows share one. */
function criticalValues(level: number): (freedom: number) => number {
  const known = new Map<number, number>()
  return (freedom) => known.get(freedom) ?? known.set(freedom, studentQuantile((1 + level) / 2, freedom)).get(freedom)!
}

/** Formed on the log or logit scale for a bounded parameter. */
function waldInterval(estimate: number, se: number, critical: number, bounds: Bounds): Interval {
  const centre = toFree(estimate, bounds)
  const reach = (critical * se) / freeSlope(estimate, bounds)
  const [lower, upper] = [centre - reach, centre + reach].map((end) =>
    Number.isFinite(centre) ? fromFree(end, bounds) : NaN
  )
  return { estimate, se, lower, upper }
}

function waldTest(estimate: number, se: number, freedom: number): Pick<ParameterSummary, 'statistic' | 'p'> {
  const statistic = estimate / se
  return Number.isFinite(statistic)
    ? { statistic, p: 2 * studentCdf(-Math.abs(statistic), freedom) }
    : { statistic: NaN, p: NaN }
}

/** The gradient times the factor, or failing that the covariance, leaving out any deviations. */
function imageOf({ covariance, factor }: Covariance, gradient: Float64Array): Float64Array {
  const size = sideOf(covariance)
  const matrix = factor ?? covariance
  const image = new Float64Array(size)
  for (let row = 0; row < size; row++) {
    if (gradient[row] !== 0)
      for (let column = 0; column < size; column++) image[column] += gradient[row] * matrix[row * size + column]
  }
  return image
}

/** The SD of gradient · estimates. */
function deltaError(uncertainty: Covariance, gradient: Float64Array): number {
  const image = imageOf(uncertainty, gradient)
  return uncertainty.factor ? lengthOf(image) : Math.sqrt(Math.max(dot(image, gradient), 0))
}

/** The fewest degrees of freedom among the parameters that the gradient involves. */
function freedomAlong({ freedom, freedoms }: Covariance, gradient: Float64Array): number {
  return freedoms?.reduce((least, own, index) => (gradient[index] ? Math.min(least, own) : least), Infinity) ?? freedom
}

function summariseParameters({ model, fit: { values, uncertainty }, problem }: Fitted<Covariance>): ParameterSummary[] {
  const { covariance, factor, withheld = [], profile, deviationErrors } = uncertainty
  const size = sideOf(covariance)
  const critical = criticalValues(problem.analysis.level)
  const errorOf = (index: number): number => {
    if (index >= size) return deviationErrors?.[index - size] ?? NaN
    return factor
      ? lengthOf(factor.subarray(index * size, (index + 1) * size))
      : Math.sqrt(covariance[index * (size + 1)])
  }
  return model.parameters.map((parameter, index) => {
    const { name, role } = parameter
    if (withheld.includes(index) || Number.isNaN(values[index])) return { name, ...pointInterval(NaN) }
    const freedom = index < size ? (uncertainty.freedoms?.[index] ?? uncertainty.freedom) : Infinity
    const se = errorOf(index)
    const isTested = (role === 'coefficient' || role === 'intercept') && uncertainty.source !== 'posterior'
    const test = isTested ? waldTest(values[index], se, freedom) : {}
    return { name, ...waldInterval(values[index], se, critical(freedom), parameter), ...test, ...profile?.[index] }
  })
}

/** The interval for a new observation, which adds the uncertainty of its mean to its own spread. */
function predictiveInterval(
  { fit, problem, model }: Fitted<Covariance>,
  predictor: Predictor,
  row: number,
  gradient: Float64Array,
  se: number,
  critical: number
): number[] {
  const outcome = predictor.outcomes?.(fit.values)(row)
  // One yes-or-no outcome is 0 or 1, whatever the model says.
  if (!outcome || (model.response?.levels && outcome.discrete) || (model.response?.trials && !outcome.unit))
    return [NaN, NaN]
  const tail = (1 - problem.analysis.level) / 2
  const { mean, normalSd } = outcome
  if (normalSd !== undefined) return [-1, 1].map((side) => mean + side * critical * Math.hypot(normalSd, se))
  if (!(se * se > 1e-3 * outcome.variance) || fit.uncertainty.withheld)
    return [outcome.quantile(tail), outcome.quantile(1 - tail)]
  // Moves the parameters in the direction that changes this prediction, by a number of its standard errors.
  const { factor } = fit.uncertainty
  const image = imageOf(fit.uncertainty, gradient)
  const direction = factor ? multiplyVector(factor, image) : image
  const length = deltaError(fit.uncertainty, gradient)
  const moved = (steps: number): Float64Array =>
    fit.values.map((value, index) => {
      const bounds = model.parameters[index]
      return direction[index]
        ? fromFree(toFree(value, bounds) + (steps * direction[index]) / length / freeSlope(value, bounds), bounds)
        : value
    })
  const mixed = blurred((steps) => predictor.outcomes!(moved(steps))(row), 0, 1, false)
  return [tail, 1 - tail].map((p) => (Number.isFinite(mixed.variance) ? mixed : outcome).quantile(p))
}

function predict(fitted: Fitted<Covariance>, predictor: Predictor): Prediction[] {
  const { fit, problem } = fitted
  if (!predictor.linearise)
    return pointPredictions(predictor.expected(fit), fitted.model.response?.levels, predictor.shares?.(fit))
  const criticalValue = criticalValues(problem.analysis.level)
  return Array.from({ length: predictor.rows }, (_, row) => {
    const { link, value, gradient, variance = 0 } = predictor.linearise!(fit.values, row)
    if (Number.isNaN(value)) return { ...pointInterval(NaN), predictiveLower: NaN, predictiveUpper: NaN }
    const error = Math.hypot(deltaError(fit.uncertainty, gradient), Math.sqrt(variance))
    const critical = criticalValue(freedomAlong(fit.uncertainty, gradient))
    const ends = [value - critical * error, value + critical * error]
    // Past the pole of the inverse link, the mean has no upper limit.
    const [lower, upper] = ends
      .map((end) => (link.name === 'inverse' && end * value <= 0 ? value * Infinity : link.inverse(end)))
      .sort((a, b) => a - b)
    const se = error * Math.abs(link.slope(value))
    const [predictiveLower, predictiveUpper] = predictiveInterval(fitted, predictor, row, gradient, se, critical)
    return { estimate: link.inverse(value), se, lower, upper, predictiveLower, predictiveUpper }
  })
}

const inference: Inference<Covariance> = {
  kind: 'covariance',
  parameters: summariseParameters,
  predict,
  /** By the delta method, with central differences of a ten-thousandth of each standard error. */
  answer(fitted, derive) {
    const summaries = summariseParameters(fitted)
    const steps = summaries.map(({ se }) => 1e-4 * se)
    const { values, isCondition } = derive(2 * steps.length + 1, (parameter) => {
      const column = new Float64Array(2 * steps.length + 1).fill(summaries[parameter].estimate)
      column[2 * parameter + 1] += steps[parameter]
      column[2 * parameter + 2] -= steps[parameter]
      return column
    })
    if (isCondition) refuse(NEEDS_POSTERIOR)
    if (Number.isNaN(values[0])) return pointInterval(NaN)
    const change = (index: number): number => values[2 * index + 1] - values[2 * index + 2]
    const gradient = Float64Array.from(steps, (step, index) => (change(index) === 0 ? 0 : change(index) / (2 * step)))
    const { model, fit } = fitted
    const variance = model.deviationVariance?.(fit.values, gradient) ?? 0
    const se = Math.hypot(deltaError(fit.uncertainty, gradient), Math.sqrt(variance))
    const freedom = freedomAlong(fit.uncertainty, gradient)
    const critical = criticalValues(fitted.problem.analysis.level)(freedom)
    const test = fit.uncertainty.source === 'posterior' ? {} : waldTest(values[0], se, freedom)
    return { ...waldInterval(values[0], se, critical, UNBOUNDED), ...test }
  }
}

export default inference
