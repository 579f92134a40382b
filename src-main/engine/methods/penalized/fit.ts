// One penalised fit: its path, the strength chosen on it, and the parameters there.
import type { PenalizedSettings } from '@shared/recipe/methods/penalized'
import type { Context } from '../../context'
import { etaOf, extrasOf, fitExtras } from '../../models/regression/extras'
import { fromScaled, isLeastSquares, meanResponse, type Glm } from '../../models/regression/glm'
import { LINKS } from '../../numeric/links'
import { gramsOf, suitsGrams } from './gram-surface'
import { fitPaths, geometricGrid, lambdaRange, type Path, type PathInput, type PathPoint } from './paths'
import type { Objective } from './surface'
import { validationOf, type Validation } from './validation'

const GRID_POINTS = 100
/** On the way to a given strength. */
const APPROACH_POINTS = 30
const MAX_SIZE_ROUNDS = 25

export interface PenalisedFit {
  lambdas: number[]
  chosen: number
  path: Path
  validation?: Validation
  /** In the data's units, for the columns of `Objective.glm`. */
  coefficients: Float64Array
  extras: Float64Array
  converged: boolean
}

function lambdasOf({ lambda, lambdas }: PenalizedSettings, input: PathInput): number[] {
  if (lambdas) return [...new Set(lambdas)].sort((a, b) => b - a)
  const [strongest, weakest] = lambdaRange(input)
  if (lambda === 'cv') return geometricGrid(strongest, weakest, GRID_POINTS)
  if (lambda >= strongest) return [lambda]
  const approach = geometricGrid(strongest, Math.max(lambda, weakest), APPROACH_POINTS)
  return lambda < weakest ? [...approach, lambda] : approach
}

export function scaledCoefficients({ columns }: Glm, { support, values }: PathPoint): Float64Array {
  const scaled = new Float64Array(columns.length)
  support.forEach((column, at) => (scaled[column] = values[at]))
  return scaled
}

/** The fitted rows understate the dispersion, vastly so in a wide design, so the held-out mean deviance sets it if known. */
function extrasAt(glm: Glm, coefficients: Float64Array, { loss }: PathPoint, heldOut?: number): Float64Array {
  if (extrasOf(glm).length === 0) return new Float64Array(0)
  const deviance = heldOut !== undefined && Number.isFinite(heldOut) ? heldOut : 2 * loss
  if (isLeastSquares(glm)) return Float64Array.of(Math.sqrt(deviance))
  const { values } = fitExtras(glm, etaOf(glm, coefficients))
  return glm.family === 'gamma' && loss > 0 ? values.map((shape) => (shape * 2 * loss) / deviance) : values
}

function fitOnce(objective: Objective, settings: PenalizedSettings, context: Context): PenalisedFit {
  const { glm, folds } = objective
  const input = { objective, grams: suitsGrams(objective) ? gramsOf(objective, context) : undefined }
  const lambdas = lambdasOf(settings, input)
  const [path, ...heldOut] = fitPaths(input, lambdas, context)
  const validation = folds && validationOf(heldOut, folds, glm.counts)
  const chosen = validation?.[settings.choice === 'one-se' ? 'oneSe' : 'minimum'] ?? lambdas.length - 1
  const point = path.points[chosen]
  const coefficients = fromScaled(glm, scaledCoefficients(glm, point))
  const converged = [path, ...heldOut].every(({ points }) => points[chosen].converged)
  const extras = extrasAt(glm, coefficients, point, validation?.errors[chosen])
  return { lambdas, chosen, path, validation, coefficients, extras, converged }
}

/** At one strength, takes turns between the coefficients and the negative binomial's size until they agree. */
function settleSize(objective: Objective, settings: PenalizedSettings, context: Context): PenalisedFit {
  for (let round = 1, extras = objective.extras!; ; round++) {
    const fit = fitOnce({ ...objective, extras, folds: undefined }, settings, context)
    const isSettled =
      Math.abs(1 / fit.extras[0] - 1 / extras[0]) < 1e-6 * (1 / extras[0] + 1 / meanResponse(objective.glm))
    if (isSettled || round === MAX_SIZE_ROUNDS) return { ...fit, extras, converged: fit.converged && isSettled }
    extras = fit.extras
  }
}

/**
 * The negative binomial's loss is convex only at a given size, and its deviances compare only at one. So the size
 * starts as that of the response alone, is settled at the strength that this favours, and is then held.
 */
export function fitPenalised(objective: Objective, settings: PenalizedSettings, context: Context): PenalisedFit {
  const { glm, folds } = objective
  if (glm.family !== 'negbinomial') return fitOnce(objective, settings, context)
  const rough = {
    ...objective,
    extras: fitExtras(glm, new Float64Array(glm.rows).fill(LINKS[glm.link].apply(meanResponse(glm)))).values
  }
  if (!folds) return settleSize(rough, settings, context)
  const first = fitOnce(rough, settings, context)
  const atChosen = { ...settings, lambda: first.lambdas[first.chosen], lambdas: undefined }
  const { extras } = settleSize({ ...rough, extras: first.extras }, atChosen, context)
  return { ...fitOnce({ ...objective, extras }, settings, context), extras }
}
