// Standard errors and measures for any maximum of a likelihood.
import { listed } from '@shared/document/format'
import type { Notice } from '@shared/result/notice'
import type { Likelihood } from './capabilities'
import { observedFactor } from './climb'
import type { Estimate, Fit } from './fit'
import { spreadWithout, type Covariance } from './inference/covariance'
import { NO_UNCERTAINTY } from './inference/none'
import type { Model, Problem } from './model'
import { multiplyMatrices, outerSquare, sideOf } from './numeric/matrix'
import { range } from './numeric/statistics'
import { ADD_PRIORS } from './remedies'
import { meatOf, needsSandwich } from './robust'

export const NOT_CONVERGED: Notice = {
  code: 'not-converged',
  severity: 'severe',
  message:
    'The search for the maximum did not settle, so these are not the best values. Simplify the model, try other starting values, or add priors.',
  actions: [ADD_PRIORS]
}

const NOT_IDENTIFIED: Notice = {
  code: 'degenerate',
  severity: 'severe',
  message:
    'The likelihood is flat in some direction or peaks on a boundary, so the data do not fix every parameter and there are no standard errors. Simplify the model, or add priors.',
  actions: [ADD_PRIORS]
}

/** Why a search did not settle. A spread that has shrunk to nothing means that there was no maximum to find. */
export function unsettledNotice({ parameters }: Model, values: Float64Array): Notice {
  const collapsed = parameters.find(
    (parameter, index) => parameter.role === 'scale' && values[index] < 1e-6 * (parameter.scale ?? 0)
  )
  if (!collapsed) return NOT_CONVERGED
  const message =
    `So many rows are fitted exactly, as tied values can be, that the likelihood rises without limit as ${collapsed.name} ` +
    'shrinks to 0. There is no maximum. Set the repeated rows aside, or choose another family.'
  return { code: 'degenerate', severity: 'severe', message }
}

/** `logLik`, AIC and BIC. Survey weights make it no true likelihood, so they get none. */
export function criteria(
  logLik: number,
  parameters: number,
  { rows, weights }: Pick<Model, 'rows' | 'weights'>
): Record<string, number> {
  if (weights?.kind === 'sampling') return { logLik: NaN, aic: NaN, bic: NaN }
  return { logLik, aic: 2 * parameters - 2 * logLik, bic: Math.log(rows.used) * parameters - 2 * logLik }
}

/** Each row's score for each parameter, by central differences. */
function rowScores(
  likelihood: Likelihood,
  values: Float64Array,
  covariance: Float64Array,
  rows: number
): Float64Array[] {
  const size = sideOf(covariance)
  return range(size).map((index) => {
    const step = 1e-4 * Math.sqrt(covariance[index * (size + 1)])
    const [ahead, behind] = [new Float64Array(rows), new Float64Array(rows)]
    if (step === 0) return ahead
    likelihood.pointwise(values.with(index, values[index] + step), ahead)
    likelihood.pointwise(values.with(index, values[index] - step), behind)
    return ahead.map((value, row) => (value - behind[row]) / (2 * step))
  })
}

/**
 * The fit without its standard errors if it rests on a plateau, as under separation. Differences can find curvature
 * there from the slope on one side, but half a standard error to the other side costs nothing, where it should cost 1/8.
 */
export function unlessOnPlateau(model: Model, fit: Fit): Fit {
  const { covariance, source } = fit.uncertainty as Partial<Covariance>
  if (!covariance || source !== 'observed') return fit
  const { values } = fit
  const likelihood = model.likelihood!()
  const top = likelihood.evaluate(values)
  const isFlat = (index: number, errors: number): boolean => {
    const step = errors / Math.sqrt(covariance[index * (values.length + 1)])
    const moved = values.map((value, other) => value + step * covariance[index * values.length + other])
    return moved[index] !== values[index] && Math.abs(likelihood.evaluate(moved) - top) < 1e-6
  }
  const isPeak = range(values.length).every((index) => !isFlat(index, 0.5) && !isFlat(index, -0.5))
  return isPeak ? fit : { ...fit, uncertainty: NO_UNCERTAINTY, notices: [NOT_IDENTIFIED] }
}

/** The parameters that the search has pressed against a bound. */
function onBounds({ parameters }: Model, values: Float64Array): number[] {
  const isAt = (value: number, bound: number): boolean =>
    Number.isFinite(bound) && Math.abs(value - bound) <= 1e-6 * Math.max(1, Math.abs(bound))
  return range(values.length).filter(
    (index) =>
      parameters[index].role !== 'scale' &&
      [parameters[index].min, parameters[index].max].some((bound) => isAt(values[index], bound))
  )
}

function boundNotice({ parameters }: Model, indices: number[]): Notice {
  const names = listed(indices.map((index) => parameters[index].name))
  const message = `The likelihood is highest at the limit set for ${names}. There is no standard error there, and those of the other parameters take it as known.`
  return { code: 'degenerate', message }
}

/** From the observed information, inside a sandwich where the rows call for one. `fixed` ones get no standard error. */
export function assessLikelihood(problem: Problem, model: Model, estimate: Estimate, fixed: number[] = []): Fit {
  const likelihood = model.likelihood!()
  const values = estimate.values.map((value) => value || 0)
  const estimated = estimate.values.filter((value) => !Number.isNaN(value)).length
  const measures = criteria(likelihood.evaluate(values), estimated, model)
  const surface = { parameters: model.parameters, evaluate: likelihood.evaluate.bind(likelihood), fixed }
  const observed = estimate.converged ? observedFactor(surface, estimate.values) : undefined
  const bounded = observed || !estimate.converged || fixed.length > 0 ? [] : onBounds(model, values)
  if (bounded.length > 0 && bounded.length < estimated) {
    const rest = assessLikelihood(problem, model, estimate, bounded)
    return { ...rest, notices: [boundNotice(model, bounded), ...rest.notices] }
  }
  if (!observed)
    return { ...estimate, measures, uncertainty: NO_UNCERTAINTY, notices: estimate.converged ? [NOT_IDENTIFIED] : [] }

  const inverse = outerSquare(observed)
  const meat = needsSandwich(problem, model)
    ? meatOf(problem, model, rowScores(likelihood, values, inverse, model.rows.used))
    : undefined
  const factor = meat ? multiplyMatrices(inverse, meat.factor) : observed
  const { source = 'observed', freedom = Infinity } = meat ?? {}
  const uncertainty: Covariance = { kind: 'covariance', ...spreadWithout(factor, fixed), source, freedom }
  return { ...estimate, measures, uncertainty, notices: meat?.notices ?? [] }
}
