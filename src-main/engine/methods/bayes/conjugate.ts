// Posteriors that are known in closed form.
import { allocateDraws, writeDraw, type Draws } from '../../diagnostics/draws'
import { withScratch } from '../../kernels/scratch'
import type { Model } from '../../model'
import { beta, gamma, normal, student, type Distribution } from '../../numeric/distributions'
import { lengthOf } from '../../numeric/matrix'
import type { Random } from '../../numeric/random'
import { logBeta, logGamma } from '../../numeric/special'
import { isFixed, type Assigned } from '../../priors/assign'
import { CoefficientSampler, type LinearPosterior } from './linear'

export type ClosedForm =
  | { family: 'beta' | 'gamma'; arguments: [number, number] }
  /** With `variance`, sigma² is inverse gamma and the coefficients are t; without, they are normal. */
  | { family: 'linear'; linear: LinearPosterior; variance?: { shape: number; scale: number } }

function conjugateArguments(
  { family, arguments: given, squared, min, max }: Assigned,
  wanted: string
): number[] | undefined {
  if (squared) return undefined
  if (family === wanted) return given
  if (wanted === 'beta') return (family === 'flat' || family === 'uniform') && max - min === 1 ? [1, 1] : undefined
  return family === 'exponential' ? [1, given[0]] : family === 'flat' ? [1, 0] : undefined
}

function linearForm(linear: LinearPosterior, priors: Assigned[]): ClosedForm | undefined {
  if (linear.sigma < 0) return { family: 'linear', linear }
  if (linear.free.some((index) => priors[index].family !== 'flat')) return undefined
  const { family, squared, arguments: given } = priors[linear.sigma]
  // A flat prior is an inverse gamma on the variance with no scale and a negative shape.
  const prior = family === 'flat' ? [squared ? -1 : -0.5, 0] : family === 'invgamma' && squared ? given : undefined
  if (!prior) return undefined
  const shape = prior[0] + (linear.observations - linear.free.length) / 2
  const scale = prior[1] / linear.reference / linear.reference + linear.misfit / 2
  return { family: 'linear', linear, variance: { shape, scale } }
}

/** Undefined unless the priors are conjugate. A variance's `scale` is in units of the reference sigma squared. */
export function closedForm({ conjugate }: Model, priors: Assigned[], linear?: LinearPosterior): ClosedForm | undefined {
  if (linear) return linearForm(linear, priors)
  const given = conjugate && conjugateArguments(priors[0], conjugate.prior)
  if (!given) return undefined
  const [first, second] =
    conjugate.prior === 'beta' ? [conjugate.successes, conjugate.failures] : [conjugate.events, conjugate.exposure]
  return given[1] + second > 0
    ? { family: conjugate.prior, arguments: [given[0] + first, given[1] + second] }
    : undefined
}

export type Marginal = Pick<Distribution, 'mean' | 'logDensity' | 'quantile'> & { sd: number }

const marginal = (law: Distribution): Marginal => ({ ...law, sd: Math.sqrt(law.variance) })

/** Of `unit` times the square root of an inverse gamma. */
function rootOfInverseGamma(shape: number, scale: number, unit: number): Marginal {
  const precision = gamma(shape, scale)
  const mean = shape > 0.5 ? Math.sqrt(scale) * Math.exp(logBeta(shape - 0.5, 0.5) - logGamma(0.5)) : Infinity
  return {
    mean: unit * mean,
    sd: shape > 1 ? unit * Math.sqrt(scale / (shape - 1) - mean * mean) : Infinity,
    logDensity: (x) => precision.logDensity((unit / x) ** 2) + Math.log(2 / x) + 2 * Math.log(unit / x),
    quantile: (p) => unit / Math.sqrt(precision.quantile(1 - p))
  }
}

/** The law of something with the given centre whose SD at the reference sigma is `spread`, and grows with sigma. */
export function scaledLaw(form: Extract<ClosedForm, { family: 'linear' }>, centre: number, spread: number): Marginal {
  if (!form.variance) return { ...normal(centre, spread), sd: spread }
  const { shape, scale } = form.variance
  const sd = shape > 1 ? spread * Math.sqrt(scale / (shape - 1)) : Infinity
  return { ...student(2 * shape, centre, spread * Math.sqrt(scale / shape)), sd }
}

/** Undefined for a parameter that is fixed. */
export function marginalOf(form: ClosedForm, index: number): Marginal | undefined {
  if (form.family !== 'linear') return marginal((form.family === 'beta' ? beta : gamma)(...form.arguments))
  const { free, centre, basis, sigma, reference } = form.linear
  if (index === sigma) return rootOfInverseGamma(form.variance!.shape, form.variance!.scale, reference)
  const at = free.indexOf(index)
  if (at < 0) return undefined
  return scaledLaw(form, centre[at], lengthOf(basis.subarray(at * free.length, (at + 1) * free.length)))
}

export const fixedValues = (priors: Assigned[]): Float64Array =>
  Float64Array.from(priors, (prior) => (isFixed(prior) ? prior.min : NaN))

/** Independent draws. `base` holds the fixed parameters' values. */
export function simulate(form: ClosedForm, base: Float64Array, chains: number, length: number, random: Random): Draws {
  const draws = allocateDraws(base.length, chains, length)
  const values = base.slice()
  withScratch(() => {
    const next = simulator(form, values, random)
    for (let draw = 0; draw < chains * length; draw++) {
      next()
      writeDraw(draws, draw, values)
    }
  })
  return draws
}

function simulator(form: ClosedForm, values: Float64Array, random: Random): () => void {
  if (form.family !== 'linear') {
    const law = (form.family === 'beta' ? beta : gamma)(...form.arguments)
    return () => void (values[0] = law.sample(random))
  }
  const { linear, variance } = form
  const coefficients = new CoefficientSampler(linear)
  return () => {
    if (variance) values[linear.sigma] = linear.reference * Math.sqrt(variance.scale / random.gamma(variance.shape))
    coefficients.draw(values, random)
  }
}
