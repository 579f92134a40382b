// Under normal or flat priors, the coefficients of a Gaussian linear model can be integrated out. One rotation makes
// both the data's precision and the priors' diagonal, so that sigma's marginal costs one term a coefficient.
import { refuse } from '@shared/refusal'
import { paddedColumns } from '../../kernels/core'
import { scratchFloats } from '../../kernels/scratch'
import { ColumnLists } from '../../kernels/selection'
import type { Model } from '../../model'
import { isBounded } from '../../numeric/bounds'
import { dot, invertUpper, multiplyMatrices, multiplyVector, outerSquare, sideOf } from '../../numeric/matrix'
import { symmetricEigen } from '../../numeric/eigen'
import { lengthOf, solveUpper, submatrix, transpose } from '../../numeric/matrix'
import type { Random } from '../../numeric/random'
import { range } from '../../numeric/statistics'
import { isFixed, type Assigned } from '../../priors/assign'
import type { Source } from '../../priors/posterior'
import { refuseExactFit, refuseImproper, ROUNDING } from '../../priors/propriety'

/** The free coefficients are `centre` + `basis`·u, where given sigma the u are independent normals. */
export interface LinearPosterior {
  free: number[]
  /** The index of sigma if it is to be estimated, and otherwise −1. */
  sigma: number
  observations: number
  /** The value of sigma at which the u are standard normal. */
  reference: number
  /** The sum of squared residuals at the centre, in units of the reference. */
  misfit: number
  centre: Float64Array
  basis: Float64Array
  /** At the reference, the data's share of the precision of each u, and their pull on it. */
  shares: Float64Array
  pulls: Float64Array
}

/** Adds a row to a triangular root, by Givens rotations. The row is used up. */
function absorb(root: Float64Array, row: Float64Array): void {
  const size = row.length
  for (let pivot = 0; pivot < size; pivot++) {
    if (row[pivot] === 0) continue
    const at = pivot * size
    const length = Math.hypot(root[at + pivot], row[pivot])
    const [cosine, sine] = [root[at + pivot] / length, row[pivot] / length]
    for (let column = pivot; column < size; column++) {
      const held = root[at + column]
      root[at + column] = cosine * held + sine * row[column]
      row[column] = cosine * row[column] - sine * held
    }
  }
}

/** A normal prior as one more observation, over the coefficients and then the response. */
function priorRow(model: Model, prior: Assigned, index: number, size: number): Float64Array {
  const row = new Float64Array(size)
  if (prior.family !== 'normal') return row
  const [mean, sd] = prior.arguments
  if (prior.centred) for (let at = 0; at < size - 1; at++) row[at] = (model.parameters[at].centre ?? 0) / sd
  row[index] = 1 / sd
  row[size - 1] = mean / sd
  return row
}

function checkRank(root: Float64Array, free: number[], priors: Assigned[]): void {
  const flat = free.filter((index) => priors[index].family === 'flat').map((index) => priors[index].name)
  const [size, columns] = [sideOf(root), transpose(root)]
  const isRedundant = (at: number): boolean =>
    !(root[at * (size + 1)] > ROUNDING * lengthOf(columns.subarray(at * size, (at + 1) * size)))
  if (flat.length > 0 && range(free.length).some(isRedundant))
    refuseImproper(flat, 'the terms are collinear or outnumber the rows, so the data cannot tell them apart')
}

/** Sigma's marginal must vanish at both ends. */
function checkSigma(prior: Assigned, freedom: number, fitsExactly: boolean): void {
  if (prior.family === 'flat' && freedom <= (prior.squared ? 2 : 1))
    refuseImproper([prior.name], 'there are too few rows to rule out ever larger values')
  if (fitsExactly && prior.min === 0 && prior.family !== 'invgamma' && prior.family !== 'lognormal')
    refuseExactFit(prior.name)
}

const isConjugate = (prior: Assigned): boolean =>
  isFixed(prior) || ((prior.family === 'normal' || prior.family === 'flat') && !isBounded(prior))

/** Undefined unless the model is Gaussian and linear, and every coefficient's prior normal, flat or fixed. */
export function linearPosterior(model: Model, priors: Assigned[]): LinearPosterior | undefined {
  const isCoefficient = (index: number): boolean => model.parameters[index].role !== 'scale'
  if (!model.leastSquares || !priors.every((prior, index) => !isCoefficient(index) || isConjugate(prior)))
    return undefined
  const { root, size, observations, sigma } = model.leastSquares()
  const free = range(size - 1).filter((index) => !isFixed(priors[index]))
  const known = Float64Array.from(range(size - 1), (index) => (isFixed(priors[index]) ? priors[index].min : 0))
  const reduced = (row: Float64Array): Float64Array =>
    Float64Array.from([...free.map((index) => row[index]), row[size - 1] - dot(known, row)])
  const count = free.length
  const data = new Float64Array((count + 1) ** 2)
  for (let row = 0; row < size; row++) absorb(data, reduced(root.subarray(row * size, (row + 1) * size)))

  const isUnknown = sigma >= 0 && !isFixed(priors[sigma])
  const residual = data.at(-1)!
  const total = Math.hypot(...range(count + 1).map((row) => data[(row + 1) * (count + 1) - 1]))
  const fitsExactly = observations > count && residual <= ROUNDING * total
  const guess = observations > count && !fitsExactly ? residual / Math.sqrt(observations - count) : 0
  const reference = sigma < 0 ? 1 : isUnknown ? guess || model.parameters[sigma].scale || 1 : priors[sigma].min
  if (reference === 0) refuse(`"${priors[sigma].name}" cannot be fixed at zero.`)
  const flats = free.filter((index) => priors[index].family === 'flat').length
  if (isUnknown) checkSigma(priors[sigma], observations - flats, fitsExactly)

  const scaled = data.map((value) => value / reference)
  const rows = free.map((index) => reduced(priorRow(model, priors[index], index, size)))
  const joint = scaled.slice()
  for (const row of rows) absorb(joint, row.slice())
  checkRank(joint, free, priors)
  return { free, sigma: isUnknown ? sigma : -1, observations, reference, ...rotate(scaled, rows, joint) }
}

type Rotation = Pick<LinearPosterior, 'misfit' | 'centre' | 'basis' | 'shares' | 'pulls'>

function rotate(data: Float64Array, priorRows: Float64Array[], joint: Float64Array): Rotation {
  const count = priorRows.length
  const centre = solveUpper(
    joint,
    Float64Array.from(priorRows, (_, row) => joint[row * (count + 1) + count])
  )
  const extended = Float64Array.from([...centre, -1])
  const residuals = multiplyVector(data, extended)
  const inverse = invertUpper(submatrix(joint, range(count)))
  const square = new Float64Array(count * count)
  priorRows.forEach((row, at) => square.set(row.subarray(0, count), at * count))
  const whitened = transpose(multiplyMatrices(square, inverse))
  const { values, vectors } = count > 0 ? symmetricEigen(outerSquare(whitened)) : { values: centre, vectors: centre }
  // At the centre the data pull exactly against the priors.
  const pulls = multiplyVector(
    whitened,
    Float64Array.from(priorRows, (row) => dot(row, extended))
  )
  return {
    misfit: dot(residuals, residuals),
    centre,
    basis: multiplyMatrices(inverse, vectors),
    shares: values.map((value) => Math.min(1, Math.max(0, 1 - value))),
    pulls: multiplyVector(transpose(vectors), pulls)
  }
}

/** Draws the coefficients given sigma. It holds scratch memory. */
export class CoefficientSampler {
  private readonly columns: ColumnLists
  private readonly all: number[]
  private readonly rotated: Float64Array
  private readonly offsets: Float64Array
  private readonly noise: Float64Array
  private stream?: Random

  /** Successive draws from one stream have the given correlation: a negative one is Adler's (1981) overrelaxation. */
  constructor(
    private readonly linear: LinearPosterior,
    private readonly correlation = 0
  ) {
    const count = linear.free.length
    const width = paddedColumns(count)
    const basis = scratchFloats(width * width)
    const transposed = transpose(linear.basis)
    for (let at = 0; at < count; at++) basis.set(transposed.subarray(at * count, (at + 1) * count), at * width)
    this.columns = new ColumnLists(basis, width)
    this.all = range(count)
    this.rotated = new Float64Array(count)
    this.offsets = scratchFloats(width)
    this.noise = new Float64Array(count)
  }

  draw(values: Float64Array, random: Random): void {
    const { noise, rotated, offsets } = this
    const { free, sigma, reference, centre, shares, pulls } = this.linear
    const ratio = sigma < 0 ? 1 : (reference / values[sigma]) ** 2
    const kept = random === this.stream ? this.correlation : 0
    const fresh = Math.sqrt(1 - kept * kept)
    this.stream = random
    for (let at = 0; at < noise.length; at++) {
      const precision = 1 - shares[at] + ratio * shares[at]
      noise[at] = kept * noise[at] + fresh * random.normal()
      rotated[at] = ((ratio - 1) * pulls[at]) / precision + noise[at] / Math.sqrt(precision)
      offsets[at] = centre[at]
    }
    this.columns.add(this.all, rotated, true, offsets)
    for (let at = 0; at < noise.length; at++) values[free[at]] = offsets[at]
  }
}

/** The log density of the data given sigma alone. */
function marginal(linear: LinearPosterior, values: Float64Array, gradient: Float64Array): number {
  const { sigma, observations, reference, misfit, shares, pulls } = linear
  if (sigma < 0) return 0
  const ratio = (reference / values[sigma]) ** 2
  let height = 0.5 * (observations * Math.log(ratio) - ratio * misfit)
  let slope = 0.5 * (observations / ratio - misfit)
  for (let at = 0; at < shares.length; at++) {
    const precision = 1 - shares[at] + ratio * shares[at]
    const mean = ((ratio - 1) * pulls[at]) / precision
    height += 0.5 * (mean * mean * precision - Math.log(precision))
    slope += mean * pulls[at] - 0.5 * shares[at] * (mean * mean + 1 / precision)
  }
  gradient[sigma] = (-2 * ratio * slope) / values[sigma]
  return height
}

export function linearSource(linear: LinearPosterior, correlation = 0): Source {
  const coefficients = new CoefficientSampler(linear, correlation)
  return {
    size: 0,
    integrated: linear.free,
    start: () => ({ values: new Float64Array(linear.sigma + 1).fill(linear.reference), latent: new Float64Array(0) }),
    evaluate: (values, _, gradient) => marginal(linear, values, gradient),
    complete: (values, _, random) => coefficients.draw(values, random)
  }
}
