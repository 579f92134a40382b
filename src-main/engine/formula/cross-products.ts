import { BLOCK_ROWS, coreKernels } from '../kernels/core'
import { scratchFloats } from '../kernels/scratch'
import type { RowBlocks } from './row-blocks'

/**
 * Accumulates X′WX over blocks of rows: quickly as the matrix itself (its upper triangle), or `precise`ly as its root,
 * by Householder reflections, which does not square the condition number and holds for any rank.
 */
export class CrossProducts {
  private readonly sums: Float64Array
  private readonly work: Float64Array
  private readonly roots: Float64Array

  constructor(
    private readonly blocks: RowBlocks,
    private readonly size: number,
    private readonly precise: boolean
  ) {
    this.sums = scratchFloats(blocks.width ** 2)
    this.work = scratchFloats(BLOCK_ROWS * blocks.width)
    this.roots = scratchFloats(BLOCK_ROWS)
  }

  /** `weights` is in scratch memory, and all are 1 when it is absent. */
  add(cells: Float64Array, count: number, weights?: Float64Array): void {
    const { width } = this.blocks
    const { scaleRows, addCrossProducts } = coreKernels()
    if (this.precise) for (let row = 0; row < count; row++) this.roots[row] = weights ? Math.sqrt(weights[row]) : 1
    const factors = this.precise ? this.roots : weights
    if (factors) scaleRows(cells.byteOffset, count, width, factors.byteOffset, this.work.byteOffset)
    if (this.precise) this.reflect(count)
    else
      addCrossProducts((factors ? this.work : cells).byteOffset, cells.byteOffset, count, width, this.sums.byteOffset)
  }

  /** Row-major, `size` × `size`. */
  matrix(): Float64Array {
    const { size, sums } = this
    const matrix = new Float64Array(size * size)
    for (let row = 0; row < size; row++) {
      const start = row * this.blocks.width
      matrix.set(sums.subarray(start + row, start + size), row * (size + 1))
    }
    return matrix
  }

  /** Folds the rows in `work` into the root, a column at a time. */
  private reflect(count: number): void {
    const { dotProduct, addMultiple } = coreKernels()
    const { sums: root, size } = this
    const address = (column: number): number => this.work.byteOffset + 8 * column * BLOCK_ROWS
    for (let pivot = 0; pivot < size; pivot++) {
      const at = pivot * this.blocks.width
      const below = dotProduct(address(pivot), address(pivot), count)
      if (below < 1e-280) continue
      const diagonal = root[at + pivot]
      const length = (diagonal > 0 ? -1 : 1) * Math.sqrt(diagonal * diagonal + below)
      const head = diagonal - length
      root[at + pivot] = length
      for (let column = pivot + 1; column < size; column++) {
        const factor = (head * root[at + column] + dotProduct(address(pivot), address(column), count)) / (length * head)
        root[at + column] += factor * head
        addMultiple(address(column), factor, address(pivot), count)
      }
    }
  }
}
