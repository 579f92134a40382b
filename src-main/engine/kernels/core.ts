import { kernels, type Address } from './scratch'

export { BLOCK_ROWS } from './assembly/block-size'

type Product = (block: Address, rows: number, columns: number, vector: Address, out: Address) => void
type Loss = (
  eta: Address,
  response: Address,
  weights: Address,
  length: number,
  score: Address,
  curvature: Address,
  work: Address,
  ...extras: number[]
) => number

/** The kernels in `assembly/algebra.ts`, `elementary.ts`, `losses.ts` and `triangular.ts`, where each is described. */
export interface CoreKernels {
  addCrossProducts(left: Address, right: Address, rows: number, columns: number, out: Address): void
  addProducts: Product
  addTransposedProducts: Product
  scaleRows: Product
  addRowsByPlace(block: Address, rows: number, columns: number, weights: Address, places: Address, out: Address): void
  standardise(values: Address, length: number, centre: number, factor: number): void
  spreadColumn(values: Address, length: number, centre: number, factor: number, columns: number, out: Address): void
  dotProduct(first: Address, second: Address, length: number): number
  addMultiple(target: Address, factor: number, source: Address, length: number): void
  factorInPlace(matrix: Address, size: number): number
  invertRoot(root: Address, size: number, scale: number, out: Address): void
  multiplyByTranspose(matrix: Address, size: number, out: Address): void
  factorPacked(values: Address, size: number, shift: number): void
  pullBackPacked(values: Address, adjoint: Address, size: number, logWeight: number): void
  exponentials(source: Address, length: number, out: Address): void
  logarithms(source: Address, length: number, out: Address): void
  logisticLoss: Loss
  poissonLoss: Loss
  gammaLoss: Loss
  negativeBinomialLoss: Loss
  studentLoss: Loss
}

export const coreKernels = (): CoreKernels => kernels<CoreKernels>()

/** The matrix kernels work on four columns at a time. */
export const paddedColumns = (columns: number): number => 4 * Math.ceil(columns / 4)
