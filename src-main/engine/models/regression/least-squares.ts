import { sharedFloats } from '@shared/table/table'
import type { Context } from '../../context'
import { dropRedundant, wellConditionedRoot } from '../../formula/rank'
import { roughScaling } from '../../formula/row-blocks'
import { lengthOf, sideOf, solveUpper, submatrix } from '../../numeric/matrix'
import { range } from '../../numeric/statistics'
import { fromScaled, withColumns, type Glm } from './glm'
import { sweepsOf, type Sweeps } from './sweep'

/** Up to this variance inflation, the normal equations keep eleven digits. */
const INFLATION_LIMIT = 1e5

export interface Solution {
  /** In the data's units, with NaN for redundant columns. */
  coefficients: Float64Array
  kept: number[]
  /** The root of the information about the kept columns' scaled coefficients, at unit dispersion. */
  root: Float64Array
  /** Whether the design needs QR. */
  precise: boolean
}

export interface LeastSquaresSolution extends Solution {
  /** The root of the weighted sum of squared residuals, which unlike the sum cannot overflow. */
  residualLength: number
  /** The same about the mean, or about zero without an intercept. */
  totalLength: number
}

export function spreadOver(size: number, kept: readonly number[], values: Float64Array): Float64Array {
  const spread = new Float64Array(size).fill(NaN)
  kept.forEach((index, at) => (spread[index] = values[at]))
  return spread
}

/** Weighted least squares of the response, less the offset, for any weights on the same rows. */
export class LeastSquaresSolver {
  /** The design with the response as its last column. */
  readonly augmented: Glm
  private readonly sweeps: Sweeps

  constructor(
    readonly glm: Glm,
    context: Context
  ) {
    const { response, offset, scaling, rows } = glm
    const values = offset ? sharedFloats(rows) : response
    if (offset) for (let row = 0; row < rows; row++) values[row] = response[row] - offset[row]
    const last = { name: 'response', term: -1, values }
    const { centres, factors } = roughScaling([last], rows, glm.intercept)
    this.augmented = {
      ...glm,
      columns: [...glm.columns, last],
      scaling: {
        centres: Float64Array.from([...scaling.centres, ...centres]),
        factors: Float64Array.from([...scaling.factors, ...factors])
      }
    }
    this.sweeps = sweepsOf(this.augmented, context)
  }

  /** The root of the scaled [X y]′W[X y]: by Cholesky where that is accurate, and by QR where it is not. */
  root(weights: Float64Array | undefined): { root: Float64Array; precise: boolean } {
    const sample = { ...this.augmented, weights }
    const root = wellConditionedRoot(this.sweeps(sample, { products: 'matrix' }).products, INFLATION_LIMIT)
    return { root: root ?? this.sweeps(sample, { products: 'root' }).products, precise: !root }
  }

  solve(weights: Float64Array | undefined): LeastSquaresSolution {
    const { glm } = this
    const { scaling } = this.augmented
    const count = glm.columns.length
    const { root: full, precise } = this.root(weights)
    const { kept, root } = precise ? dropRedundant(full, count, scaling) : { kept: range(count), root: full }
    const size = sideOf(root)
    const effects = new Float64Array(size).map((_, row) => root[row * size + size - 1] / scaling.factors[count])
    const scaled = solveUpper(root, effects.slice(0, -1))
    if (glm.intercept) scaled[0] += scaling.centres[count]
    return {
      coefficients: spreadOver(count, kept, fromScaled(precise ? withColumns(glm, kept) : glm, scaled)),
      kept,
      root: submatrix(root, range(size - 1)),
      precise,
      residualLength: Math.abs(effects[size - 1]),
      totalLength: lengthOf(effects.subarray(glm.intercept ? 1 : 0))
    }
  }
}

/** The root of [X y]′W[X y] in the data's units. */
export function unscaledRoot(glm: Glm, context: Context): Float64Array {
  const solver = new LeastSquaresSolver(glm, context)
  const { root } = solver.root(glm.weights)
  const { centres, factors } = solver.augmented.scaling
  const size = factors.length
  return root.map((value, at) => value / factors[at % size] + (at < size ? centres[at] * root[0] : 0))
}
