import { formatValue, listed } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import type { Result } from '@shared/result/result'
import { suggestion } from '@shared/table/table'
import type { Model, Parameter } from '../model'
import type { Bounds } from '../numeric/bounds'
import { makePrior, parsePrior, priorText, quantileWithin, type Prior } from './prior'

export const ALL_COEFFICIENTS = 'coefficients'

/** A parameter's prior. Its bounds are where both the parameter and the prior allow it to be. */
export interface Assigned extends Prior, Bounds {
  name: string
  stated: boolean
  /** The prior is on the parameter's square. */
  squared: boolean
  /** The prior is on the intercept at the predictors' means. */
  centred: boolean
}

type Stated = Map<string, string>

export const isFixed = ({ family }: Prior): boolean => family === 'fixed'
/** Flat over a range without end. */
export const isImproper = ({ family, min, max }: Assigned): boolean => family === 'flat' && max - min === Infinity

export const hasCentres = (parameters: Parameter[]): boolean =>
  parameters.some((parameter) => parameter.role === 'coefficient' && parameter.centre)

/** What the intercept gains from being taken at the predictors' means. */
export const centringShift = (parameters: Parameter[], values: Float64Array): number =>
  parameters.reduce(
    (sum, { role }, index) =>
      sum + (role === 'coefficient' ? (parameters[index].centre ?? 0) * (values[index] || 0) : 0),
    0
  )

function checkKeys(stated: Stated, parameters: Parameter[]): void {
  const byName = new Map(parameters.map((parameter) => [parameter.name, parameter]))
  const isLinear = parameters.some(({ role }) => role === 'intercept' || role === 'coefficient')
  for (const key of stated.keys()) {
    const parameter = byName.get(key) ?? byName.get(key.replace(/\^2$/, ''))
    if (!parameter && key === ALL_COEFFICIENTS && isLinear) continue
    if (!parameter) {
      const names = parameters.filter(({ role }) => role !== 'deviation').map(({ name }) => name)
      const hint = suggestion(
        key,
        [...names, ALL_COEFFICIENTS].filter((name) => name !== key)
      )
      refuse(
        `There is a prior for "${key}", which is not a parameter.${hint || ` The model has ${listed(names, 12)}.`}`
      )
    }
    if (parameter.role === 'deviation')
      refuse(`"${key}" is a group's deviation, which takes no prior of its own. Put one on the group's sd.`)
    if (parameter.name === key) continue
    if (parameter.min < 0) refuse(`A prior can be put on "${key}" only if "${parameter.name}" cannot be negative.`)
    if (stated.has(parameter.name)) refuse(`There are priors for both "${parameter.name}" and "${key}". Keep one.`)
  }
}

/** An LKJ prior on one correlation is on its whole matrix. */
function matrixPriors(stated: Stated, parameters: Parameter[]): Map<string, Prior> {
  const priors = new Map<string, Prior>()
  for (const { name, cell } of parameters) {
    if (!cell || !stated.has(name)) continue
    const written = parsePrior(stated.get(name)!, name)
    const prior = written.family === 'flat' ? makePrior('lkj', 1) : written
    if (cell.size > 2 && prior.family !== 'lkj')
      refuse(`"${name}" is one of several correlations that limit one another, so its prior must be lkj(eta).`)
    const other = priors.get(cell.matrix)
    if (other && priorText(other) !== priorText(prior))
      refuse(`"${name}" has a different prior from another correlation of the same matrix. State one for them all.`)
    priors.set(cell.matrix, prior)
  }
  return priors
}

function defaultPrior({ name, cell, defaultPrior: text }: Parameter): Prior {
  if (text) return parsePrior(text, name)
  return cell ? makePrior('lkj', 2) : refuse(`"${name}" needs a prior. State one, such as "normal(0, 10)".`)
}

function boundsOf(prior: Prior, parameter: Parameter, squared: boolean): Bounds {
  const { name } = parameter
  if (prior.family === 'lkj' && parameter.role !== 'correlation' && !parameter.cell)
    refuse(`lkj is a prior for correlations, and "${name}" is not one.`)
  const [low, high] = [prior.law.min, prior.law.max]
  const min = Math.max(parameter.min, squared ? Math.sqrt(Math.max(0, low)) : low)
  const max = Math.min(parameter.max, squared ? Math.sqrt(high) : high)
  if (isFixed(prior) ? min === max : min < max) return { min, max }
  const range = `${formatValue(parameter.min)} to ${formatValue(parameter.max)}`
  return refuse(`The prior ${priorText(prior)} lies outside the range of "${name}", which is ${range}.`)
}

/** The prior of each parameter but the deviations, which come last, so that the indices are the model's. */
export function assignPriors(model: Model, written: Record<string, string> = {}): Assigned[] {
  const stated: Stated = new Map(Object.entries(written))
  checkKeys(stated, model.parameters)
  const parameters = model.parameters.filter(({ role }) => role !== 'deviation')
  const names = new Set(parameters.map(({ name }) => name))
  const matrices = matrixPriors(stated, parameters)
  const shared = stated.has(ALL_COEFFICIENTS) && !names.has(ALL_COEFFICIENTS)
  const forSlopes = shared ? parsePrior(stated.get(ALL_COEFFICIENTS)!, ALL_COEFFICIENTS) : undefined
  return parameters.map((parameter) => {
    const { name, role, cell } = parameter
    const squared = stated.has(`${name}^2`) && !names.has(`${name}^2`)
    const key = squared ? `${name}^2` : name
    const own = cell ? matrices.get(cell.matrix) : stated.has(key) ? parsePrior(stated.get(key)!, key) : undefined
    const chosen = own ?? (role === 'coefficient' ? forSlopes : undefined)
    const prior = chosen ?? defaultPrior(parameter)
    const centred = !chosen && role === 'intercept' && hasCentres(parameters)
    return { ...prior, ...boundsOf(prior, parameter, squared), name, stated: Boolean(chosen), squared, centred }
  })
}

/** The law of the parameter itself. Without the Jacobian, a prior on the square is merely evaluated there. */
export function densityOf({ law, squared }: Assigned, jacobian = true): Pick<Prior['law'], 'logDensity' | 'slope'> {
  // Laws are spread together, which gives each a hidden class of its own and makes thousands of them slow to read.
  if (!squared) return { logDensity: law.logDensity, slope: law.slope }
  return {
    logDensity: (x) => law.logDensity(x * x) + (jacobian ? Math.log(2 * x) : 0),
    slope: (x) => 2 * x * law.slope(x * x) + (jacobian ? 1 / x : 0)
  }
}

/** Of the parameter itself, within its bounds; NaN for an improper prior. */
export function priorQuantile(prior: Assigned, p: number): number {
  const power = prior.squared ? 2 : 1
  const [min, max] = [prior.min ** power, prior.max ** power]
  if (isImproper(prior)) return NaN
  const uniform = prior.family === 'flat' || isFixed(prior)
  return (uniform ? min + p * (max - min) : quantileWithin(prior, { min, max }, p)) ** (1 / power)
}

export function describePriors(priors: Assigned[]): NonNullable<Result['priors']> {
  return priors.map((prior) => ({
    name: prior.squared ? `${prior.name}^2` : prior.name,
    prior: priorText(prior) + (prior.centred ? " at the predictors' means" : ''),
    stated: prior.stated
  }))
}

/** Laplace priors with their kinks rounded off, so that the curvature at a mode says how wide the posterior is. */
export function smoothed(priors: Assigned[]): Assigned[] {
  return priors.map((prior) => {
    if (prior.family !== 'laplace') return prior
    const [mu, scale] = prior.arguments
    const distance = (x: number): number => Math.hypot((x - mu) / scale, 1)
    const slope = (x: number): number => (mu - x) / scale / scale / distance(x)
    return { ...prior, law: { ...prior.law, logDensity: (x) => -distance(x), slope } }
  })
}
