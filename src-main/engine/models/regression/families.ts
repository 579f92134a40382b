import type { FamilyName } from '@shared/recipe/models/regression'
import type { Role } from '../../model'
import * as distributions from '../../numeric/distributions'
import {
  closeness,
  shapeSlope,
  shapeTerm,
  digammaGain,
  LOG_TWO_PI,
  logBeta,
  logGamma,
  timesLog
} from '../../numeric/special'

/**
 * A row's log-likelihood is `kernel` + `constant`. Its `precision` is its trials, its precision weight or the inverse
 * of its known variance, and otherwise 1. A binomial `y` is the share of successes, and `rest` is 1 − `mean`.
 */
export interface RowLaw {
  /** The part that depends on the mean; −∞ for a mean outside the family's range. */
  kernel(y: number, mean: number, precision: number, rest: number): number
  constant(y: number, precision: number): number
  /** The derivative with respect to the mean. */
  score(y: number, mean: number, precision: number, rest: number): number
  /** The expected information about the mean. */
  information(mean: number, precision: number, rest: number): number
  /** The extra parameters' values. */
  extras: number[]
  /** Between them, these add `count` times the derivatives with respect to the extra parameters. */
  addMeanScores?(y: number, mean: number, precision: number, count: number, out: Float64Array): void
  addConstantScores?(y: number, precision: number, count: number, out: Float64Array): void
  outcome(mean: number, precision: number): distributions.Distribution
}

export interface Family {
  name: FamilyName
  discrete: boolean
  /** The positive parameters besides the coefficients. */
  extras: { name: string; role: Role }[]
  /** The extra parameters only scale the loss, so the coefficients can be found without them. */
  separable: boolean
  /** With the extra parameters set; each is 1 unless given. */
  at(extras?: ArrayLike<number>): RowLaw
}

const REMEMBERED_COUNTS = 1024

/** Counts repeat, so a costly function of them is computed once for each small value. */
function remembered(rule: (count: number) => number): (count: number) => number {
  const known: number[] = []
  return (count) =>
    count < REMEMBERED_COUNTS && Number.isInteger(count) ? (known[count] ??= rule(count)) : rule(count)
}

/** For a function of the precision, which is usually the same from row to row. */
function lastRemembered(rule: (precision: number) => number): (precision: number) => number {
  let [argument, result] = [NaN, NaN]
  return (precision) => (precision === argument ? result : (result = rule((argument = precision))))
}

const gaussian: Family = {
  name: 'gaussian',
  discrete: false,
  extras: [{ name: 'sigma', role: 'scale' }],
  separable: true,
  at(extras) {
    const sigma = extras?.[0] ?? 1
    const constant = lastRemembered((precision) => 0.5 * (Math.log(precision) - LOG_TWO_PI) - Math.log(sigma))
    return {
      kernel: (y, mean, precision) => -0.5 * precision * ((y - mean) / sigma) ** 2,
      constant: (_, precision) => constant(precision),
      score: (y, mean, precision) => (precision * (y - mean)) / (sigma * sigma),
      information: (_, precision) => precision / (sigma * sigma),
      extras: [sigma],
      addMeanScores(y, mean, precision, count, out) {
        out[0] += (count * precision * ((y - mean) / sigma) ** 2) / sigma
      },
      addConstantScores(_, __, count, out) {
        out[0] -= count / sigma
      },
      outcome: (mean, precision) => distributions.normal(mean, sigma / Math.sqrt(precision))
    }
  }
}

const student: Family = {
  name: 'student',
  discrete: false,
  extras: [
    { name: 'sigma', role: 'scale' },
    { name: 'nu', role: 'shape' }
  ],
  separable: false,
  at(extras) {
    const [sigma, nu] = [extras?.[0] ?? 1, extras?.[1] ?? 1]
    const constant = lastRemembered(
      (precision) => 0.5 * Math.log(precision / nu) - logBeta(nu / 2, 0.5) - Math.log(sigma)
    )
    const gain = digammaGain(nu / 2, 0.5)
    const square = (y: number, mean: number, precision: number): number => precision * ((y - mean) / sigma) ** 2
    return {
      kernel: (y, mean, precision) => -0.5 * (nu + 1) * Math.log1p(square(y, mean, precision) / nu),
      constant: (_, precision) => constant(precision),
      score: (y, mean, precision) =>
        ((nu + 1) * precision * (y - mean)) / (sigma * sigma * (nu + square(y, mean, precision))),
      information: (_, precision) => (precision * (nu + 1)) / ((nu + 3) * sigma * sigma),
      extras: [sigma, nu],
      addMeanScores(y, mean, precision, count, out) {
        const distance = square(y, mean, precision)
        const pull = ((nu + 1) * distance) / (nu + distance)
        out[0] += (count * pull) / sigma
        out[1] += 0.5 * count * (pull / nu - Math.log1p(distance / nu))
      },
      addConstantScores(_, __, count, out) {
        out[0] -= count / sigma
        out[1] += 0.5 * count * (gain - 1 / nu)
      },
      outcome: (mean, precision) => distributions.student(nu, mean, sigma / Math.sqrt(precision))
    }
  }
}

/** Keeps a probability that underflowed from turning a far-off trial step into NaN. */
const floored = (probability: number): number => Math.max(probability, 1e-300)

const binomialLaw: RowLaw = {
  kernel: (y, mean, trials, rest) =>
    mean < 0 || rest < 0 ? -Infinity : trials * (timesLog(y, mean) + timesLog(1 - y, rest)),
  constant: (y, trials) => distributions.logChoose(trials, Math.round(y * trials)),
  score: (y, mean, trials, rest) => trials * (y / floored(mean) - (1 - y) / floored(rest)),
  information: (mean, trials, rest) => trials / floored(mean * rest),
  extras: [],
  outcome: (mean, trials) => distributions.binomialShare(trials, mean)
}

const logFactorial = remembered((count) => logGamma(count + 1))

const poissonLaw: RowLaw = {
  kernel: (y, mean) => (mean < 0 ? -Infinity : timesLog(y, mean) - mean),
  constant: (y) => -logFactorial(y),
  score: (y, mean) => y / floored(mean) - 1,
  information: (mean) => 1 / floored(mean),
  extras: [],
  outcome: distributions.poisson
}

const negbinomial: Family = {
  name: 'negbinomial',
  discrete: true,
  extras: [{ name: 'size', role: 'shape' }],
  separable: false,
  at(extras) {
    const size = extras?.[0] ?? 1
    return {
      kernel: (y, mean) => (mean < 0 ? -Infinity : timesLog(y, mean) - (y + size) * Math.log1p(mean / size)),
      constant: remembered((y) => (y > 0 ? -Math.log(y) - logBeta(y, size) - y * Math.log(size) : 0)),
      score: (y, mean) => (size * (y - mean)) / (floored(mean) * (mean + size)),
      information: (mean) => size / (floored(mean) * (mean + size)),
      extras: [size],
      addMeanScores(y, mean, _, count, out) {
        out[0] += count * ((mean - y) / (mean + size) - Math.log1p(mean / size))
      },
      addConstantScores(y, _, count, out) {
        out[0] += count * digammaGain(size, y)
      },
      outcome: (mean) => distributions.negativeBinomial(mean, size)
    }
  }
}

const gamma: Family = {
  name: 'gamma',
  discrete: false,
  extras: [{ name: 'shape', role: 'shape' }],
  separable: true,
  at(extras) {
    const shape = extras?.[0] ?? 1
    const constant = lastRemembered((precision) => shapeTerm(shape * precision))
    const slope = lastRemembered((precision) => shapeSlope(shape * precision))
    return {
      kernel: (y, mean, precision) => (mean > 0 ? shape * precision * closeness(y / mean) : -Infinity),
      constant: (y, precision) => constant(precision) - Math.log(y),
      score: (y, mean, precision) => (shape * precision * (y / mean - 1)) / mean,
      information: (mean, precision) => (shape * precision) / (mean * mean),
      extras: [shape],
      addMeanScores(y, mean, precision, count, out) {
        out[0] += count * precision * closeness(y / mean)
      },
      addConstantScores(_, precision, count, out) {
        out[0] += count * precision * slope(precision)
      },
      outcome: (mean, precision) => distributions.gamma(shape * precision, (shape * precision) / mean)
    }
  }
}

export const FAMILIES: Record<FamilyName, Family> = {
  gaussian,
  student,
  binomial: { name: 'binomial', discrete: true, extras: [], separable: true, at: () => binomialLaw },
  poisson: { name: 'poisson', discrete: true, extras: [], separable: true, at: () => poissonLaw },
  negbinomial,
  gamma
}

/** Twice the log-likelihood that a row falls short of a perfect fit by. */
export function unitDeviance(law: RowLaw, y: number, mean: number, precision = 1): number {
  return Math.max(0, 2 * (law.kernel(y, y, precision, 1 - y) - law.kernel(y, mean, precision, 1 - mean)))
}
