// What the root of a design's cross products says about its conditioning and its redundant columns.
import { cholesky, dot, invertUpper, lengthOf, sideOf, solveUpper, submatrix } from '../numeric/matrix'
import { range } from '../numeric/statistics'
import type { Scaling } from './row-blocks'

/** Cells typed to 15 digits, as spreadsheets save them, and then summed with rounding, agree to about this. */
const ROUNDING = 2e-13

/** A bound on the length of each row of R⁻¹, from R with its entries' signs made least favourable (Higham 1987). */
function inverseRowBounds(root: Float64Array): Float64Array {
  const size = sideOf(root)
  const bounds = new Float64Array(size)
  for (let row = size - 1; row >= 0; row--) {
    let sum = 1
    for (let column = row + 1; column < size; column++) sum += Math.abs(root[row * size + column]) * bounds[column]
    bounds[row] = sum / root[row * (size + 1)]
  }
  return bounds
}

/** Whether no column's variance inflation exceeds the limit: about that many ulps would be lost. */
function isWellConditioned(products: Float64Array, root: Float64Array, limit: number): boolean {
  const size = sideOf(root)
  if (inverseRowBounds(root).every((bound, index) => products[index * (size + 1)] * bound * bound < limit)) return true
  const inverse = invertUpper(root)
  for (let index = 0; index < size; index++) {
    const row = inverse.subarray(index * (size + 1), (index + 1) * size)
    if (!(products[index * (size + 1)] * dot(row, row) < limit)) return false
  }
  return true
}

export function wellConditionedRoot(products: Float64Array, limit: number): Float64Array | undefined {
  const root = cholesky(products)
  return root && isWellConditioned(products, root, limit) ? root : undefined
}

/** Removes a column by moving the later ones left, and restores the triangle with Givens rotations. */
function deleteColumn(root: Float64Array, doomed: number, live: number): void {
  const size = sideOf(root)
  for (let row = 0; row < live; row++) root.copyWithin(row * size + doomed, row * size + doomed + 1, row * size + live)
  for (let row = doomed; row < live - 1; row++) {
    const [upper, lower] = [row * size, (row + 1) * size]
    const length = Math.hypot(root[upper + row], root[lower + row])
    if (length === 0) continue
    const [cosine, sine] = [root[upper + row] / length, root[lower + row] / length]
    for (let column = row; column < live - 1; column++) {
      const above = root[upper + column]
      root[upper + column] = cosine * above + sine * root[lower + column]
      root[lower + column] = cosine * root[lower + column] - sine * above
    }
    root[lower + row] = 0
  }
}

/**
 * Drops each of the first `candidates` columns that earlier ones reproduce to rounding error. That error is relative
 * to the cells as they were given, before centring, and to the size of the combination that reproduces them.
 */
export function dropRedundant(
  full: Float64Array,
  candidates: number,
  { centres, factors }: Scaling
): { kept: number[]; root: Float64Array } {
  const [size, root] = [sideOf(full), full.slice()]
  const columnOf = (column: number, length: number): Float64Array =>
    Float64Array.from({ length }, (_, row) => root[row * size + column])
  const sizes = range(candidates).map(
    (column) => lengthOf(columnOf(column, column + 1)) + Math.abs(centres[column] * factors[column] * root[0])
  )
  const kept: number[] = []
  let live = size
  for (let column = 0; column < candidates; column++) {
    const at = kept.length
    const combination = solveUpper(root, columnOf(at, at))
    const scale = kept.reduce(
      (total, earlier, index) => total + Math.abs(combination[index]) * sizes[earlier],
      sizes[column]
    )
    if (Math.abs(root[at * (size + 1)]) > ROUNDING * scale) kept.push(column)
    else deleteColumn(root, at, live--)
  }
  return { kept, root: submatrix(root, range(live)) }
}
