// Rough products in 16-bit integers, to rule out most columns of a wide design at a quarter of the memory traffic.

/** out = round(factor × source), as 16-bit integers. The length is rounded up to 2. */
export function quantise(source: usize, length: i32, factor: f64, out: usize): void {
  const factors = f64x2.splat(factor)
  // Adding this rounds to a whole number, and leaves it in the lowest bits.
  const rounder = f64x2.splat(6755399441055744)
  for (let index: usize = 0; index < <usize>length; index += 2) {
    const rounded = f64x2.add(f64x2.mul(factors, v128.load(source + index * 8)), rounder)
    store<i16>(out + index * 2, i16x8.extract_lane_s(rounded, 0))
    store<i16>(out + index * 2, i16x8.extract_lane_s(rounded, 4), 2)
  }
}

function product(cells: usize, vector: usize, rows: i32): f64 {
  let even = i32x4.splat(0)
  let odd = even
  for (const end = cells + <usize>rows * 2; cells < end; cells += 32, vector += 32) {
    even = i32x4.add(even, i32x4.dot_i16x8_s(v128.load(cells), v128.load(vector)))
    odd = i32x4.add(odd, i32x4.dot_i16x8_s(v128.load(cells, 16), v128.load(vector, 16)))
  }
  const sums = i32x4.add(even, odd)
  return <f64>(
    (i32x4.extract_lane(sums, 0) +
      i32x4.extract_lane(sums, 1) +
      i32x4.extract_lane(sums, 2) +
      i32x4.extract_lane(sums, 3))
  )
}

/** Adds `growth` to each bound, lists in `out` those that then reach `level` times their limit, and counts them. */
export function loosenBounds(bounds: usize, limits: usize, columns: i32, growth: f64, level: f64, out: usize): i32 {
  let count = 0
  for (let column = 0; column < columns; column++) {
    const at = <usize>column * 8
    const bound = load<f64>(bounds + at) + growth
    store<f64>(bounds + at, bound)
    store<i32>(out + <usize>count * 4, column)
    count += i32(bound >= level * load<f64>(limits + at))
  }
  return count
}

/**
 * Sets the bound of each listed column to the size of its product with the vector, plus `slack`. Keeps in the list those
 * that reach `level` times their limit, and counts them. `rows` is a multiple of 16, and no product may overflow 32 bits.
 */
export function renewBounds(
  matrix: usize,
  rows: i32,
  listed: usize,
  count: i32,
  vector: usize,
  slack: f64,
  bounds: usize,
  limits: usize,
  level: f64
): i32 {
  let kept = 0
  for (let at = listed, end = listed + <usize>count * 4; at < end; at += 4) {
    const column = <usize>load<i32>(at)
    const bound = abs(product(matrix + column * rows * 2, vector, rows)) + slack
    store<f64>(bounds + column * 8, bound)
    store<i32>(listed + <usize>kept * 4, <i32>column)
    kept += i32(bound >= level * load<f64>(limits + column * 8))
  }
  return kept
}
