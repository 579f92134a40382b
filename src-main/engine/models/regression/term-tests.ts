// Tests of whole terms, each against the model without it.
import type { Context } from '../../context'
import type { Estimate, Fit } from '../../fit'
import type { Covariance } from '../../inference/covariance'
import { withScratch } from '../../kernels/scratch'
import { cholesky, dot, solveLower, solveWithRoot, submatrix } from '../../numeric/matrix'
import { chiSquareTail, fisherTail } from '../../numeric/special'
import { range } from '../../numeric/statistics'
import { glmEstimator } from './estimator'
import { isCanonical, isLeastSquares, withColumns } from './glm'
import { solveMixed } from './groups/estimator'
import { glmLikelihood } from './likelihood'
import type { RegressionModel } from './model'

export interface TermTest {
  label: string
  freedom: number
  /** F, or χ² over its degrees of freedom when those of the residuals are infinite. */
  wald: number
  waldP: number
  ratio: number
  ratioP: number
}

/** Where the kept coefficients would go if the others were held at 0, were the log-likelihood a parabola. */
function withoutTerm(
  { values, uncertainty }: Fit<Covariance>,
  kept: number[],
  own: number[],
  root: Float64Array
): Estimate {
  const pulls = solveWithRoot(
    root,
    Float64Array.from(own, (index) => values[index])
  )
  const shift = (row: number): number =>
    dot(
      pulls,
      own.map((index) => uncertainty.covariance[row * values.length + index])
    )
  return { values: Float64Array.from(kept, (row) => values[row] - shift(row)), converged: false }
}

function reducedLogLik({ glm, groups }: RegressionModel, kept: number[], context: Context, start?: Estimate): number {
  const reduced = withColumns(glm, kept)
  if (groups.length > 0) return solveMixed({ glm: reduced, terms: groups }, false).maximum.value
  return glmLikelihood(reduced).evaluate(glmEstimator(reduced, context)({ start }).values.map((value) => value || 0))
}

/** As R's `drop1` does, this leaves out a term that is part of an interaction. `refit` allows likelihood-ratio tests. */
export function termTests(model: RegressionModel, fit: Fit<Covariance>, refit: boolean, context: Context): TermTest[] {
  const { glm, terms } = model
  const { values, uncertainty, measures } = fit
  // Only a concave likelihood is sure to lead from any start to the same maximum.
  const startsNear = isCanonical(glm) && model.groups.length === 0 && !uncertainty.withheld?.length
  const estimated = range(glm.columns.length).filter((index) => !Number.isNaN(values[index]))
  const interactions = terms.filter(({ variables }) => variables.length > 1)
  return terms.flatMap(({ label, variables }, term) => {
    const isMarginal = interactions.some(
      (other) =>
        other.variables.length > variables.length && variables.every((variable) => other.variables.includes(variable))
    )
    const own = estimated.filter((index) => glm.columns[index].term === term)
    if (variables.length === 0 || isMarginal || own.length === 0) return []

    const root = own.some((index) => uncertainty.withheld?.includes(index))
      ? undefined
      : cholesky(submatrix(uncertainty.covariance, own))
    const whitened =
      root &&
      solveLower(
        root,
        Float64Array.from(own, (index) => values[index])
      )
    const residual = Math.min(...own.map((index) => uncertainty.freedoms?.[index] ?? uncertainty.freedom))
    const wald = whitened && own.length <= residual ? dot(whitened, whitened) / own.length : NaN

    const kept = estimated.filter((index) => !own.includes(index))
    let ratio = NaN
    if (refit && isLeastSquares(glm) && model.groups.length === 0) {
      // For least squares, one test is a function of the other.
      ratio = glm.knownErrors
        ? wald * own.length
        : (residual + estimated.length) * Math.log1p((wald * own.length) / residual)
    } else if (refit && kept.length > 0) {
      const start = root && startsNear ? withoutTerm(fit, kept, own, root) : undefined
      ratio = Math.max(0, 2 * (measures.logLik - withScratch(() => reducedLogLik(model, kept, context, start))))
    }
    return {
      label,
      freedom: own.length,
      wald,
      waldP: fisherTail(wald, own.length, residual),
      ratio,
      ratioP: chiSquareTail(ratio, own.length)
    }
  })
}
