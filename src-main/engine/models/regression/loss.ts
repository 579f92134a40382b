import { coreKernels, type CoreKernels } from '../../kernels/core'
import { scratchFloats } from '../../kernels/scratch'
import type { Link } from '../../numeric/links'
import type { Family, RowLaw } from './families'

/** The most rows that one call of the logistic kernel may take. */
const KERNEL_ROWS = 512

/** Room in scratch memory for some rows' inputs and outputs. */
export interface LossRows {
  eta: Float64Array
  response: Float64Array
  /** See `RowLaw`. */
  precision: Float64Array
  /** Each row's precision, times how many times it counts. */
  weights: Float64Array
  /** Out: the derivative of the log-likelihood with respect to eta. */
  score: Float64Array
  /** Out: the expected information about eta. */
  curvature: Float64Array
  work: Float64Array
}

/** Precisions and weights start at 1. */
export function lossRows(length: number): LossRows {
  const [eta, response, precision, weights, score, curvature, work] = Array.from({ length: 7 }, () =>
    scratchFloats(length)
  )
  return { eta, response, precision: precision.fill(1), weights: weights.fill(1), score, curvature, work }
}

/**
 * The part of the log-likelihood of the first `count` rows that depends on eta, filling in their scores and curvatures.
 * When `count` is odd, the next row's weight must be 0. Adds the law's `addMeanScores` to `extraScores`.
 */
export type Loss = (rows: LossRows, count: number, law: RowLaw, extraScores?: Float64Array) => number

interface LossKernel {
  name: keyof CoreKernels & `${string}Loss`
  /** From the sums that the kernel leaves. */
  addScores?(sums: Float64Array, extras: number[], out: Float64Array): void
}

const addFirstSum: LossKernel['addScores'] = (sums, _, out) => void (out[0] += sums[0])

/** By family and link. */
const KERNELS: Record<string, LossKernel | undefined> = {
  'binomial logit': { name: 'logisticLoss' },
  'poisson log': { name: 'poissonLoss' },
  'gamma log': { name: 'gammaLoss', addScores: addFirstSum },
  'negbinomial log': { name: 'negativeBinomialLoss', addScores: addFirstSum },
  'student identity': {
    name: 'studentLoss',
    addScores(sums, extras, out) {
      const pull = (extras[1] + 1) * sums[0]
      out[0] += pull / extras[0]
      out[1] += 0.5 * (pull / extras[1] - sums[1])
    }
  }
}

function vectorLoss({ name, addScores }: LossKernel, plain: Loss): Loss {
  const kernel = coreKernels()[name]
  const scores = new Float64Array(2)
  return (rows, count, law, extraScores) => {
    const { eta, response, precision, weights, score, curvature, work } = rows
    let total = 0
    scores[0] = scores[1] = 0
    for (let first = 0; first < count; first += KERNEL_ROWS) {
      const at = 8 * first
      total += kernel(
        eta.byteOffset + at,
        response.byteOffset + at,
        weights.byteOffset + at,
        Math.min(KERNEL_ROWS, count - first),
        score.byteOffset + at,
        curvature.byteOffset + at,
        work.byteOffset,
        addScores ? law.extras[0] : 0,
        addScores ? law.extras.at(-1)! : 0,
        precision.byteOffset + at
      )
      if (extraScores) addScores?.(work, law.extras, scores)
    }
    if (addScores && Number.isNaN(total)) return plain(rows, count, law, extraScores)
    for (let at = 0; extraScores && at < extraScores.length; at++) extraScores[at] += scores[at]
    return total
  }
}

function scalarLoss(link: Link, needsRest: boolean): Loss {
  const isLog = link.name === 'log'
  return ({ eta, response, precision, weights, score, curvature }, count, law, extraScores) => {
    let total = 0
    for (let row = 0; row < count; row++) {
      score[row] = curvature[row] = 0
      if (weights[row] === 0) continue
      const times = weights[row] / precision[row]
      const mean = link.inverse(eta[row])
      const rest = needsRest ? link.complement(eta[row]) : 0
      const slope = isLog ? mean : link.slope(eta[row])
      total += times * law.kernel(response[row], mean, precision[row], rest)
      score[row] = times * law.score(response[row], mean, precision[row], rest) * slope
      curvature[row] = times * law.information(mean, precision[row], rest) * slope * slope
      if (extraScores) law.addMeanScores?.(response[row], mean, precision[row], times, extraScores)
    }
    return Number.isNaN(total) ? -Infinity : total
  }
}

export function lossOf(family: Family, link: Link): Loss {
  const plain = scalarLoss(link, family.name === 'binomial')
  const kernel = KERNELS[`${family.name} ${link.name}`]
  return kernel ? vectorLoss(kernel, plain) : plain
}

/** Writes the whole log-likelihood of each row from `first` to before `last` over its score. */
export function rowLogDensities(
  family: Family,
  link: Link
): (rows: LossRows, first: number, last: number, law: RowLaw) => void {
  if (family.name === 'binomial' && link.name === 'logit') return logisticLogDensities
  const needsRest = family.name === 'binomial'
  return ({ eta, response, precision, weights, score }, first, last, law) => {
    for (let row = first; row < last; row++) {
      const kernel = law.kernel(
        response[row],
        link.inverse(eta[row]),
        precision[row],
        needsRest ? link.complement(eta[row]) : 0
      )
      score[row] = (weights[row] / precision[row]) * (kernel + law.constant(response[row], precision[row]))
    }
  }
}

function logisticLogDensities(
  { eta, response, precision, weights, score, work }: LossRows,
  first: number,
  last: number,
  law: RowLaw
): void {
  const { exponentials, logarithms } = coreKernels()
  const from = work.byteOffset + 8 * first
  for (let row = first; row < last; row++) work[row] = -Math.abs(eta[row])
  exponentials(from, last - first, from)
  for (let row = first; row < last; row++) work[row] += 1
  logarithms(from, last - first, from)
  for (let row = first; row < last; row++) {
    const constant = precision[row] === 1 ? 0 : law.constant(response[row], precision[row]) / precision[row]
    score[row] = weights[row] * (response[row] * eta[row] - Math.max(eta[row], 0) - work[row] + constant)
  }
}
