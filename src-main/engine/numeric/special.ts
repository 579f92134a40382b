import betainc from '@stdlib/math-base-special-betainc'
import betaincinv from '@stdlib/math-base-special-betaincinv'
import digamma from '@stdlib/math-base-special-digamma'
import erfc from '@stdlib/math-base-special-erfc'
import erfcinv from '@stdlib/math-base-special-erfcinv'
import logGamma from '@stdlib/math-base-special-gammaln'
import { LARGE_SHAPE, normalScore, valueAtScore } from './large-shapes'
import { findRoot } from './roots'

export { default as logBeta } from '@stdlib/math-base-special-betaln'
export { digamma, logGamma }

export const LOG_TWO_PI = Math.log(2 * Math.PI)

// stdlib's incomplete gamma function is wrong from shape 1000, so it is taken as the limit of the incomplete beta.
const limitFor = (shape: number): number => (shape < LARGE_SHAPE ? 1e20 : 1e20 * shape)

export const normalDensity = (z: number): number => Math.exp(-0.5 * (z * z + LOG_TWO_PI))
export const normalCdf = (z: number): number => 0.5 * erfc(-z * Math.SQRT1_2)
export const normalQuantile = (p: number): number => -Math.SQRT2 * erfcinv(2 * p)

export const logistic = (x: number): number => 1 / (1 + Math.exp(-x))
export const logit = (p: number): number => Math.log(p / (1 - p))

/** x × log(y), which is 0 when x is. */
export const timesLog = (x: number, y: number): number => (x === 0 ? 0 : x * Math.log(y))

/** digamma(x + step) − digamma(x), which cancels to noise for large x unless it is expanded. */
export function digammaGain(x: number, step: number): number {
  if (x < 1e4) return digamma(x + step) - digamma(x)
  return Math.log1p(step / x) + step / (2 * x * (x + step)) + (step * (2 * x + step)) / (12 * (x * (x + step)) ** 2)
}

/** x (log x − 1) − log Γ(x), the part of a gamma log density that holds only its shape. Large shapes need Stirling's series. */
export const shapeTerm = (x: number): number =>
  x < 1e4 ? x * (Math.log(x) - 1) - logGamma(x) : (Math.log(x) - LOG_TWO_PI) / 2 - 1 / (12 * x)

/** The derivative of `shapeTerm`, log x − digamma(x). */
export const shapeSlope = (x: number): number => (x < 1e4 ? Math.log(x) - digamma(x) : (1 + 1 / (6 * x)) / (2 * x))

/** log(ratio) − ratio + 1, in the order that keeps its digits near a ratio of 1. */
export const closeness = (ratio: number): number => Math.log(ratio) - (ratio - 1)

export function betaCdf(x: number, a: number, b: number, upper = false): number {
  if (Math.min(a, b) >= LARGE_SHAPE) return normalCdf((upper ? -1 : 1) * normalScore(x, a, b))
  return betainc(Math.min(1, Math.max(0, x)), a, b, true, upper)
}

/** `betaCdf` at part / (part + rest), taken from whichever end loses no digits. */
export function shareCdf(part: number, rest: number, a: number, b: number, upper = false): number {
  return part < rest ? betaCdf(part / (part + rest), a, b, upper) : betaCdf(rest / (part + rest), b, a, !upper)
}

/** Log odds past which a probability is exactly 0 or 1. */
const WIDEST_ODDS = 750

export function betaQuantile(p: number, a: number, b: number): number {
  if (Math.min(a, b) >= LARGE_SHAPE) return valueAtScore(normalQuantile(p), a, b)
  const upper = p > 0.5
  const tail = upper ? 1 - p : p
  const miss = (x: number): number => betaCdf(x, a, b, upper) - tail
  // Where one shape dwarfs the other, stdlib's search can stop far out in a tail, as it does for a gamma of shape 230.
  const found = betaincinv(p, a, b)
  const isAstray = found > 0 && found < 1 && Math.abs(miss(found)) > 1e-8 * tail
  return isAstray
    ? logistic(findRoot((odds) => Math.sign(miss(logistic(odds))), -WIDEST_ODDS, WIDEST_ODDS, 1e-13))
    : found
}

/** With rate 1. */
export function gammaCdf(x: number, shape: number, upper = false): number {
  return betaCdf(x / limitFor(shape), shape, limitFor(shape), upper)
}

export function gammaQuantile(p: number, shape: number): number {
  return p >= 1 ? Infinity : limitFor(shape) * betaQuantile(p, shape, limitFor(shape))
}

/** Infinite degrees of freedom give the normal. */
export function studentCdf(t: number, freedom: number): number {
  if (freedom > 1e12) return normalCdf(t)
  const tail = shareCdf(t * t, freedom, 0.5, freedom / 2, true)
  return t < 0 ? tail / 2 : 1 - tail / 2
}

export function studentQuantile(p: number, freedom: number): number {
  if (freedom > 1e12) return normalQuantile(p)
  if (!(freedom > 0)) return NaN
  const tails = 2 * Math.min(p, 1 - p)
  const ratio = betaincinv(tails, 0.5, freedom / 2, true) / betaincinv(tails, freedom / 2, 0.5, false)
  return Math.sign(p - 0.5) * Math.sqrt(freedom * ratio)
}

export const chiSquareTail = (statistic: number, freedom: number): number => gammaCdf(statistic / 2, freedom / 2, true)

/** The upper tail of F; with infinite `residual` freedom, that of χ² over its own freedom. */
export function fisherTail(statistic: number, freedom: number, residual: number): number {
  if (residual === Infinity) return chiSquareTail(statistic * freedom, freedom)
  return shareCdf(freedom * statistic, residual, freedom / 2, residual / 2, true)
}
