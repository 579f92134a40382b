import { fitProblem } from '../../analyse'
import { serialContext } from '../../context'
import type { Fitted } from '../../fit'
import { hasCovariance, type Covariance } from '../../inference/covariance'
import { withScratch } from '../../kernels/scratch'
import type { Model, Problem } from '../../model'
import { freeSlope, fromFree, isBounded, toFree } from '../../numeric/bounds'
import { multiplyVector, sideOf } from '../../numeric/matrix'
import type { Random } from '../../numeric/random'
import { decline } from './plan'

/** The furthest that a bounded parameter is moved on its log scale, since one near its bound has a vast error there. */
const LONGEST_MOVE = 2

/** Declines when the fit has no standard errors, since there is then nothing to draw from or to pool. */
export function fitWithErrors(problem: Problem): Fitted<Covariance> {
  const fitted = withScratch(() => fitProblem(problem, serialContext))
  if (hasCovariance(fitted) && !fitted.fit.uncertainty.withheld) return fitted
  const cause = fitted.fit.notices.find(({ severity }) => severity === 'severe') ?? fitted.fit.notices[0]
  return decline(`A fit to the filled-in rows has no standard errors. ${cause?.message ?? ''}`.trim())
}

/** Fits the regression, and draws its parameters from their large-sample posterior. */
export function drawParameters(
  problem: Problem,
  random: Random
): { model: Model; values: Float64Array; logLik: number } {
  const { model, fit } = fitWithErrors(problem)
  const noise = new Float64Array(sideOf(fit.uncertainty.covariance)).map(random.normal)
  const values = fit.values.map((value) => value || 0)
  multiplyVector(fit.uncertainty.factor!, noise).forEach((error, index) => {
    const parameter = model.parameters[index]
    if (!isBounded(parameter)) values[index] += error
    // Correlations moved one by one might no longer form a correlation matrix.
    else if (parameter.role !== 'correlation') {
      const move = Math.max(-LONGEST_MOVE, Math.min(LONGEST_MOVE, error / freeSlope(values[index], parameter) || 0))
      values[index] = fromFree(toFree(values[index], parameter) + move, parameter)
    }
  })
  withScratch(() => {
    const hierarchy = model.hierarchy?.()
    hierarchy?.complete(values, new Float64Array(hierarchy.size).map(random.normal), random)
  })
  return { model, values, logLik: fit.measures.logLik }
}
