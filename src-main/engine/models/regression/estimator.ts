import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import type { Estimator } from '../../capabilities'
import type { Context } from '../../context'
import type { Estimate } from '../../fit'
import { withScratch } from '../../kernels/scratch'
import { etaOf, extrasOf, fitExtras, fittedMeans, guessExtras, observationCount } from './extras'
import { FAMILIES } from './families'
import { isLeastSquares, withoutShape, withSample, type Glm } from './glm'
import { LeastSquaresSolver, type LeastSquaresSolution } from './least-squares'
import { score, type ScoringSolution } from './scoring'
import { sweepsOf, type Sweeps } from './sweep'
import { MAX_ALTERNATIONS, MAX_NEWTON_COLUMNS, wideEstimate } from './wide'

/** The solution behind an estimate, for `assess`. It is kept out of the estimate, which resampling stores in bulk. */
export const solutions = new WeakMap<Estimate, LeastSquaresSolution | ScoringSolution>()

function estimateFrom(
  solution: LeastSquaresSolution | ScoringSolution,
  extras: ArrayLike<number>,
  converged: boolean
): Estimate {
  const values = new Float64Array(solution.coefficients.length + extras.length)
  values.set(solution.coefficients)
  values.set(extras, solution.coefficients.length)
  const estimate = { values, converged }
  solutions.set(estimate, solution)
  return estimate
}

function leastSquaresEstimator(glm: Glm, context: Context): Estimator {
  const resident = new LeastSquaresSolver(glm, context)
  return (sample) =>
    withScratch(() => {
      const rows = withSample(glm, sample)
      const solution = (sample?.response ? new LeastSquaresSolver(rows, context) : resident).solve(rows.weights)
      const sigma = solution.residualLength / Math.sqrt(observationCount(rows) - solution.kept.length)
      return estimateFrom(solution, glm.knownErrors ? [] : [Number.isFinite(sigma) ? sigma : NaN], true)
    })
}

const FITTED_EXACTLY =
  'The predictors reproduce the response exactly in all or most rows, so the Student t likelihood has no maximum. Is the response constant, heavily tied, or calculated from them?'

const refuseRange = ({ family, link }: Glm): never =>
  refuse(
    family === 'student' && link === 'identity'
      ? FITTED_EXACTLY
      : `With the ${link} link, no coefficients were found that keep every mean in the range of the ${family} family. Use its default link.`
  )

/** Scores the coefficients and climbs the extra parameters in turn. They are orthogonal, so few rounds are needed. */
function scoringEstimate(glm: Glm, sweeps: Sweeps, context: Context, start?: Float64Array): Estimate {
  const fit = (rows: Glm, extras?: Float64Array, from?: Float64Array): ScoringSolution =>
    score(rows, sweeps, context, extras, from) ?? refuseRange(glm)
  if (FAMILIES[glm.family].separable) {
    const solution = fit(glm, undefined, start)
    const extras = extrasOf(glm).length > 0 ? fitExtras(glm, etaOf(glm, solution.coefficients)).values : []
    return estimateFrom(solution, extras, solution.converged)
  }
  const simpler = withoutShape(glm)
  const first = start
    ? undefined
    : withScratch(() => score(simpler, sweepsOf(simpler, context), context) ?? refuseRange(glm))
  const rough = start ?? first!.coefficients
  let extras = guessExtras(glm, fittedMeans(glm, rough))
  let solution = first?.initialRoot ? first : fit(glm, extras, rough)
  // Separation shows only on the way out, so a search that went on from here would miss it.
  const { initialRoot } = solution
  for (let round = 0, height = -Infinity; round < MAX_ALTERNATIONS; round++) {
    const climbed = fitExtras(glm, etaOf(glm, solution.coefficients), extras)
    extras = climbed.values
    solution = fit(glm, extras, solution.coefficients)
    if (!(climbed.height - height > 1e-10 + 1e-14 * Math.abs(climbed.height)))
      return estimateFrom({ initialRoot, ...solution }, extras, !initialRoot && solution.converged && climbed.converged)
    height = climbed.height
  }
  return estimateFrom(solution, extras, false)
}

/** `hint` explains where the coefficients came from. */
export function requireEnoughRows(glm: Glm, hint: string): void {
  const needed = glm.columns.length + extrasOf(glm).length
  if (Math.max(glm.rows, observationCount(glm)) >= needed && glm.rows >= glm.columns.length) return
  refuse(
    `There ${glm.rows === 1 ? 'is' : 'are'} only ${counted(glm.rows, 'row')} for ${counted(needed, 'parameter')}.${hint} ` +
      'Use fewer predictors, or a penalty or priors, which can fit more coefficients than rows.'
  )
}

export function glmEstimator(glm: Glm, context: Context): Estimator {
  if (glm.columns.length > MAX_NEWTON_COLUMNS) return (sample) => wideEstimate(withSample(glm, sample), context)
  if (isLeastSquares(glm)) return leastSquaresEstimator(glm, context)
  const sweeps = sweepsOf(glm, context)
  return (sample) => scoringEstimate(withSample(glm, sample), sweeps, context, sample?.start?.values)
}
