import { coreKernels } from '../kernels/core'
import { passingCopy, scratchCopy, withScratch } from '../kernels/scratch'

/** A smaller dense corner is not worth copying to the kernels. */
const LEAST_CORNER = 12

/**
 * L·L′ = M for a sparse symmetric matrix whose pattern is fixed, in the order given, with derivatives.
 * The lower triangle is stored by columns, each with its diagonal first and its rows rising.
 */
export class SparseCholesky {
  /** Write M here, at `position(row, column)`; `factor` replaces it with L. */
  readonly values: Float64Array
  /** Add derivatives with respect to L here; `pullBack` turns them into derivatives with respect to M's entries. */
  readonly adjoint: Float64Array
  /** About how many multiplications one factorisation takes. */
  readonly cost: number
  private readonly starts: Int32Array
  private readonly rows: Int32Array
  /** Where a column's rows are consecutive, as fill-in makes them, a row is found at this plus its number; else −1. */
  private readonly origins: Int32Array
  /** The first of the last columns, which fill-in has made dense. */
  private readonly corner: number

  /** `below[column]` lists the rows under the diagonal that are not zero. `check` may refuse a cost as it mounts. */
  constructor(below: number[][], check?: (cost: number) => void) {
    const patterns = below.map((rows) => new Set(rows))
    const columns: Int32Array[] = []
    let cost = 0
    for (let column = 0; column < below.length; column++) {
      const rows = Int32Array.from(patterns[column].add(column)).sort()
      patterns[column].clear()
      // Eliminating a column fills in the first column below it with the rest of its pattern.
      for (let at = 2; at < rows.length; at++) patterns[rows[1]].add(rows[at])
      columns.push(rows)
      cost += rows.length ** 2 / 2
      check?.(cost)
    }
    this.cost = cost
    this.starts = new Int32Array(below.length + 1)
    columns.forEach((rows, column) => (this.starts[column + 1] = this.starts[column] + rows.length))
    this.rows = new Int32Array(this.starts[below.length])
    columns.forEach((rows, column) => this.rows.set(rows, this.starts[column]))
    this.origins = Int32Array.from(columns, (rows, column) =>
      rows[rows.length - 1] - column === rows.length - 1 ? this.starts[column] - column : -1
    )
    const corner = columns.findLastIndex((rows, column) => column + rows.length < columns.length) + 1
    this.corner = columns.length - corner < LEAST_CORNER ? columns.length : corner
    this.values = new Float64Array(this.rows.length)
    this.adjoint = new Float64Array(this.rows.length)
  }

  position(row: number, column: number): number {
    if (this.origins[column] >= 0) return this.origins[column] + row
    let [low, high] = [this.starts[column], this.starts[column + 1] - 1]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.rows[middle] < row) low = middle + 1
      else high = middle
    }
    return low
  }

  /** Returns log |L|, or NaN unless M is positive definite. Clears the adjoint. */
  factor(shift = 0): number {
    const { starts, values, corner } = this
    let logarithm = 0
    let product = 1
    for (let column = 0; column + 1 < starts.length; column++) {
      const first = starts[column]
      const end = starts[column + 1]
      if (column === corner) this.factorCorner(shift)
      else if (column < corner) values[first] = Math.sqrt(values[first] + shift)
      const pivot = values[first]
      product *= pivot
      if (product > 1e100 || product < 1e-100) {
        logarithm += Math.log(product)
        product = 1
      }
      if (column >= corner) continue
      for (let at = first + 1; at < end; at++) values[at] /= pivot
      this.eliminate(first + 1, end)
    }
    this.adjoint.fill(0)
    logarithm += Math.log(product)
    return Number.isFinite(logarithm) ? logarithm : NaN
  }

  /** Runs `factor` backwards (Smith 1995), after adding `logWeight` times the derivative of log |L|. */
  pullBack(logWeight: number): void {
    const { starts, values, adjoint } = this
    if (this.corner < starts.length - 1) this.pullBackCorner(logWeight)
    for (let column = this.corner - 1; column >= 0; column--) {
      const first = starts[column]
      const end = starts[column + 1]
      this.pullBackElimination(first + 1, end)
      const inverse = 1 / values[first]
      let diagonal = adjoint[first] + logWeight * inverse
      for (let at = first + 1; at < end; at++) diagonal -= values[at] * (adjoint[at] *= inverse)
      adjoint[first] = 0.5 * diagonal * inverse
    }
  }

  /** adjoint += weight × left · right′, within the pattern. */
  addOuter(weight: number, left: Float64Array, right: Float64Array): void {
    const { starts, rows, adjoint } = this
    for (let column = 0; column < right.length; column++) {
      const factor = weight * right[column]
      for (let at = starts[column]; at < starts[column + 1]; at++) adjoint[at] += factor * left[rows[at]]
    }
  }

  /** Solves L·x = b in place. */
  forward(vector: Float64Array): Float64Array {
    const { starts, rows, values } = this
    for (let column = 0; column < vector.length; column++) {
      if (vector[column] === 0) continue
      const solved = (vector[column] /= values[starts[column]])
      for (let at = starts[column] + 1; at < starts[column + 1]; at++) vector[rows[at]] -= values[at] * solved
    }
    return vector
  }

  /** Solves L′·x = b in place. */
  backward(vector: Float64Array): Float64Array {
    const { starts, rows, values } = this
    for (let column = vector.length - 1; column >= 0; column--) {
      let sum = vector[column]
      for (let at = starts[column] + 1; at < starts[column + 1]; at++) sum -= values[at] * vector[rows[at]]
      vector[column] = sum / values[starts[column]]
    }
    return vector
  }

  private factorCorner(shift: number): void {
    const { starts, corner, values } = this
    const packed = passingCopy(values.subarray(starts[corner]))
    coreKernels().factorPacked(packed.byteOffset, starts.length - 1 - corner, shift)
    values.set(packed, starts[corner])
  }

  private pullBackCorner(logWeight: number): void {
    const { starts, corner } = this
    withScratch(() => {
      const [values, adjoint] = [this.values, this.adjoint].map((whole) => scratchCopy(whole.subarray(starts[corner])))
      coreKernels().pullBackPacked(values.byteOffset, adjoint.byteOffset, starts.length - 1 - corner, logWeight)
      this.adjoint.set(adjoint, starts[corner])
    })
  }

  /** Takes the products of the entries from `first` to `end`, which lie under one diagonal, off the later columns. */
  private eliminate(first: number, end: number): void {
    const { starts, origins, rows, values } = this
    for (let at = first; at < end; at++) {
      const entry = values[at]
      const origin = origins[rows[at]]
      for (let other = at, target = starts[rows[at]]; other < end; other++) {
        if (origin >= 0) target = (origin + rows[other]) | 0
        else while (rows[target] !== rows[other]) target++
        values[target] -= entry * values[other]
      }
    }
  }

  private pullBackElimination(first: number, end: number): void {
    const { starts, origins, rows, values, adjoint } = this
    for (let at = first; at < end; at++) {
      const entry = values[at]
      const origin = origins[rows[at]]
      let pull = 0
      for (let other = at, target = starts[rows[at]]; other < end; other++) {
        if (origin >= 0) target = (origin + rows[other]) | 0
        else while (rows[target] !== rows[other]) target++
        const slope = adjoint[target]
        pull += slope * values[other]
        adjoint[other] -= slope * entry
      }
      adjoint[at] -= pull
    }
  }
}
