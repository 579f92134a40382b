// What a model can offer a method. Arrays of `values` follow `Model.parameters`, in the data's own units.
import type { Notice } from '@shared/result/notice'
import type { Estimate } from './fit'
import type { Design } from './formula/design'
import type { Scaling } from './formula/row-blocks'
import type { Family } from './models/regression/families'
import type { Distribution } from './numeric/distributions'
import type { Link } from './numeric/links'
import type { Random } from './numeric/random'

/** A variation on the used rows, for resampling without copies. */
export interface Sample {
  /** How many times each used row counts: 0 leaves it out, and fractions are allowed. */
  weights?: Float64Array
  /** Replaces `Response.values`. */
  response?: Float64Array
}

/** Makes a lasting copy. */
export type Store = <Cells extends Float64Array | Float32Array | Int32Array>(cells: Cells) => Cells

export const privateStore: Store = (cells) => cells.slice() as typeof cells

export interface EstimatorOptions {
  /** For the arrays of an estimate's state. */
  store?: Store
  /** Maximise the restricted likelihood (REML). */
  restricted?: boolean
  /** Consider this many predictors, chosen at random, at each step. */
  features?: number
}

/** Made once and called for many samples. `start` is an estimate from similar data. */
export type Estimator = (sample?: Sample & { start?: Estimate; random?: Random }) => Estimate

export interface Likelihood {
  /** A feasible point, near the maximum where that is cheap to find. */
  start(): Float64Array
  /** The log-likelihood with every constant, or −∞ outside the support. Overwrites `gradient` when given one. */
  evaluate(values: Float64Array, gradient?: Float64Array): number
  /** A quadratic with the same gradient and Hessian at these values, which needs no further pass over the rows. */
  near?(values: Float64Array): Likelihood['evaluate'] | undefined
  /** The log-likelihood of `out.length` used rows from `firstRow` on, given the deviations where there are any. */
  pointwise(values: Float64Array, out: Float64Array, firstRow?: number): void
}

export interface Predictor {
  rows: number
  /** Such as `extrapolation`. They take a pass over the fitted rows, which folds and imputations never need. */
  notices(): Notice[]
  /**
   * Of each row, NaN where an input is missing. A classifier gives the level's index. If only some rows are `wanted`,
   * the next call may overwrite the result.
   */
  expected(estimate: Estimate, wanted?: Int32Array): Float64Array
  /** The names of the classes, for a classifier that has no response to take them from. */
  labels?: string[]
  /** Classifiers only: row-major, rows × levels. */
  shares?(estimate: Estimate): Float64Array
  /** The row's prediction on the scale where it is closest to normal, and its gradient there, and any variance that this misses. */
  linearise?(
    values: Float64Array,
    row: number
  ): { link: Link; value: number; gradient: Float64Array; variance?: number }
  /** The distribution of a new observation at each row, on the scale of `Response.values`. */
  outcomes?(values: Float64Array): (row: number) => Distribution
}

/** A likelihood that depends on the coefficients through design × coefficients + offset alone. */
export interface LinearStructure {
  /** Its columns are the model's first parameters. */
  design: Design
  scaling: Scaling
  family: Family
  link: Link
  response: Float64Array
  /** Each row's multiplier of the loss: its weight, times its trials, over its known variance. */
  weights?: Float64Array
  offset?: Float64Array
}

/** Sufficient statistics of a Gaussian linear model, whose coefficients are the first `size` − 1 parameters. */
export interface LeastSquares {
  /** Upper triangular and row-major, `size` × `size`, with R′R = [X y]′W[X y]. So RSS(β) = ‖R·[β, −1]‖². */
  root: Float64Array
  size: number
  observations: number
  /** The index of sigma, or −1 where the errors are known. */
  sigma: number
}

/** For a model of one parameter: its likelihood is proportional to p^successes (1 − p)^failures, or rate^events e^(−rate × exposure). */
export type Conjugate =
  { prior: 'beta'; successes: number; failures: number } | { prior: 'gamma'; events: number; exposure: number }

/** A model's own Gibbs sweep, under priors that it chooses. */
export interface Conditionals {
  priors: { name: string; prior: string }[]
  /** A dispersed starting point. */
  start(random: Random): Float64Array
  /** One sweep, in place, leaving the values aligned. */
  step(values: Float64Array, random: Random): void
  /** Trouble that the posterior means reveal, such as a collapsed component. */
  review?(values: Float64Array): Notice[]
}

/** Group effects in the coordinates that suit a sampler: integrated out where possible, else partly centred. */
export interface Hierarchy {
  /** How many unbounded coordinates stand for the deviations. Each has a posterior SD of about 1. */
  size: number
  /** A point in the bulk of the posterior. */
  start(): { values: Float64Array; latent: Float64Array }
  /** log p(data, latent | values), overwriting both gradients. The deviations in `values` are ignored. */
  evaluate(values: Float64Array, latent: Float64Array, gradient: Float64Array, latentGradient: Float64Array): number
  /** Fills in the deviations of `values`, drawing those that were integrated out. */
  complete(values: Float64Array, latent: Float64Array, random: Random): void
}
