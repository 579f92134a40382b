// What the solvers see of a regression: a mean loss over scaled columns, the first of which is always all ones.
import { toShared } from '@shared/table/table'
import { mean } from '../../numeric/statistics'
import type { LinearStructure } from '../../capabilities'
import type { Folds } from '../../folds'
import { roughScaling } from '../../formula/row-blocks'
import type { Model } from '../../model'
import type { Glm } from '../../models/regression/glm'
import { countsOf } from '../../weights'

/** Plain data, for every thread. */
export interface Objective {
  /** Its first column is all ones even when the model has no intercept, and is then held at 0. */
  glm: Glm
  /** The share of the penalty that is the lasso's. */
  mix: number
  standardize: boolean
  /** The negative binomial's size. */
  extras?: Float64Array
  folds?: Folds
}

/** In place of a fold's index: train on all rows. */
export const ALL_ROWS = -1

export interface ColumnMoments {
  /** Weighted, over the training rows. */
  means: Float64Array
  squares: Float64Array
}

export interface LossSurface {
  /** Its curvature is the same everywhere, so one Newton step is exact. */
  isQuadratic: boolean
  /** Most of its cells are 0, so a pass over all the columns costs little. */
  isSparse?: boolean
  /** How many columns can be independent. */
  rank: number
  moments: ColumnMoments
  /** How much of a change in the loss may be rounding error. */
  rounding?: number
  /** The intercept to start from. */
  origin: number
  /** Returns half the mean deviance, which is infinite outside the family's range. Other coefficients must be 0. */
  moveTo(coefficients: Float64Array, support: readonly number[]): number
  /** The loss's negated derivatives, at the start of an array that is valid until the surface is next used. */
  pulls(columns: ArrayLike<number>): Float64Array
  /** The second derivatives among the columns, times a direction. */
  curve(columns: readonly number[], direction: Float64Array): Float64Array
  /** Writes the second derivatives between a column and each of the others, and returns its own. */
  curvatures(column: number, others: readonly number[], out: Float64Array): number
  /** Takes second derivatives at the current point from now on, times `boost`. */
  refresh?(boost: number): void
  /** Returns a function that lists at least those columns whose pull reaches `level` times their penalty. */
  screen?(penalties: Float64Array): ((level: number) => Int32Array) | undefined
  /** The summed deviance of the held-out rows at the current point. */
  heldOutDeviance(): number
}

/** Precision weights are divided by this, as in glmnet, so that their units do not change the penalty's strength. */
export const meanPrecision = ({ weights }: Model): number => (weights?.kind === 'precision' ? mean(weights.values) : 1)

export function glmOf(linear: LinearStructure, model: Model): Glm {
  const { design, family, link, response, offset } = linear
  const scale = meanPrecision(model)
  const weights = scale === 1 ? linear.weights : toShared(linear.weights!.map((weight) => weight / scale))
  const { rows, intercept } = design
  const columns = intercept ? design.columns : [{ name: '', term: -1 }, ...design.columns]
  const counts = countsOf(model)
  return {
    rows,
    columns,
    intercept,
    scaling: intercept ? linear.scaling : roughScaling(columns, rows, false),
    family: family.name,
    link: link.name,
    response,
    offset,
    weights,
    counts,
    precision: counts ? weights?.map((weight, row) => weight / counts[row]) : weights,
    knownErrors: family.extras.length > model.parameters.length - design.columns.length
  }
}

/** Whether the rows assigned to `assignment` are trained on while `fold` is held out. */
export function trains({ folds }: Objective, fold: number, assignment: number): boolean {
  return fold === ALL_ROWS || (folds!.forward ? assignment < fold : assignment !== fold)
}

/**
 * What each scaled coefficient is multiplied by in the penalty: 0 leaves it free, and infinity holds it at 0, which
 * is the fate of a column that only repeats the intercept.
 */
export function penaltiesOf({ glm, standardize }: Objective, { means, squares }: ColumnMoments): Float64Array {
  const penalties = new Float64Array(means.length)
  penalties[0] = glm.intercept ? 0 : Infinity
  for (let column = 1; column < means.length; column++) {
    const variance = squares[column] - means[column] ** 2
    const spread = Math.sqrt(variance > 1e-12 * squares[column] ? variance : glm.intercept ? 0 : squares[column])
    penalties[column] = spread === 0 ? Infinity : standardize ? spread : glm.scaling.factors[column]
  }
  return penalties
}
