// Work on an upper triangular, row-major root R of `size` rows, with `stride` values between rows.
import { addMultiple, dotProduct } from './algebra'

function cellAt(root: usize, stride: i32, row: i32, column: i32): usize {
  return root + (<usize>row * stride + column) * 8
}

/** Solves R′·x = vector in place. */
export function substituteForward(root: usize, stride: i32, size: i32, vector: usize): void {
  for (let row = 0; row < size; row++) {
    const diagonal = cellAt(root, stride, row, row)
    const at = vector + <usize>row * 8
    const solved = load<f64>(at) / load<f64>(diagonal)
    store<f64>(at, solved)
    if (solved != 0) addMultiple(at + 8, -solved, diagonal + 8, size - row - 1)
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
    for (let above = 0; above < row; above++) {
      const source = cellAt(matrix, size, above, row)
      if (load<f64>(source) != 0) addMultiple(diagonal, -load<f64>(source), source, size - row)
      store<f64>(cellAt(matrix, size, row, above), 0)
    }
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
