// The parameters besides the coefficients (sigma, nu, size, shape), given the means.
import { hasCeiling, SHAPE_CEILING } from '../../ceilings'
import { climb, type Surface } from '../../climb'
import { linearPredictor } from '../../formula/design'
import { withScratch } from '../../kernels/scratch'
import { LINKS } from '../../numeric/links'
import { sum, tally } from '../../numeric/statistics'
import { FAMILIES, type Family, type RowLaw } from './families'
import type { Glm } from './glm'
import { lossOf, lossRows } from './loss'

const CHUNK_ROWS = 4096

export const extrasOf = (glm: Glm): Family['extras'] => (glm.knownErrors ? [] : FAMILIES[glm.family].extras)
/** Their part of a model's values, which may go on to the parameters of groups. */
export const extrasIn = (glm: Glm, values: Float64Array): Float64Array =>
  values.subarray(glm.columns.length, glm.columns.length + extrasOf(glm).length)

export const observationCount = ({ counts, rows }: Glm): number => (counts ? sum(counts) : rows)

/** The linear predictor of the fitted rows. */
export const etaOf = (glm: Glm, coefficients: ArrayLike<number>): Float64Array =>
  linearPredictor(glm, coefficients, glm.offset)

export const meansAt = ({ link }: Glm, eta: Float64Array): Float64Array =>
  link === 'identity' ? eta : eta.map(LINKS[link].inverse)

export const fittedMeans = (glm: Glm, coefficients: ArrayLike<number>): Float64Array =>
  meansAt(glm, etaOf(glm, coefficients))

/** The sum of the rows' constants. Adds the law's `addConstantScores` to `extraScores`. */
export type Constants = (law: RowLaw, extraScores?: Float64Array) => number

function constantsOver({ response, precision, counts }: Pick<Glm, 'response' | 'precision' | 'counts'>): Constants {
  return (law, extraScores) => {
    let total = 0
    for (let row = 0; row < response.length; row++) {
      const count = counts ? counts[row] : 1
      if (count === 0) continue
      total += count * law.constant(response[row], precision ? precision[row] : 1)
      if (extraScores) law.addConstantScores?.(response[row], precision ? precision[row] : 1, count, extraScores)
    }
    return total
  }
}

/** Each distinct response, with how often it counts. */
export function tallied(glm: Glm): Pick<Glm, 'response' | 'counts'> {
  const { values, weights } = tally(glm.response, glm.counts)
  return { response: values, counts: weights }
}

/**
 * The constants, up to a term that the extra parameters do not change. Among equally precise rows, counts repeat, and
 * the extra parameters change a continuous family's constants alike.
 */
function varyingConstants(glm: Glm): Constants {
  if (glm.precision) return constantsOver(glm)
  if (FAMILIES[glm.family].discrete) return constantsOver(tallied(glm))
  return constantsOver({ response: Float64Array.of(1), counts: Float64Array.of(observationCount(glm)) })
}

export function constantsOf(glm: Glm): Constants {
  if (extrasOf(glm).length === 0) {
    const total = constantTerm(glm)
    return () => total
  }
  const varying = varyingConstants(glm)
  const rest = glm.family === 'gamma' && !glm.precision ? constantTerm(glm) - varying(FAMILIES.gamma.at()) : 0
  return (law, extraScores) => rest + varying(law, extraScores)
}

/** With any extra parameters at 1. */
export function constantTerm(glm: Glm): number {
  const { family, rows, precision, counts } = glm
  if (family === 'binomial' && !precision) return 0
  const law = FAMILIES[family].at()
  if (family === 'gaussian' && !precision && !counts) return rows * law.constant(0, 1)
  return constantsOver(family === 'poisson' ? tallied(glm) : glm)(law)
}

export function pearsonStatistic(
  { family, response, precision, counts }: Glm,
  means: Float64Array,
  extras?: Float64Array
): number {
  const law = FAMILIES[family].at(extras)
  let total = 0
  for (let row = 0; row < response.length; row++) {
    const information = law.information(means[row], precision ? precision[row] : 1, 1 - means[row])
    total += (counts ? counts[row] : 1) * (response[row] - means[row]) ** 2 * information
  }
  return total
}

/** The `Loss` of all the rows. */
export function totalLoss(glm: Glm, eta: Float64Array, law: RowLaw, extraScores?: Float64Array): number {
  const loss = lossOf(FAMILIES[glm.family], LINKS[glm.link])
  return withScratch(() => {
    const rows = lossRows(Math.min(CHUNK_ROWS, glm.rows + 1))
    let total = 0
    for (let first = 0; first < glm.rows; first += CHUNK_ROWS) {
      const last = Math.min(glm.rows, first + CHUNK_ROWS)
      rows.eta.set(eta.subarray(first, last))
      rows.response.set(glm.response.subarray(first, last))
      if (glm.precision) rows.precision.set(glm.precision.subarray(first, last))
      if (glm.weights) rows.weights.set(glm.weights.subarray(first, last))
      rows.weights.fill(0, last - first)
      total += loss(rows, last - first, law, extraScores)
    }
    return total
  })
}

export function extrasSurface(glm: Glm, eta: Float64Array, constants = constantsOf(glm)): Surface {
  const family = FAMILIES[glm.family]
  // The shape multiplies the loss, so one pass serves.
  const unitLoss = glm.family === 'gamma' ? totalLoss(glm, eta, family.at()) : undefined
  return {
    parameters: extrasOf(glm).map(({ name, role }) => ({
      role,
      min: 0,
      max: hasCeiling(name) ? SHAPE_CEILING : Infinity
    })),
    evaluate(extras, gradient) {
      const law = family.at(extras)
      gradient.fill(unitLoss ?? 0)
      const loss = unitLoss === undefined ? totalLoss(glm, eta, law, gradient) : law.extras[0] * unitLoss
      return loss + constants(law, gradient)
    }
  }
}

/** By the method of moments, roughly. */
export function guessExtras(glm: Glm, means: Float64Array): Float64Array {
  if (extrasOf(glm).length === 0) return new Float64Array(0)
  const { response, precision } = glm
  if (glm.family === 'student') {
    const sizes = response.map((y, row) => Math.abs(y - means[row]) * Math.sqrt(precision ? precision[row] : 1)).sort()
    return Float64Array.of(1.35 * sizes[sizes.length >> 1] || sizes.at(-1)! || 1, 4)
  }
  if (glm.family === 'negbinomial') {
    const excess =
      sum(response.map((y, row) => (y - means[row]) ** 2 - means[row])) / sum(means.map((mean) => mean * mean))
    return Float64Array.of(1 / Math.max(excess, 0.01) || 1)
  }
  const dispersion = pearsonStatistic(glm, means) / observationCount(glm) || 1e-30
  return Float64Array.of(glm.family === 'gamma' ? 1 / dispersion : Math.sqrt(dispersion))
}

function startOf(glm: Glm, eta: Float64Array): Float64Array {
  if (glm.family !== 'gamma') return guessExtras(glm, meansAt(glm, eta))
  const meanDeviance = (-2 * totalLoss(glm, eta, FAMILIES.gamma.at())) / observationCount(glm)
  return Float64Array.of(1 / Math.max(meanDeviance, 1e-30))
}

/** Its height is the log-likelihood only up to a constant. */
export function fitExtras(glm: Glm, eta: Float64Array, start = startOf(glm, eta)): ReturnType<typeof climb> {
  return climb(extrasSurface(glm, eta, varyingConstants(glm)), start)
}
