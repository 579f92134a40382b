// A category with many levels fills a design with zeros, so only the other cells are held, column after column.
import { columnRuns } from '../../formula/design'
import { scratchFloats } from '../../kernels/scratch'
import type { Glm } from '../../models/regression/glm'
import type { ColumnMoments } from './surface'

/** With fewer columns than this for each cell that a row fills, the dense kernels are quicker. */
const LEAST_SPARSITY = 16

export const isSparse = ({ columns }: Glm): boolean => columns.length > LEAST_SPARSITY * columnRuns(columns).length

/** The scaled columns, in scratch memory. `products` and `add` are those of `ColumnLists`. */
export class SparseColumns {
  private readonly starts: Int32Array
  private readonly rows: Int32Array
  private readonly cells: Float64Array
  private readonly results: Float64Array
  /** All zeros between calls. */
  private readonly spread: Float64Array

  constructor({ rows, columns, scaling }: Glm) {
    const runs = columnRuns(columns)
    const eachCell = (visit: (column: number, row: number, value: number) => void): void => {
      for (const { first, values, codes, columnOf } of runs)
        for (let row = 0; row < rows; row++) {
          const column = codes ? columnOf!.get(codes[row]) : first
          if (column !== undefined) visit(column, row, values ? values[row] : 1)
        }
    }
    const starts = (this.starts = new Int32Array(columns.length + 1))
    eachCell((column) => starts[column + 1]++)
    for (let column = 0; column < columns.length; column++) starts[column + 1] += starts[column]
    const count = starts[columns.length]
    const { buffer, byteOffset } = scratchFloats(Math.ceil(count / 2))
    this.rows = new Int32Array(buffer, byteOffset, count)
    ;[this.cells, this.results, this.spread] = [count, columns.length, rows].map(scratchFloats)
    const next = starts.slice()
    // A column with codes is never centred, so its zeros stay zeros.
    eachCell((column, row, value) => {
      this.rows[next[column]] = row
      this.cells[next[column]++] = (value - scaling.centres[column]) * scaling.factors[column]
    })
  }

  products(columns: ArrayLike<number>, vector: Float64Array): Float64Array {
    for (let at = 0; at < columns.length; at++) this.results[at] = this.product(columns[at], vector)
    return this.results
  }

  add(columns: ArrayLike<number>, factors: Float64Array, isPacked: boolean, out: Float64Array): void {
    const { starts, rows, cells } = this
    for (let at = 0; at < columns.length; at++) {
      const column = columns[at]
      const factor = factors[isPacked ? at : column]
      for (let cell = starts[column], end = starts[column + 1]; cell < end; cell++)
        out[rows[cell]] += factor * cells[cell]
    }
  }

  /** Writes the column's weighted product with each of the others, and returns that with itself. */
  weightedProducts(column: number, others: readonly number[], weights: Float64Array, out: Float64Array): number {
    const { rows, cells, spread } = this
    const [start, end] = [this.starts[column], this.starts[column + 1]]
    for (let cell = start; cell < end; cell++) spread[rows[cell]] = weights[rows[cell]] * cells[cell]
    for (let at = 0; at < others.length; at++) out[at] = this.product(others[at], spread)
    const own = this.product(column, spread)
    for (let cell = start; cell < end; cell++) spread[rows[cell]] = 0
    return own
  }

  moments(weights: Float64Array): ColumnMoments {
    const total = this.product(0, weights)
    const means = this.results.map((_, column) => this.product(column, weights) / total)
    return { means, squares: means.map((_, column) => this.weightedProducts(column, [], weights, means) / total) }
  }

  private product(column: number, vector: Float64Array): number {
    const { starts, rows, cells } = this
    let total = 0
    for (let cell = starts[column], end = starts[column + 1]; cell < end; cell++)
      total += cells[cell] * vector[rows[cell]]
    return total
  }
}
