// The losses that large fits and samplers spend their time in. Each returns the weighted log-likelihood less its
// constants, and writes each row's first derivative and negated second derivative with respect to eta.
// Lengths are rounded up to 2, so a padding row needs weight 0.
import { allBetween, correctLogarithms } from './arithmetic'
import { exponentials, logarithms } from './elementary'
import { addProduct, total } from './vectors'

function firstWeight(weights: usize, length: i32): f64 {
  for (const end = weights + <usize>length * 8; weights < end; weights += 8)
    if (load<f64>(weights) != 0) return load<f64>(weights)
  return 0
}

/** At most 1,000 rows a call. `work` is room for one array. */
export function logisticLoss(
  eta: usize,
  response: usize,
  weights: usize,
  length: i32,
  score: usize,
  curvature: usize,
  work: usize
): f64 {
  const end = <usize>length * 8
  const zero = f64x2.splat(0)
  const one = v128.load(16)
  for (let at: usize = 0; at < end; at += 16) v128.store(work + at, f64x2.neg(f64x2.abs(v128.load(eta + at))))
  exponentials(work, length, work)
  let sum = zero
  let product = one
  const common = f64x2.splat(firstWeight(weights, length))
  let alike = f64x2.eq(one, one)
  for (let at: usize = 0; at < end; at += 16) {
    const linear = v128.load(eta + at)
    const weight = v128.load(weights + at)
    const observed = v128.load(response + at)
    const odds = v128.load(work + at)
    const denominator = f64x2.add(one, odds)
    const larger = f64x2.div(one, denominator)
    const smaller = f64x2.mul(odds, larger)
    const positive = f64x2.gt(linear, zero)
    // Measured from the nearer end of (0, 1), so that a well-fitted row keeps its tiny residual.
    const gap = f64x2.sub(observed, v128.and(positive, one))
    const residual = f64x2.add(gap, v128.bitselect(smaller, f64x2.neg(smaller), positive))
    v128.store(score + at, f64x2.mul(weight, residual))
    v128.store(curvature + at, f64x2.mul(weight, f64x2.mul(larger, smaller)))
    v128.store(work + at, denominator)
    sum = f64x2.add(sum, f64x2.mul(weight, f64x2.mul(gap, linear)))
    const absent = f64x2.eq(weight, zero)
    product = f64x2.mul(product, v128.bitselect(one, denominator, absent))
    alike = v128.and(alike, v128.or(absent, f64x2.eq(weight, common)))
  }
  if (i64x2.all_true(alike)) {
    // When the rows that count have one weight, as in a fold, one logarithm serves for them all.
    v128.store(work, product)
    logarithms(work, 2, work)
    return total(f64x2.sub(sum, f64x2.mul(common, v128.load(work))))
  }
  logarithms(work, length, work)
  for (let at: usize = 0; at < end; at += 16)
    sum = f64x2.sub(sum, f64x2.mul(v128.load(weights + at), v128.load(work + at)))
  return total(sum)
}

export function poissonLoss(
  eta: usize,
  response: usize,
  weights: usize,
  length: i32,
  score: usize,
  curvature: usize,
  work: usize
): f64 {
  exponentials(eta, length, work)
  let sum = f64x2.splat(0)
  for (let at: usize = 0, end = <usize>length * 8; at < end; at += 16) {
    const weight = v128.load(weights + at)
    const observed = f64x2.mul(weight, v128.load(response + at))
    const expected = f64x2.mul(weight, v128.load(work + at))
    v128.store(score + at, f64x2.sub(observed, expected))
    v128.store(curvature + at, expected)
    sum = f64x2.add(sum, f64x2.sub(f64x2.mul(observed, v128.load(eta + at)), expected))
  }
  return total(sum)
}

// The rest have extra parameters. They leave the sums from which those get their scores at the start of `work`, and
// return NaN where a row is beyond the range of `exponentials` or `logarithms`.

const LARGE = 1e300

/** Writes log(1 + x) for each x in `source`. False if some x is too large. */
function logarithmsOfOnePlus(source: usize, length: i32, out: usize): bool {
  const one = f64x2.splat(1)
  for (let at: usize = 0, end = <usize>length * 8; at < end; at += 16)
    v128.store(out + at, f64x2.add(one, v128.load(source + at)))
  logarithms(out, length, out)
  correctLogarithms(source, length, out)
  return allBetween(source, length, -1, LARGE)
}

/** With the log link. Leaves the value at shape 1. */
export function gammaLoss(
  eta: usize,
  response: usize,
  weights: usize,
  length: i32,
  score: usize,
  curvature: usize,
  work: usize,
  shape: f64
): f64 {
  const end = <usize>length * 8
  for (let at: usize = 0; at < end; at += 16) v128.store(work + at, f64x2.neg(v128.load(eta + at)))
  exponentials(work, length, work)
  for (let at: usize = 0; at < end; at += 16)
    v128.store(score + at, f64x2.mul(v128.load(response + at), v128.load(work + at)))
  if (!allBetween(eta, length, -700, 700) || !allBetween(score, length, 1 / LARGE, LARGE)) return NaN
  logarithms(score, length, work)
  const one = f64x2.splat(1)
  const shapes = f64x2.splat(shape)
  let sum = f64x2.splat(0)
  for (let at: usize = 0; at < end; at += 16) {
    const weight = v128.load(weights + at)
    const excess = f64x2.sub(v128.load(score + at), one)
    const information = f64x2.mul(shapes, weight)
    sum = addProduct(sum, weight, f64x2.sub(v128.load(work + at), excess))
    v128.store(score + at, f64x2.mul(information, excess))
    v128.store(curvature + at, information)
  }
  store<f64>(work, total(sum))
  return shape * total(sum)
}

/** With the log link. Leaves the sum of (mean − y)/(mean + size) − log(1 + mean/size). */
export function negativeBinomialLoss(
  eta: usize,
  response: usize,
  weights: usize,
  length: i32,
  score: usize,
  curvature: usize,
  work: usize,
  size: f64
): f64 {
  const end = <usize>length * 8
  const sizes = f64x2.splat(size)
  exponentials(eta, length, curvature)
  for (let at: usize = 0; at < end; at += 16) v128.store(score + at, f64x2.div(v128.load(curvature + at), sizes))
  if (!allBetween(eta, length, -700, 700) || !logarithmsOfOnePlus(score, length, work)) return NaN
  let sum = f64x2.splat(0)
  let slope = sum
  for (let at: usize = 0; at < end; at += 16) {
    const weight = v128.load(weights + at)
    const observed = v128.load(response + at)
    const mean = v128.load(curvature + at)
    const logarithm = f64x2.mul(weight, v128.load(work + at))
    const share = f64x2.div(weight, f64x2.add(mean, sizes))
    const pull = f64x2.mul(share, f64x2.sub(observed, mean))
    const gain = f64x2.mul(f64x2.mul(weight, observed), v128.load(eta + at))
    sum = f64x2.add(sum, f64x2.sub(gain, f64x2.mul(f64x2.add(observed, sizes), logarithm)))
    slope = f64x2.sub(slope, f64x2.add(pull, logarithm))
    v128.store(score + at, f64x2.mul(sizes, pull))
    v128.store(curvature + at, f64x2.mul(sizes, f64x2.mul(share, mean)))
  }
  store<f64>(work, total(slope))
  return total(sum)
}

/** With the identity link. Leaves the sums of x/(1 + x) and log(1 + x), where x is the squared error over nu. */
export function studentLoss(
  eta: usize,
  response: usize,
  weights: usize,
  length: i32,
  score: usize,
  curvature: usize,
  work: usize,
  sigma: f64,
  nu: f64,
  precision: usize
): f64 {
  const end = <usize>length * 8
  const unit = f64x2.splat(1 / (sigma * sqrt(nu)))
  for (let at: usize = 0; at < end; at += 16) {
    const error = f64x2.mul(unit, f64x2.sub(v128.load(response + at), v128.load(eta + at)))
    v128.store(score + at, error)
    v128.store(curvature + at, f64x2.mul(v128.load(precision + at), f64x2.mul(error, error)))
  }
  if (!logarithmsOfOnePlus(curvature, length, work)) return NaN
  const one = f64x2.splat(1)
  const steepness = f64x2.mul(unit, f64x2.splat(nu + 1))
  const information = f64x2.splat((nu + 1) / ((nu + 3) * sigma * sigma))
  const zero = f64x2.splat(0)
  let shares = zero
  let sum = zero
  for (let at: usize = 0; at < end; at += 16) {
    const weight = v128.load(weights + at)
    const error = v128.load(score + at)
    const pull = f64x2.div(f64x2.mul(weight, error), f64x2.add(one, v128.load(curvature + at)))
    const times = v128.and(f64x2.div(weight, v128.load(precision + at)), f64x2.ne(weight, zero))
    shares = addProduct(shares, pull, error)
    sum = addProduct(sum, times, v128.load(work + at))
    v128.store(score + at, f64x2.mul(steepness, pull))
    v128.store(curvature + at, f64x2.mul(information, weight))
  }
  store<f64>(work, total(shares))
  store<f64>(work, total(sum), 8)
  return -0.5 * (nu + 1) * total(sum)
}
