// Square matrices as flat, row-major arrays, for the work inside loops. A "root" is upper triangular with R′R = A.
import { coreKernels } from '../kernels/core'
import { passingCopy, scratchFloats, withScratch } from '../kernels/scratch'

export const sideOf = (matrix: Float64Array): number => Math.round(Math.sqrt(matrix.length))

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let sum = 0
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index]
  return sum
}

/** The Euclidean length. `Math.hypot` is slow, so it is kept for squares that overflow or vanish. */
export function lengthOf(vector: Float64Array): number {
  const squares = dot(vector, vector)
  return squares > 1e-280 && squares < Infinity ? Math.sqrt(squares) : Math.hypot(...vector)
}

/** target += factor × source */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let index = 0; index < source.length; index++) target[index] += factor * source[index]
}

export function diagonalMatrix(entries: ArrayLike<number>): Float64Array {
  const matrix = new Float64Array(entries.length ** 2)
  for (let index = 0; index < entries.length; index++) matrix[index * (entries.length + 1)] = entries[index]
  return matrix
}

export const identityMatrix = (size: number): Float64Array => diagonalMatrix(new Float64Array(size).fill(1))

export function diagonalOf(matrix: Float64Array): Float64Array {
  const size = sideOf(matrix)
  return Float64Array.from({ length: size }, (_, index) => matrix[index * (size + 1)])
}

export function transpose(matrix: Float64Array): Float64Array {
  const [size, turned] = [sideOf(matrix), new Float64Array(matrix.length)]
  for (let row = 0; row < size; row++)
    for (let column = 0; column < size; column++) turned[column * size + row] = matrix[row * size + column]
  return turned
}

/** The rows and columns at `indices`. */
export function submatrix(
  matrix: Float64Array,
  indices: readonly number[],
  part: Float64Array = new Float64Array(indices.length ** 2)
): Float64Array {
  const size = sideOf(matrix)
  for (let row = 0, at = 0; row < indices.length; row++)
    for (let column = 0; column < indices.length; column++) part[at++] = matrix[indices[row] * size + indices[column]]
  return part
}

/** The reverse of `submatrix`: writes `part` into the rows and columns at `indices`. */
export function placeSubmatrix(matrix: Float64Array, indices: readonly number[], part: Float64Array): Float64Array {
  const size = sideOf(matrix)
  const count = indices.length
  const isRun = indices.every((index, at) => index === indices[0] + at)
  for (let row = 0; row < count; row++) {
    const first = indices[row] * size
    if (isRun) matrix.set(part.subarray(row * count, (row + 1) * count), first + indices[0])
    else for (let column = 0; column < count; column++) matrix[first + indices[column]] = part[row * count + column]
  }
  return matrix
}

export function multiplyVector(
  matrix: Float64Array,
  vector: Float64Array,
  out: Float64Array = new Float64Array(vector.length)
): Float64Array {
  const size = vector.length
  for (let row = 0; row < size; row++) {
    let sum = 0
    for (let column = 0; column < size; column++) sum += matrix[row * size + column] * vector[column]
    out[row] = sum
  }
  return out
}

export function multiplyMatrices(left: Float64Array, right: Float64Array): Float64Array {
  const [size, product] = [sideOf(left), new Float64Array(left.length)]
  for (let row = 0; row < size; row++) {
    for (let inner = 0; inner < size; inner++) {
      const factor = left[row * size + inner]
      if (factor === 0) continue
      for (let column = 0; column < size; column++)
        product[row * size + column] += factor * right[inner * size + column]
    }
  }
  return product
}

/** A·M·A′: the covariance of A·x when x has covariance M. */
export function congruence(map: Float64Array, middle: Float64Array): Float64Array {
  return multiplyMatrices(map, transpose(multiplyMatrices(map, middle)))
}

export function quadraticForm(matrix: Float64Array, vector: Float64Array): number {
  return dot(vector, multiplyVector(matrix, vector))
}

/** The root of a symmetric matrix, of which only the upper triangle is read; undefined unless positive definite. */
export function cholesky(
  matrix: Float64Array,
  root: Float64Array = new Float64Array(matrix.length)
): Float64Array | undefined {
  const work = passingCopy(matrix)
  if (!coreKernels().factorInPlace(work.byteOffset, sideOf(matrix))) return undefined
  root.set(work)
  return root
}

/** Solves R·x = b in place, using as much of the root's top left corner as the vector is long. */
export function solveUpper(root: Float64Array, vector: Float64Array): Float64Array {
  const size = sideOf(root)
  for (let row = vector.length - 1; row >= 0; row--) {
    let sum = vector[row]
    for (let column = row + 1; column < vector.length; column++) sum -= root[row * size + column] * vector[column]
    vector[row] = sum / root[row * (size + 1)]
  }
  return vector
}

/** Solves R′·x = b in place. */
export function solveLower(root: Float64Array, vector: Float64Array): Float64Array {
  const size = sideOf(root)
  for (let row = 0; row < vector.length; row++) {
    const solved = (vector[row] /= root[row * (size + 1)])
    if (solved === 0) continue
    for (let column = row + 1; column < vector.length; column++) vector[column] -= root[row * size + column] * solved
  }
  return vector
}

/** Solves R′R·x = b in place. */
export const solveWithRoot = (root: Float64Array, vector: Float64Array): Float64Array =>
  solveUpper(root, solveLower(root, vector))

/** `scale` × R⁻¹ */
export function invertUpper(root: Float64Array, scale = 1): Float64Array {
  return withScratch(() => {
    const inverse = scratchFloats(root.length)
    coreKernels().invertRoot(passingCopy(root).byteOffset, sideOf(root), scale, inverse.byteOffset)
    return inverse.slice()
  })
}

/** A·A′ */
export function outerSquare(matrix: Float64Array): Float64Array {
  return withScratch(() => {
    const square = scratchFloats(matrix.length)
    coreKernels().multiplyByTranspose(passingCopy(matrix).byteOffset, sideOf(matrix), square.byteOffset)
    return square.slice()
  })
}

/** (R′R)⁻¹ */
export const invertWithRoot = (root: Float64Array): Float64Array => outerSquare(invertUpper(root))

/** The inverse of a symmetric matrix; undefined unless positive definite. */
export function invertSymmetric(matrix: Float64Array): Float64Array | undefined {
  const root = cholesky(matrix)
  return root && invertWithRoot(root)
}

/** log |R′R| */
export function logDeterminant(root: Float64Array): number {
  let sum = 0
  for (let at = 0, step = sideOf(root) + 1; at < root.length; at += step) sum += Math.log(Math.abs(root[at]))
  return 2 * sum
}
