import type { PenalizedSettings } from '@shared/recipe/methods/penalized'
import type { FamilyName, LinkName } from '@shared/recipe/models/regression'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { PLAIN_METHOD, type Fit, type FitRequest, type MethodDefinition } from '../../fit'
import { makeFolds } from '../../folds'
import { NO_UNCERTAINTY, type NoUncertainty } from '../../inference/none'
import type { Model } from '../../model'
import { observationCount } from '../../models/regression/extras'
import type { Glm } from '../../models/regression/glm'
import { methodOf } from '../../registry'
import { fitPenalised, scaledCoefficients, type PenalisedFit } from './fit'
import { glmOf, meanPrecision } from './surface'
import type { Validation } from './validation'

const MAX_PATH_LINES = 60

const CONVEX_LINKS: Record<FamilyName, LinkName[]> = {
  gaussian: ['identity'],
  student: [],
  binomial: ['logit', 'probit', 'cloglog', 'log'],
  poisson: ['log', 'identity'],
  negbinomial: ['log'],
  gamma: ['log', 'inverse']
}

export interface PenalizedDetails {
  mix: number
  /** In falling order, with the position of the one that is reported. */
  lambdas: number[]
  chosen: number
  /** How many penalised coefficients are not 0, at each strength. */
  kept: number[]
  /** The largest coefficients along the path, each for one SD of its column. */
  lines: { parameter: number; values: number[] }[]
  /** For each coefficient: its column's SD, and what it is multiplied by in the penalty. Infinite for a constant. */
  spreads: Float64Array
  penalties: Float64Array
  /** The n of the mean loss. */
  cases: number
  validation?: Validation
}

const NOT_CONVERGED: Notice = {
  code: 'not-converged',
  severity: 'severe',
  message:
    'The search did not settle at this strength, so these are not the best values. Use a stronger penalty, or the default link.'
}

function obstacle({ linear, parameters }: Model): string | undefined {
  if (!linear || parameters.some(({ role }) => role === 'deviation'))
    return 'It needs a regression without group terms.'
  const { family, link, design } = linear
  if (!CONVEX_LINKS[family.name].includes(link.name))
    return `The loss of the ${family.name} family with the ${link.name} link is not convex. Use priors instead.`
  return design.columns.length > Number(design.intercept) ? undefined : 'It has no predictors to penalise.'
}

function mixOf({ penalty, mix, lambda, lambdas, choice }: PenalizedSettings): number {
  if (mix !== undefined && penalty !== 'elastic-net') refuse('"mix" applies only to the elastic net.')
  if (lambda !== 'cv' && (lambdas || choice))
    refuse(`"${lambdas ? 'lambdas' : 'choice'}" applies only when "lambda" is "cv".`)
  return { lasso: 1, ridge: 0, 'elastic-net': mix ?? 0.5 }[penalty]
}

function checkResponse({ response, linear }: Model): void {
  const [first] = response!.values
  if (response!.values.every((value) => value === first) && !linear!.offset)
    refuse(`${response!.name} is the same in every row, so there is nothing for predictors to explain.`)
}

function detailsOf(glm: Glm, mix: number, { lambdas, chosen, path, validation }: PenalisedFit): PenalizedDetails {
  const skipped = Number(!glm.intercept)
  const inDataUnits = (scaled: Float64Array): Float64Array =>
    scaled.map((value, column) => value / glm.scaling.factors[column]).slice(skipped)
  const [atChosen, atEnd] = [chosen, lambdas.length - 1].map((step) => scaledCoefficients(glm, path.points[step]))
  const size = (values: Float64Array, column: number): number => Math.abs(values[column]) * path.spreads![column]
  const shown = [...new Set([...path.points[chosen].support, ...path.points.at(-1)!.support])]
    .filter((column) => column > 0)
    .sort((a, b) => size(atChosen, b) - size(atChosen, a) || size(atEnd, b) - size(atEnd, a))
    .slice(0, MAX_PATH_LINES)
  return {
    mix,
    lambdas,
    chosen,
    kept: path.points.map(({ support, values }) => values.filter((value, at) => value !== 0 && support[at] > 0).length),
    lines: shown.map((column) => ({
      parameter: column - skipped,
      values: path.points.map(({ support, values }) => (values[support.indexOf(column)] ?? 0) * path.spreads![column])
    })),
    spreads: inDataUnits(path.spreads!),
    penalties: inDataUnits(path.penalties!),
    cases: observationCount(glm),
    validation
  }
}

/** The error was still falling where the strengths that the analyst listed ran out. */
function edgeNotices({ lambdas: given }: PenalizedSettings, { lambdas, validation }: PenalisedFit): Notice[] {
  const weakest = lambdas.at(-1)!
  if (!given || lambdas.length < 2 || weakest === 0 || validation!.minimum < lambdas.length - 1) return []
  const message = 'The weakest penalty that was tried predicts best, so a still weaker one may do better.'
  return [
    { code: 'grid-edge', message, actions: [{ label: 'Try the full range', patch: { method: { lambdas: null } } }] }
  ]
}

function fit(request: FitRequest<'penalized'>): Fit<NoUncertainty, PenalizedDetails> {
  const { problem, model, settings, context } = request
  const mix = mixOf(settings)
  checkResponse(model)
  const glm = glmOf(model.linear!, model)
  const folds = settings.lambda === 'cv' ? makeFolds(problem, model, { folds: settings.folds }) : undefined
  // Without a penalty nothing guards against separation or redundant columns, so the plain fit's checks apply.
  const checkPlain = (): Notice[] => methodOf('mle').fit({ ...request, settings: PLAIN_METHOD }).notices
  const found = fitPenalised({ glm, mix, standardize: settings.standardize, folds }, settings, context)
  const { lambdas, chosen, validation, coefficients, extras, converged } = found
  const values = new Float64Array(model.parameters.length)
  values.set(coefficients.subarray(Number(!glm.intercept)))
  // Sigma and shape are those of a row whose weight, as given, is 1.
  const scale = meanPrecision(model)
  values.set(
    extras.map((extra) => (glm.family === 'gamma' ? extra / scale : extra * Math.sqrt(scale))),
    values.length - extras.length
  )
  const details = detailsOf(glm, mix, found)
  const validated = validation && {
    cvError: validation.errors[chosen],
    lambdaMin: lambdas[validation.minimum],
    lambdaOneSe: lambdas[validation.oneSe]
  }
  return {
    values,
    converged,
    uncertainty: NO_UNCERTAINTY,
    measures: { lambda: lambdas[chosen], selected: details.kept[chosen], ...validated },
    notices: [
      ...(converged ? [] : [NOT_CONVERGED]),
      ...edgeNotices(settings, found),
      ...(lambdas[chosen] === 0 ? checkPlain() : [])
    ],
    details
  }
}

export default { kind: 'penalized', obstacle, fit } satisfies MethodDefinition<'penalized'>
