// Work on an upper triangular, row-major root R of `size` rows, with `stride` values between rows.
import { addMultiple, dotProduct } from './algebra'
import { addProduct } from './vectors'

function cellAt(root: usize, stride: i32, row: i32, column: i32): usize {
  return root + (<usize>row * stride + column) * 8
}

/** target −= each of four rows, `gap` bytes apart, times its factor. The factors are `step` bytes apart. */
function subtractFourRows(target: usize, first: usize, gap: usize, length: i32, factors: usize, step: usize): void {
  const factor0 = v128.load64_splat(factors)
  const factor1 = v128.load64_splat(factors + step)
  const factor2 = v128.load64_splat(factors + 2 * step)
  const factor3 = v128.load64_splat(factors + 3 * step)
  // A negative zero only forgoes the short cut.
  if (!v128.any_true(v128.or(v128.or(factor0, factor1), v128.or(factor2, factor3)))) return
  const end = target + <usize>length * 8
  for (let third = first + 2 * gap; target < end; target += 16, first += 16, third += 16) {
    const near = addProduct(f64x2.mul(factor0, v128.load(first)), factor1, v128.load(first + gap))
    const far = addProduct(f64x2.mul(factor2, v128.load(third)), factor3, v128.load(third + gap))
    v128.store(target, f64x2.sub(v128.load(target), f64x2.add(near, far)))
  }
}

/** Solves R′·x = vector in place, four rows at a time once four divides what is left. */
export function substituteForward(root: usize, stride: i32, size: i32, vector: usize): void {
  for (let first = 0, end = size & 3; first < size; first = end, end += 4) {
    const isFour = end - first == 4
    for (let row = first; row < end; row++) {
      const diagonal = cellAt(root, stride, row, row)
      const at = vector + <usize>row * 8
      const solved = load<f64>(at) / load<f64>(diagonal)
      store<f64>(at, solved)
      if (solved != 0) addMultiple(at + 8, -solved, diagonal + 8, (isFour ? end : size) - row - 1)
    }
    const rest = vector + <usize>end * 8
    if (isFour) subtractFourRows(rest, cellAt(root, stride, first, end), <usize>stride * 8, size - end, rest - 32, 8)
  }
}

/** Solves R·x = vector in place. */
export function substituteBackward(root: usize, stride: i32, size: i32, vector: usize): void {
  for (let row = size - 1; row >= 0; row--) {
    const diagonal = cellAt(root, stride, row, row)
    const at = vector + <usize>row * 8
    store<f64>(at, (load<f64>(at) - dotProduct(diagonal + 8, at + 8, size - row - 1)) / load<f64>(diagonal))
  }
}

/** Replaces a symmetric matrix by its root, reading only the upper triangle. False unless it is positive definite. */
export function factorInPlace(matrix: usize, size: i32): bool {
  for (let row = 0; row < size; row++) {
    const diagonal = cellAt(matrix, size, row, row)
    // A row of odd length spills into the next one's lower triangle, which is cleared in its turn.
    let above = 0
    for (const gap = <usize>size * 8; above + 4 <= row; above += 4) {
      const source = cellAt(matrix, size, above, row)
      subtractFourRows(diagonal, source, gap, size - row, source, gap)
    }
    for (; above < row; above++) {
      const source = cellAt(matrix, size, above, row)
      addMultiple(diagonal, -load<f64>(source), source, size - row)
    }
    for (let at = cellAt(matrix, size, row, 0); at < diagonal; at += 8) store<f64>(at, 0)
    if (!(load<f64>(diagonal) > 0 && load<f64>(diagonal) < Infinity)) return false
    const pivot = sqrt(load<f64>(diagonal))
    for (let at = diagonal, end = cellAt(matrix, size, row, size); at < end; at += 8)
      store<f64>(at, load<f64>(at) / pivot)
  }
  return true
}

/** Writes `scale` × R⁻¹ over the zeros in `out`. */
export function invertRoot(root: usize, size: i32, scale: f64, out: usize): void {
  for (let row = 0; row < size; row++) {
    store<f64>(cellAt(out, size, row, row), scale)
    substituteForward(root, size, size, cellAt(out, size, row, 0))
  }
}

/** out = A·A′, for any square A. The zeros that begin a row cost nothing, so a triangle takes a third of the time. */
export function multiplyByTranspose(matrix: usize, size: i32, out: usize): void {
  for (let row = 0; row < size; row++) {
    let first = 0
    while (first < size && load<f64>(cellAt(matrix, size, row, first)) == 0) first++
    for (let other = 0; other <= row; other++) {
      const sum = dotProduct(cellAt(matrix, size, row, first), cellAt(matrix, size, other, first), size - first)
      store<f64>(cellAt(out, size, row, other), sum)
      store<f64>(cellAt(out, size, other, row), sum)
    }
  }
}

/** Writes the part of a further column that lies above the diagonal. */
export function appendToRoot(root: usize, stride: i32, size: i32, above: usize): void {
  for (let row = 0; row < size; row++) store<f64>(cellAt(root, stride, row, size), load<f64>(above + <usize>row * 8))
}

/** Makes R the root of R′R without one row and column, by Givens rotations. Needs a spare column after the last. */
export function deleteFromRoot(root: usize, stride: i32, size: i32, doomed: i32): void {
  for (let row = 0; row < size; row++) {
    const end = cellAt(root, stride, row, size - 1)
    for (let at = cellAt(root, stride, row, max(doomed, row - 1)); at < end; at += 16) v128.store(at, v128.load(at, 8))
  }
  for (let row = doomed; row < size - 1; row++) {
    const upper = cellAt(root, stride, row, row)
    const lower = cellAt(root, stride, row + 1, row)
    const length = sqrt(load<f64>(upper) * load<f64>(upper) + load<f64>(lower) * load<f64>(lower))
    const cosine = f64x2.splat(load<f64>(upper) / length)
    const sine = f64x2.splat(load<f64>(lower) / length)
    for (let at: usize = 0, end = <usize>(size - 1 - row) * 8; at < end; at += 16) {
      const above = v128.load(upper + at)
      const below = v128.load(lower + at)
      v128.store(upper + at, f64x2.add(f64x2.mul(cosine, above), f64x2.mul(sine, below)))
      v128.store(lower + at, f64x2.sub(f64x2.mul(cosine, below), f64x2.mul(sine, above)))
    }
  }
}

// A packed triangle holds the lower one by columns, each from its diagonal down.

/** Replaces a packed M by L, with L·L′ = M + shift·I. Gives NaN from the first pivot that is not positive. */
export function factorPacked(values: usize, size: i32, shift: f64): void {
  for (let length = size; length > 0; length--) {
    const end = values + <usize>length * 8
    const pivot = sqrt(load<f64>(values) + shift)
    store<f64>(values, pivot)
    for (let at = values + 8; at < end; at += 8) store<f64>(at, load<f64>(at) / pivot)
    for (let at = values + 8, target = end, rest = length - 1; rest > 0; at += 8, target += <usize>rest * 8, rest--)
      addMultiple(target, -load<f64>(at), at, rest)
    values = end
  }
}

/** `SparseCholesky.pullBack`, for a packed L and its adjoint. */
export function pullBackPacked(values: usize, adjoint: usize, size: i32, logWeight: f64): void {
  for (let length = 1, end = <usize>size * (size + 1) * 4; length <= size; length++) {
    const first = end - <usize>length * 8
    for (let at = first + 8, target = end, rest = length - 1; rest > 0; at += 8, target += <usize>rest * 8, rest--) {
      addMultiple(adjoint + at, -load<f64>(values + at), adjoint + target, rest)
      store<f64>(adjoint + at, load<f64>(adjoint + at) - dotProduct(adjoint + target, values + at, rest))
    }
    const inverse = 1 / load<f64>(values + first)
    for (let at = adjoint + first + 8; at < adjoint + end; at += 8) store<f64>(at, load<f64>(at) * inverse)
    const pull = load<f64>(adjoint + first) - dotProduct(values + first + 8, adjoint + first + 8, length - 1)
    store<f64>(adjoint + first, 0.5 * (pull + logWeight * inverse) * inverse)
    end = first
  }
}
