import type { CoreKernels } from './core'
import { kernels, scratchFloats } from './scratch'

type Listed = (matrix: number, stride: number, indices: number, count: number, vector: number, out: number) => void

/** The kernels in `assembly/selection.ts`, where each is described. An array is passed as its `byteOffset`. */
export interface SelectionKernels extends CoreKernels {
  listedProducts: Listed
  addListedColumns: Listed
  columnSums(matrix: number, stride: number, columns: number, weights: number, sums: number, squares: number): void
  addWeightedRows(matrix: number, rows: number, width: number, weights: number, work: number, out: number): void
}

export const selectionKernels = (): SelectionKernels => kernels<SelectionKernels>()

/** Works on lists of a matrix's columns. The matrix and every vector are in scratch memory, and 4 divides their rows. */
export class ColumnLists {
  private readonly kernels = selectionKernels()
  private readonly indices: Int32Array
  private readonly values: Float64Array

  constructor(
    private readonly matrix: Float64Array,
    private readonly stride: number
  ) {
    const room = (matrix.length / stride || 0) + 4
    const { buffer, byteOffset } = scratchFloats(room)
    this.indices = new Int32Array(buffer, byteOffset, room)
    this.values = scratchFloats(room)
  }

  /** Each column's product with the vector, at the start of an array that the next call overwrites. */
  products(columns: ArrayLike<number>, vector: Float64Array): Float64Array {
    const { matrix, stride, indices, values } = this
    indices.set(columns)
    this.kernels.listedProducts(
      matrix.byteOffset,
      stride,
      indices.byteOffset,
      columns.length,
      vector.byteOffset,
      values.byteOffset
    )
    return values
  }

  /** Adds the columns to `out`, each times the factor at its own index or, if `isPacked`, at its place in the list. */
  add(columns: ArrayLike<number>, factors: Float64Array, isPacked: boolean, out: Float64Array): void {
    const { matrix, stride, indices, values } = this
    const count = columns.length
    for (let at = 0; at < count; at++) {
      indices[at] = columns[at]
      values[at] = factors[isPacked ? at : columns[at]]
    }
    values[count] = values[count + 1] = values[count + 2] = 0
    this.kernels.addListedColumns(
      matrix.byteOffset,
      stride,
      indices.byteOffset,
      count,
      values.byteOffset,
      out.byteOffset
    )
  }
}
