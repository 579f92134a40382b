// Linear algebra on vectors, and on column-major blocks whose columns are BLOCK_ROWS apart. Arrays are byte offsets.
// A block's rows are rounded up to 2 and its columns to 4, so callers pad with zeros.
import { BLOCK_ROWS } from './block-size'
import { addProduct, total } from './vectors'

/** A constant, so that it folds into the loads: computing each address costs Node 20 a third of these loops' time. */
const GAP = BLOCK_ROWS * 8

function accumulate(at: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  store<f64>(at, load<f64>(at) + total(first))
  store<f64>(at, load<f64>(at, 8) + total(second), 8)
  store<f64>(at, load<f64>(at, 16) + total(third), 16)
  store<f64>(at, load<f64>(at, 24) + total(fourth), 24)
}

/** out += left′ · right on and above the diagonal, in tiles of 2 × 4. `out` is row-major, `columns` square. */
export function addCrossProducts(left: usize, right: usize, rows: i32, columns: i32, out: usize): void {
  // The four columns stay in the nearest cache while the pairs stream past them.
  for (let column = 0; column < columns; column += 4) {
    for (let row = 0; row < column + 4; row += 2) {
      let upper0 = f64x2.splat(0)
      let upper1 = upper0,
        upper2 = upper0,
        upper3 = upper0,
        lower0 = upper0,
        lower1 = upper0,
        lower2 = upper0,
        lower3 = upper0
      let pair = left + <usize>row * GAP
      let four = right + <usize>column * GAP
      for (const end = pair + <usize>rows * 8; pair < end; pair += 16, four += 16) {
        const above = v128.load(pair)
        const below = v128.load(pair, GAP)
        let other = v128.load(four)
        upper0 = addProduct(upper0, above, other)
        lower0 = addProduct(lower0, below, other)
        other = v128.load(four, GAP)
        upper1 = addProduct(upper1, above, other)
        lower1 = addProduct(lower1, below, other)
        other = v128.load(four, 2 * GAP)
        upper2 = addProduct(upper2, above, other)
        lower2 = addProduct(lower2, below, other)
        other = v128.load(four, 3 * GAP)
        upper3 = addProduct(upper3, above, other)
        lower3 = addProduct(lower3, below, other)
      }
      const target = out + <usize>(row * columns + column) * 8
      accumulate(target, upper0, upper1, upper2, upper3)
      accumulate(target + <usize>columns * 8, lower0, lower1, lower2, lower3)
    }
  }
}

/** out += block · vector */
export function addProducts(block: usize, rows: i32, columns: i32, vector: usize, out: usize): void {
  for (let column = 0; column < columns; column += 4) {
    const factors = vector + <usize>column * 8
    const factor0 = v128.load64_splat(factors)
    const factor1 = v128.load64_splat(factors, 8)
    const factor2 = v128.load64_splat(factors, 16)
    const factor3 = v128.load64_splat(factors, 24)
    let four = block + <usize>column * GAP
    for (let target = out, end = out + <usize>rows * 8; target < end; target += 16, four += 16) {
      const near = addProduct(f64x2.mul(factor0, v128.load(four)), factor1, v128.load(four, GAP))
      const far = addProduct(f64x2.mul(factor2, v128.load(four, 2 * GAP)), factor3, v128.load(four, 3 * GAP))
      v128.store(target, f64x2.add(v128.load(target), f64x2.add(near, far)))
    }
  }
}

/** out += block′ · vector */
export function addTransposedProducts(block: usize, rows: i32, columns: i32, vector: usize, out: usize): void {
  for (let column = 0; column < columns; column += 4) {
    let sum0 = f64x2.splat(0)
    let sum1 = sum0,
      sum2 = sum0,
      sum3 = sum0
    let four = block + <usize>column * GAP
    for (let at = vector, end = vector + <usize>rows * 8; at < end; at += 16, four += 16) {
      const factor = v128.load(at)
      sum0 = addProduct(sum0, factor, v128.load(four))
      sum1 = addProduct(sum1, factor, v128.load(four, GAP))
      sum2 = addProduct(sum2, factor, v128.load(four, 2 * GAP))
      sum3 = addProduct(sum3, factor, v128.load(four, 3 * GAP))
    }
    accumulate(out + <usize>column * 8, sum0, sum1, sum2, sum3)
  }
}

/** Each row of `out` is that of `block` times its factor. */
export function scaleRows(block: usize, rows: i32, columns: i32, factors: usize, out: usize): void {
  for (let column = 0; column < columns; column += 4) {
    let four = block + <usize>column * GAP
    let target = out + <usize>column * GAP
    for (let at = factors, end = factors + <usize>rows * 8; at < end; at += 16, four += 16, target += 16) {
      const factor = v128.load(at)
      v128.store(target, f64x2.mul(factor, v128.load(four)))
      v128.store(target, f64x2.mul(factor, v128.load(four, GAP)), GAP)
      v128.store(target, f64x2.mul(factor, v128.load(four, 2 * GAP)), 2 * GAP)
      v128.store(target, f64x2.mul(factor, v128.load(four, 3 * GAP)), 3 * GAP)
    }
  }
}

function standardiseInto(values: usize, length: i32, centre: f64, factor: f64, out: usize): void {
  const centres = f64x2.splat(centre)
  const factors = f64x2.splat(factor)
  for (const end = values + <usize>length * 8; values < end; values += 16, out += 16) {
    v128.store(out, f64x2.mul(f64x2.sub(v128.load(values), centres), factors))
  }
}

/** values = (values − centre) × factor */
export function standardise(values: usize, length: i32, centre: f64, factor: f64): void {
  standardiseInto(values, length, centre, factor, values)
}

/** Standardises the values into one column of successive blocks of `columns` columns, and zeroes any padding row. */
export function spreadColumn(values: usize, length: i32, centre: f64, factor: f64, columns: i32, out: usize): void {
  for (; length > 0; length -= BLOCK_ROWS, values += GAP, out += <usize>columns * GAP) {
    const rows = min(length, BLOCK_ROWS)
    standardiseInto(values, rows, centre, factor, out)
    if (rows & 1) store<f64>(out + <usize>rows * 8, 0)
  }
}

/** Of any length. */
export function dotProduct(first: usize, second: usize, length: i32): f64 {
  let sum0 = f64x2.splat(0)
  let sum1 = sum0,
    sum2 = sum0,
    sum3 = sum0
  let at: usize = 0
  for (const end = <usize>(length & ~7) * 8; at < end; at += 64) {
    sum0 = addProduct(sum0, v128.load(first + at), v128.load(second + at))
    sum1 = addProduct(sum1, v128.load(first + at, 16), v128.load(second + at, 16))
    sum2 = addProduct(sum2, v128.load(first + at, 32), v128.load(second + at, 32))
    sum3 = addProduct(sum3, v128.load(first + at, 48), v128.load(second + at, 48))
  }
  let sum = total(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)))
  for (const end = <usize>length * 8; at < end; at += 8) sum += load<f64>(first + at) * load<f64>(second + at)
  return sum
}

/** target += factor × source, of any length. */
export function addMultiple(target: usize, factor: f64, source: usize, length: i32): void {
  const factors = f64x2.splat(factor)
  const end = target + <usize>length * 8
  for (const last = target + <usize>(length & ~3) * 8; target < last; target += 32, source += 32) {
    v128.store(target, addProduct(v128.load(target), factors, v128.load(source)))
    v128.store(target, addProduct(v128.load(target, 16), factors, v128.load(source, 16)), 16)
  }
  for (; target < end; target += 8, source += 8) store<f64>(target, load<f64>(target) + factor * load<f64>(source))
}

/** Adds each row of the block, times its weight, to the row of `out` that its 32-bit place names. `out` is row-major. */
export function addRowsByPlace(block: usize, rows: i32, columns: i32, weights: usize, places: usize, out: usize): void {
  for (let row = 0; row < rows; row++) {
    const weight = v128.load64_splat(weights + <usize>row * 8)
    let cell = block + <usize>row * 8
    let target = out + <usize>(load<i32>(places + <usize>row * 4) * columns) * 8
    for (const end = target + <usize>columns * 8; target < end; target += 16, cell += 2 * GAP) {
      const pair = v128.load64_lane(cell, v128.load64_zero(cell), 1, GAP)
      v128.store(target, addProduct(v128.load(target), weight, pair))
    }
  }
}
