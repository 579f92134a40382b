// A regression's parameters, with default priors scaled to the data (after Gelman, Hill and Vehtari 2020).
import { serialContext } from '../../context'
import { columnMoments, type ColumnMoments } from '../../formula/column-moments'
import { wellConditionedRoot } from '../../formula/rank'
import { withScratch } from '../../kernels/scratch'
import type { Parameter } from '../../model'
import { diagonalOf, invertWithRoot } from '../../numeric/matrix'
import { mean, moments } from '../../numeric/statistics'
import { once } from '../../once'
import { exponentialWithMean, normalAround, rounded } from '../../priors/defaults'
import { runaways } from './assess'
import { extrasOf } from './extras'
import { meanResponse, nullIntercept, withoutShape, type Glm } from './glm'
import { score } from './scoring'
import { sweepsOf } from './sweep'

/** A prior's SD, in SDs of the response for one SD of the predictor. */
const PRIOR_WIDTH = 2.5
const MAX_PARTIAL_COLUMNS = 300
const SHAPE_PRIORS: Record<string, string> = {
  nu: 'gamma(2, 0.1)',
  size: 'lognormal(1, 2)',
  shape: 'lognormal(2, 2.5)'
}

/** Where the linear predictor lies, and how far it may plausibly vary. */
export function linkScale(glm: Glm): { centre: number; spread: number } {
  const { offset, link } = glm
  const average = meanResponse(glm)
  const centre = nullIntercept(glm)
  const residual = link === 'identity' && offset ? glm.response.map((value, row) => value - offset[row]) : glm.response
  const known = glm.knownErrors ? glm.rows / glm.precision!.reduce((total, value) => total + value) : 0
  const sd = Math.sqrt(moments(residual).variance + known) || Math.abs(average) || 1
  const spread = link === 'identity' ? sd : link === 'inverse' ? Math.max(sd, Math.abs(average)) / average ** 2 : 1
  return { centre, spread: glm.intercept ? spread : Math.hypot(spread, centre) }
}

/**
 * Each column's SD once the others are accounted for. Scaling by this, and not by its plain SD, keeps the priors weak
 * for overlapping columns such as a year and its square, whose coefficients are large and cancel.
 */
function partialSpreads(glm: Glm): Float64Array | undefined {
  if (glm.columns.length > Math.min(MAX_PARTIAL_COLUMNS, glm.rows / 2)) return undefined
  const unweighted = { ...glm, weights: undefined }
  const { products } = withScratch(() => sweepsOf(unweighted, serialContext)(unweighted, { products: 'matrix' }))
  const root = wellConditionedRoot(products, 1e13)
  return (
    root &&
    diagonalOf(invertWithRoot(root)).map((value, index) => 1 / Math.sqrt(value * glm.rows) / glm.scaling.factors[index])
  )
}

/**
 * The coefficients' maximum-likelihood values, NaN where there is none. Through a link, the response's spread puts no
 * limit on an effect (a skewed dose can move the log odds by tens), so a prior is widened to take in the estimate.
 */
function finiteEstimates(glm: Glm): Float64Array {
  const none = new Float64Array(glm.columns.length).fill(NaN)
  if (glm.link === 'identity' || glm.columns.length > Math.min(MAX_PARTIAL_COLUMNS, glm.rows / 2)) return none
  const simpler = withoutShape(glm)
  const solution = withScratch(() => score(simpler, sweepsOf(simpler, serialContext), serialContext))
  const infinite = solution && runaways(simpler, solution)
  if (!solution || !(solution.converged || infinite)) return none
  return solution.coefficients.map((value, index) => (infinite?.includes(index) ? NaN : value))
}

/** What the coefficients' scales and priors share. It takes passes over the data, so it is computed when first read. */
interface Survey {
  glm: Glm
  response(): { centre: number; spread: number }
  columns(): ColumnMoments[]
  partial(): { spreads?: Float64Array }
  maximum(): Float64Array
  coefficients: Coefficient[]
}

class Coefficient implements Parameter {
  readonly name: string
  readonly role: 'intercept' | 'coefficient'
  readonly min = -Infinity
  readonly max = Infinity
  readonly #survey: Survey
  readonly #index: number

  constructor(survey: Survey, index: number) {
    this.#survey = survey
    this.#index = index
    this.name = survey.glm.columns[index].name
    this.role = survey.glm.intercept && index === 0 ? 'intercept' : 'coefficient'
  }

  get centre(): number | undefined {
    return this.#survey.glm.intercept && this.role === 'coefficient' ? this.summary().centre : undefined
  }

  get scale(): number {
    return this.#survey.response().spread / this.summary().spread
  }

  get defaultPrior(): string {
    return this.role === 'intercept'
      ? interceptPrior(this.#survey)
      : slopePrior(this.#survey, this.#index, this.summary().spread)
  }

  private summary(): { centre: number; spread: number } {
    const { columns, glm } = this.#survey
    const { mean: centre, variance } = columns()[this.#index]
    return { centre, spread: Math.sqrt(glm.intercept ? variance : variance + centre ** 2) || Math.abs(centre) || 1 }
  }
}

function slopePrior({ glm, response, partial, maximum }: Survey, index: number, spread: number): string {
  const { codes, values } = glm.columns[index]
  // Between two levels, a change of one unit is all there is, however rare one of them.
  const step = codes && !values && glm.family === 'binomial' ? 1 : spread
  const overlap = spread / (partial().spreads?.[index] ?? spread)
  const size = Math.max((response().spread * overlap) / step, Math.abs(maximum()[index]) || 0)
  return `normal(0, ${rounded(PRIOR_WIDTH * size)})`
}

function interceptPrior({ response, maximum, coefficients }: Survey): string {
  const { centre, spread } = response()
  const estimates = maximum()
  const atMeans = coefficients.reduce((total, other, at) => total + (estimates[at] || 0) * (other.centre ?? 1), 0)
  const width = PRIOR_WIDTH * Math.max(spread, Number.isNaN(estimates[0]) ? 0 : Math.abs(atMeans - centre))
  return normalAround(centre, spread, width)
}

export function glmParameters(glm: Glm): Parameter[] {
  const survey: Survey = {
    glm,
    response: once(() => linkScale(glm)),
    columns: once(() => columnMoments(glm)),
    partial: once(() => ({ spreads: partialSpreads(glm) })),
    maximum: once(() => finiteEstimates(glm)),
    coefficients: []
  }
  survey.coefficients = glm.columns.map((_, index) => new Coefficient(survey, index))
  const noise = once(
    () => Math.sqrt(moments(glm.response, glm.weights).variance * (glm.precision ? mean(glm.precision) : 1)) || 1
  )
  const extras = extrasOf(glm).map(({ name, role }): Parameter => ({
    name,
    role,
    min: 0,
    max: Infinity,
    get scale() {
      return role === 'scale' ? noise() : 1
    },
    get defaultPrior() {
      return SHAPE_PRIORS[name] ?? exponentialWithMean(noise())
    }
  }))
  return [...survey.coefficients, ...extras]
}
