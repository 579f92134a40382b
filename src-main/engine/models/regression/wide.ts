// A regression with too many columns for an information matrix. Everything is found from gradients alone.
import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import type { Context } from '../../context'
import type { Estimate } from '../../fit'
import { columnMoments } from '../../formula/column-moments'
import { withScratch } from '../../kernels/scratch'
import { lbfgsMaximum } from '../../numeric/lbfgs'
import { LINKS } from '../../numeric/links'
import { dot } from '../../numeric/matrix'
import type { Objective } from '../../numeric/newton'
import { createRandom } from '../../numeric/random'
import { extent, range, sum } from '../../numeric/statistics'
import { etaOf, extrasOf, fitExtras, fittedMeans, guessExtras, observationCount } from './extras'
import { FAMILIES } from './families'
import { fromScaled, isLeastSquares, meanResponse, withColumns, type Glm } from './glm'
import { spreadOver } from './least-squares'
import { sweepsOf } from './sweep'

/** Beyond this many columns the information matrix is not formed, and L-BFGS takes over from Newton's method. */
export const MAX_NEWTON_COLUMNS = 2000
export const MAX_ALTERNATIONS = 200
/** Each redundant column takes a search of its own. */
const MAX_REDUNDANT = 500
/** R's tolerance for a redundant column. */
const NULL_LENGTH = 1e-7
/** A smaller entry of a null vector, relative to its largest, is the search's own error. */
const NULL_ENTRY = 1e-5
/** A mean this near an outcome at the end of the family's range predicts it perfectly. */
const PERFECT = 1e-6

/** The weighted length of each scaled column. */
function columnLengths(glm: Glm, weights = glm.weights): Float64Array {
  const total = weights ? sum(weights) : glm.rows
  const { centres, factors } = glm.scaling
  return Float64Array.from(
    columnMoments(glm, weights),
    ({ mean, variance }, index) => factors[index] * Math.sqrt(total * (variance + (mean - centres[index]) ** 2)) || 0
  )
}

function objectiveOf(glm: Glm, context: Context): (extras?: Float64Array) => Objective {
  const sweeps = sweepsOf(glm, context)
  return (extras) => (coefficients, gradient) => {
    const sweep = sweeps(glm, { coefficients, extras })
    gradient.set(sweep.gradient)
    return sweep.value
  }
}

/**
 * The columns that take part in some linear dependence. Least squares of a response of zeros, from a random start, ends
 * at a random vector of the design's null space, whose squared length is χ² on that space's dimension.
 */
function dependence(glm: Glm, context: Context): { columns: number[]; roughCount: number } {
  const response = new Float64Array(glm.rows)
  const zeros: Glm = { ...glm, response, offset: undefined, family: 'gaussian', link: 'identity' }
  const scales = columnLengths(glm).map((length) => 1 / length)
  const random = createRandom('null space')
  const start = scales.map((scale) => scale * random.normal())
  const { point, value } = withScratch(() => lbfgsMaximum(objectiveOf(zeros, context)(), start, scales, 1e-20))
  const sizes = point.map((entry, index) => Math.abs(entry / scales[index]))
  const [roughCount, largest] = [dot(sizes, sizes), extent(sizes)[1]]
  if (!(-2 * value < NULL_LENGTH ** 2 * roughCount) || largest < NULL_ENTRY) return { columns: [], roughCount: 0 }
  return { columns: range(sizes.length).filter((index) => sizes[index] > NULL_ENTRY * largest), roughCount }
}

/** The columns that are not 0 in every row that counts. */
function occupiedColumns(glm: Glm): number[] {
  const lengths = columnLengths(glm)
  return range(lengths.length).filter((index) => lengths[index] > 0)
}

/** As in a narrow design, a column is left out if earlier ones reproduce it. */
function independentColumns(glm: Glm, context: Context): number[] {
  const kept = occupiedColumns(glm)
  for (let found = 1; ; found++) {
    const { columns, roughCount } = dependence(withColumns(glm, kept), context)
    if (columns.length === 0) return kept
    const { name } = glm.columns[kept.splice(columns.at(-1)!, 1)[0]]
    if (context.due()) context.report({ stage: 'Finding redundant terms', fraction: found / (found + roughCount) })
    const surelyMore = Math.max(0, roughCount - 5 * Math.sqrt(2 * roughCount) - 1)
    if (found + surelyMore > MAX_REDUNDANT)
      refuse(
        `${name} and many more can be worked out from earlier terms. With over ${counted(MAX_NEWTON_COLUMNS, 'coefficient')}, ` +
          `the limit is ${MAX_REDUNDANT} that are redundant. Remove the overlap from the formula.`
      )
  }
}

/** The coefficients with no finite estimate: those that only perfectly predicted rows say anything about. */
export function wideRunaways(glm: Glm, values: Float64Array, context: Context): number[] {
  if (!FAMILIES[glm.family].discrete) return []
  const means = fittedMeans(glm, values)
  const isAtEnd = (y: number): boolean => y === 0 || (y === 1 && glm.family === 'binomial')
  const isPerfect = (y: number, row: number): boolean => isAtEnd(y) && Math.abs(y - means[row]) < PERFECT
  if (!glm.response.some(isPerfect)) return []
  const rest = { ...glm, weights: glm.response.map((y, row) => (isPerfect(y, row) ? 0 : (glm.weights?.[row] ?? 1))) }
  const occupied = occupiedColumns(rest).filter((index) => !Number.isNaN(values[index]))
  const fixed = new Set(occupied)
  for (const at of dependence(withColumns(rest, occupied), context).columns) fixed.delete(occupied[at])
  return range(glm.columns.length).filter((index) => !fixed.has(index) && !Number.isNaN(values[index]))
}

/** Climbs the coefficients of independent columns, and the extra parameters, in turn. */
function climbInTurn(glm: Glm, context: Context): Estimate {
  const objective = objectiveOf(glm, context)
  const scales = columnLengths(glm).map((length) => 1 / length)
  let scaled: Float64Array = new Float64Array(glm.columns.length)
  if (glm.intercept) scaled[0] = LINKS[glm.link].apply(meanResponse(glm))
  let extras = guessExtras(glm, fittedMeans(glm, fromScaled(glm, scaled)))
  for (let round = 0, height = -Infinity; ; round++) {
    const peak = lbfgsMaximum(objective(extras), scaled, scales)
    const coefficients = fromScaled(glm, (scaled = peak.point))
    const climbed = extras.length > 0 ? fitExtras(glm, etaOf(glm, coefficients)) : { values: extras, height }
    const settled = FAMILIES[glm.family].separable || climbed.height - height < 1e-8
    ;({ values: extras, height } = climbed)
    if (settled || round === MAX_ALTERNATIONS)
      return { values: Float64Array.from([...coefficients, ...extras]), converged: settled && peak.converged }
  }
}

export function wideEstimate(glm: Glm, context: Context): Estimate {
  const kept = independentColumns(glm, context)
  const reduced = withColumns(glm, kept)
  const { values, converged } = withScratch(() => climbInTurn(reduced, context))
  const extras = values.slice(kept.length)
  if (isLeastSquares(glm) && extrasOf(glm).length > 0)
    extras[0] *= Math.sqrt(observationCount(glm) / (observationCount(glm) - kept.length))
  const whole = Float64Array.from([...spreadOver(glm.columns.length, kept, values), ...extras])
  return { values: whole, converged: converged && wideRunaways(glm, whole, context).length === 0 }
}
