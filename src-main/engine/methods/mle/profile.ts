// The profile likelihood: for each value of one parameter, the best that the others can do.
import type { Likelihood } from '../../capabilities'
import { defineTask, type Context } from '../../context'
import type { Fit, Fitted } from '../../fit'
import type { Covariance } from '../../inference/covariance'
import type { Parameter, Problem } from '../../model'
import { freeSlope, fromFree, isBounded, toFree } from '../../numeric/bounds'
import { lbfgsMaximum } from '../../numeric/lbfgs'
import { symmetricEigen } from '../../numeric/eigen'
import { cholesky, dot, multiplyVector, sideOf, transpose } from '../../numeric/matrix'
import { findRoot } from '../../numeric/roots'
import { normalQuantile } from '../../numeric/special'
import { range } from '../../numeric/statistics'
import { bindModel } from '../../registry'

/** Each takes dozens of searches over all the others. */
export const MAX_PROFILED = 500
/** How many standard errors out an interval is taken to have no end. */
const FARTHEST = 200
/** A search that needs more is chasing rounding error, as after an exact fit. */
const MAX_STEPS = 150
/** The likelihood's own rounding error, for each standard error that rounding moves an estimate by. */
const NOISE_PER_GRAIN = 30

export interface Profile {
  /** The parameter's value some standard errors from its estimate, counted on its unbounded scale. */
  valueAt(errors: number): number
  heightAt(errors: number): number
}

/** B with B·B′ the matrix. Cholesky's is far quicker, but fails where rounding has left it singular. */
function factorOf(matrix: Float64Array): Float64Array {
  const root = cholesky(matrix)
  if (root) return transpose(root)
  const { values, vectors } = symmetricEigen(matrix)
  return vectors.map((value, at) => value * Math.sqrt(Math.max(values[at % values.length], 1e-16)))
}

/**
 * The other parameters are searched in coordinates whitened by their covariance, so a few gradients suffice.
 * `precision` is the log-likelihood that a search may leave ungained.
 */
export function profileOf(
  likelihood: Likelihood,
  parameters: Parameter[],
  { values, uncertainty }: Fit<Covariance>,
  target: number,
  precision = 1e-11
): Profile | undefined {
  const { covariance } = uncertainty
  const size = sideOf(covariance)
  const errors = range(size).map((index) => Math.sqrt(covariance[index * (size + 1)]))
  if (!(errors[target] > 0) || errors.includes(Infinity)) return undefined
  const others = range(size).filter((index) => index !== target && errors[index] > 0)
  const correlation = (first: number, second: number): number =>
    covariance[first * size + second] / errors[first] / errors[second]
  const conditional = Float64Array.from(
    others.flatMap((a) => others.map((b) => correlation(a, b) - correlation(a, target) * correlation(b, target)))
  )
  const basis = factorOf(conditional)
  const transposed = transpose(basis)
  const stepOf = (index: number): number => errors[index] / freeSlope(values[index], parameters[index])
  const moved = (index: number, steps: number): number =>
    fromFree(toFree(values[index], parameters[index]) + steps * stepOf(index), parameters[index])
  // An estimate that is huge for its standard error moves in coarse grains, and no search can see between them.
  const grain = Math.max(
    ...[target, ...others].map((index) => (Number.EPSILON * Math.abs(values[index])) / errors[index])
  )
  const tolerance = Math.max(precision, NOISE_PER_GRAIN * grain)
  const trial = values.map((value) => value || 0)
  const gradient = new Float64Array(values.length)

  function heightAt(steps: number): number {
    trial[target] = moved(target, steps)
    const objective = (point: Float64Array, slope: Float64Array): number => {
      multiplyVector(basis, point).forEach(
        (shift, at) => (trial[others[at]] = moved(others[at], shift + steps * correlation(others[at], target)))
      )
      const height = likelihood.evaluate(trial, gradient)
      multiplyVector(
        transposed,
        Float64Array.from(
          others,
          (index) => gradient[index] * freeSlope(trial[index], parameters[index]) * stepOf(index)
        ),
        slope
      )
      return height
    }
    const [origin, slope] = [new Float64Array(others.length), new Float64Array(others.length)]
    // With many rows the likelihood is so nearly a parabola that the covariance has found the way already.
    const height = objective(origin, slope)
    if (dot(slope, slope) < precision) return height
    const resumed: typeof objective = (point, out) => {
      if (point !== origin) return objective(point, out)
      out.set(slope)
      return height
    }
    return lbfgsMaximum(
      resumed,
      origin,
      origin.map(() => 1),
      tolerance,
      MAX_STEPS
    ).value
  }
  return { valueAt: (steps) => moved(target, steps), heightAt }
}

/** Where the signed root of the likelihood ratio reaches `critical`, whose sign gives the side. */
function intervalEnd(profile: Profile, top: number, critical: number, parameter: Parameter): number {
  const shortfall = (steps: number): number =>
    Math.min(1e3, Math.sqrt(2 * Math.max(0, top - profile.heightAt(steps)))) - Math.abs(critical)
  let [inside, outside] = [0, critical]
  while (shortfall(outside) < 0) {
    const isLost =
      Math.abs(outside) > FARTHEST ||
      (isBounded(parameter) &&
        Math.abs(toFree(profile.valueAt(outside), parameter) - toFree(profile.valueAt(0), parameter)) > 20)
    if (isLost) return critical < 0 ? parameter.min : parameter.max
    ;[inside, outside] = [outside, 1.5 * outside]
  }
  return profile.valueAt(findRoot(shortfall, inside, outside, 1e-6))
}

const profileTask = defineTask('profile', ({ problem, fit }: { problem: Problem; fit: Fit<Covariance> }, context) => {
  const model = bindModel(problem)
  const [parameters, likelihood] = [model.parameters, model.likelihood!()]
  const critical = normalQuantile((1 + problem.analysis.level) / 2)
  return (index: number) => {
    if (context.due())
      context.report({ stage: 'Profiling the likelihood', fraction: index / sideOf(fit.uncertainty.covariance) })
    const profile = profileOf(likelihood, parameters, fit, index)
    if (!profile) return { lower: NaN, upper: NaN }
    const [lower, upper] = [-critical, critical].map((side) =>
      intervalEnd(profile, fit.measures.logLik, side, parameters[index])
    )
    return { lower, upper }
  }
})

export function profileIntervals(
  { problem, fit }: Fitted<Covariance>,
  context: Context
): NonNullable<Covariance['profile']> {
  return context.map(profileTask, { problem, fit }, sideOf(fit.uncertainty.covariance))
}
