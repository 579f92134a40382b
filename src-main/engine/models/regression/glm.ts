import type { FamilyName, LinkName } from '@shared/recipe/models/regression'
import type { Sample } from '../../capabilities'
import { product, type DesignColumn } from '../../formula/design'
import type { Scaling } from '../../formula/row-blocks'
import { LINKS } from '../../numeric/links'
import { dot } from '../../numeric/matrix'
import { mean, moments, sum } from '../../numeric/statistics'
import { FAMILIES } from './families'

/** The rows of a regression, less its design. */
export interface Observations {
  response: Float64Array
  /** See `RowLaw`; 1 when absent. */
  precision?: Float64Array
  /** How many times each row counts; once when absent. */
  counts?: Float64Array
  /** The product of those two. */
  weights?: Float64Array
  offset?: Float64Array
}

/** A regression without group terms, as plain data. */
export interface Glm extends Observations {
  rows: number
  columns: DesignColumn[]
  intercept: boolean
  scaling: Scaling
  family: FamilyName
  link: LinkName
  /** The precisions are the whole variance, so there is no sigma. */
  knownErrors: boolean
}

export const isLeastSquares = ({ family, link }: Glm): boolean => family === 'gaussian' && link === 'identity'

/** Whether the observed information about the coefficients is the expected one. */
export const isCanonical = (glm: Glm): boolean =>
  isLeastSquares(glm) || glm.link === 'logit' || (glm.family === 'poisson' && glm.link === 'log')

/** Whether the expected information about the coefficients is the same whatever they are. */
export const hasSteadyInformation = ({ family, link }: Glm): boolean =>
  (family === 'gamma' && link === 'log') || (family === 'student' && link === 'identity')

/** The family that Student's and the negative binomial tend to, which gives their coefficients a start. */
export function withoutShape(glm: Glm): Glm {
  return {
    ...glm,
    family: glm.family === 'student' ? 'gaussian' : glm.family === 'negbinomial' ? 'poisson' : glm.family
  }
}

export function withSample(glm: Glm, { weights, response = glm.response }: Sample = {}): Glm {
  if (!weights) return response === glm.response ? glm : { ...glm, response }
  return { ...glm, response, counts: product(glm.counts, weights), weights: product(glm.weights, weights) }
}

export function withColumns(glm: Glm, kept: readonly number[]): Glm {
  const pick = (values: Float64Array): Float64Array => Float64Array.from(kept, (index) => values[index])
  const scaling = { centres: pick(glm.scaling.centres), factors: pick(glm.scaling.factors) }
  return { ...glm, scaling, columns: kept.map((index) => glm.columns[index]) }
}

export function withRows(glm: Glm, first: number, last: number): Glm {
  const cut = (values?: Float64Array): Float64Array | undefined => values?.subarray(first, last)
  // Columns that shared their codes must still do so, since that is how a category is recognised.
  const codes = new Map(
    [...new Set(glm.columns.map(({ codes }) => codes))].map((all) => [all, all?.subarray(first, last)])
  )
  return {
    ...glm,
    rows: last - first,
    columns: glm.columns.map((column) => ({
      ...column,
      values: cut(column.values),
      codes: codes.get(column.codes)
    })),
    response: glm.response.subarray(first, last),
    precision: cut(glm.precision),
    counts: cut(glm.counts),
    weights: cut(glm.weights),
    offset: cut(glm.offset)
  }
}

/** Coefficients of the scaled columns, from those in the data's units. NaN counts as 0. */
export function toScaled(
  { columns, scaling }: Glm,
  values: ArrayLike<number>,
  out: Float64Array = new Float64Array(columns.length)
): Float64Array {
  let shift = 0
  for (let index = 0; index < columns.length; index++) {
    const value = values[index] || 0
    out[index] = value / scaling.factors[index]
    shift += scaling.centres[index] * value
  }
  if (shift !== 0) out[0] += shift
  return out
}

/** The reverse of `toScaled`. */
export function fromScaled({ scaling }: Glm, scaled: Float64Array): Float64Array {
  const values = scaled.map((value, index) => value * scaling.factors[index])
  let shift = 0
  for (let index = 1; index < values.length; index++) shift += scaling.centres[index] * values[index]
  if (shift !== 0) values[0] -= shift
  return values
}

/** Writes a gradient with respect to the scaled coefficients as one in the data's units. */
export function unscaleGradient({ columns, scaling }: Glm, scaled: Float64Array, out: Float64Array): void {
  for (let index = 0; index < columns.length; index++) {
    out[index] = scaled[index] / scaling.factors[index] + scaling.centres[index] * scaled[0]
  }
}

/** Kept off 0 and 1, so that it has a link. */
export function meanResponse({ response, weights, family }: Glm): number {
  if (!FAMILIES[family].discrete) return moments(response, weights).mean
  return ((weights ? dot(weights, response) : sum(response)) + 0.5) / ((weights ? sum(weights) : response.length) + 1)
}

/** The intercept of a model with no predictors, roughly. */
export const nullIntercept = (glm: Glm): number =>
  LINKS[glm.link].apply(meanResponse(glm)) - (glm.offset ? mean(glm.offset) : 0)
