import { formatValue, listed } from '@shared/document/format'
import type { Action, Notice } from '@shared/result/notice'
import { isOverdispersed } from '../../densities/overdispersion'
import { shapeGap } from '../../densities/shape-gap'
import { ADD_PRIORS, ADD_RIDGE, USE_BOOTSTRAP, USE_NEGATIVE_BINOMIAL } from '../../remedies'
import { extrasIn, fittedMeans } from './extras'
import { FAMILIES } from './families'
import type { Glm } from './glm'

const REMEDIES: Action[] = [ADD_PRIORS, ADD_RIDGE]

export function collinearNotices(glm: Glm, values: Float64Array): Notice[] {
  const names = glm.columns.filter((_, index) => Number.isNaN(values[index])).map(({ name }) => name)
  if (names.length === 0) return []
  const [verb, pronoun] = names.length > 1 ? ['are', 'them'] : ['is', 'it']
  const message =
    `${listed(names)} ${verb} constant or can be worked out from earlier terms, so the model was fitted without ${pronoun}. ` +
    'The coefficients of those earlier terms include the effect. Remove the overlap, or share the effect out with a penalty or priors.'
  return [{ code: 'collinear', message, actions: REMEDIES }]
}

export function separationNotice(glm: Glm, withheld: number[]): Notice {
  const names = withheld
    .map((index) => glm.columns[index].name)
    .filter((name, _, all) => all.length === 1 || name !== '(Intercept)')
  const outcome =
    glm.family === 'binomial'
      ? 'the outcome is predicted perfectly for some rows'
      : 'some rows form a group whose counts are all zero'
  const message =
    `Through ${listed(names)}, ${outcome} (separation). The likelihood has no maximum, so ${names.length > 1 ? 'those estimates' : 'that estimate'} ` +
    'would be infinite and cannot be shown. Weak priors or a penalty give finite answers.'
  return { code: 'separation', severity: 'severe', message, actions: REMEDIES }
}

export function overdispersionNotices(glm: Glm, pearson: number, freedom: number): Notice[] {
  const ratio = pearson / freedom
  if (!isOverdispersed(pearson, freedom)) return []
  const isPoisson = glm.family === 'poisson'
  const message =
    `The counts vary ${formatValue(ratio)} times as much as the ${isPoisson ? 'Poisson' : 'binomial'} family allows, so the intervals are too narrow. ` +
    (isPoisson ? 'The negative binomial allows for this.' : 'The bootstrap allows for this.')
  const action = isPoisson ? USE_NEGATIVE_BINOMIAL : USE_BOOTSTRAP
  return [{ code: 'overdispersion', message, actions: [action] }]
}

export function ceilingNotice(name: string): Notice {
  const [family, label, finding] =
    name === 'size'
      ? ['poisson', 'Poisson', 'The counts vary no more than Poisson counts do']
      : ['gaussian', 'normal', 'The errors have no heavier tails than normal ones']
  const message = `${finding}, so ${name} is in effect infinite and the fit is that of the ${label} family.`
  return { code: 'degenerate', message, actions: [{ label: `Use the ${label} family`, patch: { model: { family } } }] }
}

/** The Student family is chosen for the shape of its errors, and its standard errors rest on that shape. */
export function errorShapeNotices(glm: Glm, values: Float64Array): Notice[] {
  const { response, precision } = glm
  const errors = fittedMeans(glm, values).map((mean, row) => (response[row] - mean) * Math.sqrt(precision?.[row] ?? 1))
  const gap = shapeGap(errors, FAMILIES.student.at(extrasIn(glm, values)).outcome(0, 1))
  if (!gap) return []
  const message =
    `The Student t family does not match the shape of the errors: ${gap}. ` +
    'Look for a missing predictor, or try the logarithm of a skewed response.'
  return [{ code: 'poor-fit', message }]
}

export const EXACT_FIT: Notice = {
  code: 'degenerate',
  message:
    'The predictors reproduce the response exactly, so the standard errors and tests mean nothing. Is the response constant, or calculated from them?'
}

export const TOO_WIDE: Notice = {
  code: 'no-standard-errors',
  message:
    'With so many coefficients the information matrix is not formed, so there are no standard errors. A penalty or a group term suits such a model better.',
  actions: [ADD_RIDGE]
}
