// Turns a model's EM into the capabilities that methods ask for.
import { formatValue } from '@shared/document/format'
import { MAX_STARTS, type StartSettings } from '@shared/recipe/models/em-fields'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { suggestion } from '@shared/table/table'
import type { Context } from '../context'
import type { Estimate, Fit } from '../fit'
import { NO_UNCERTAINTY } from '../inference/none'
import { withScratch } from '../kernels/scratch'
import type { Model, Parameter } from '../model'
import { createRandom } from '../numeric/random'
import type { Limits } from './ascend'
import { runFrom, search, type Em, type Plan, type SearchRecord } from './search'

/** A model with its number of components, states or factors fixed. */
export interface EmModel<Data> {
  em: Em<Data>
  settings: StartSettings
  seed: number
  parameters: Parameter[]
  /** For AIC and BIC. */
  freeParameters: number
  observations: number
  /** How many starts to try unless the recipe says. */
  starts: number
  data(weights?: Float64Array): Data
  sample?(data: Data): Plan<Data>['sample']
  /** See `Plan.reconsider`. `shortfall` is how far the maximum is from beating a smaller size by BIC. */
  reconsider?(data: Data, point: Float64Array, shortfall: number, context: Context): Float64Array | undefined
  /** In the data's units and the documented order. */
  toValues(point: Float64Array, data: Data): Float64Array
  toPoint(values: Float64Array): Float64Array
  /** What the model adds to the measures and notices that all share. */
  review(estimate: Estimate, state: EmState): { measures?: Fit['measures']; notices: Notice[] }
}

/** The `state` of an estimate that came from a search. */
export interface EmState extends SearchRecord {
  logLik: number
  collapsed: boolean
  /** The numbers of components or states among which BIC chose. */
  sizes?: { size: number; logLik: number; bic: number; collapsed: boolean; chosen: boolean }[]
}

export type Searched = Estimate & { state: EmState }
export type Estimation = Required<Pick<Model, 'estimator' | 'assess'>>

/** A thousandth or so of a standard error. */
const REFITTING: Limits = { tolerance: 1e-6, iterations: 5000 }
const STARTS_AFTER_COLLAPSE = 6

/** As many starts as a fixed amount of arithmetic buys, given the cost of one step. */
export function affordableStarts(cost: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, Math.round(1.5e7 / cost)))
}

/** The analyst's starting values, with the plain guess for any that they left out. */
function ownStart<Data>(model: EmModel<Data>, data: Data, context: Context): Float64Array | undefined {
  const given = Object.entries(model.settings.start ?? {})
  if (given.length === 0) return undefined
  const steps = model.em.prepare(data, context)
  const values = model.toValues(steps.start(0, createRandom(model.seed)), data)
  const names = model.parameters.map(({ name }) => name)
  for (const [name, value] of given) {
    const index = names.indexOf(name)
    if (index < 0) refuse(`"${name}" in the starting values is not a parameter.${suggestion(name, names)}`)
    const { min, max } = model.parameters[index]
    if (value < min || value > max)
      refuse(`The starting value of "${name}" must be between ${formatValue(min)} and ${formatValue(max)}.`)
    values[index] = value
  }
  const point = model.toPoint(values)
  if (!Number.isFinite(steps.step(point).logLik))
    refuse('The starting values are impossible: look for a weight or SD of 0, or correlations that contradict.')
  return point
}

export function searchFor<Data>(model: EmModel<Data>, data: Data, context: Context, rival?: number): Searched {
  const own = ownStart(model, data, context)
  const { seed, settings } = model
  const [starts, persist] = [settings.starts ?? (own ? 1 : model.starts), !own && settings.starts === undefined]
  const sample = starts > 1 ? model.sample?.(data) : undefined
  const reconsider: Plan<Data>['reconsider'] = ({ point, logLik }) =>
    starts > 1 ? model.reconsider?.(data, point, (rival ?? logLik) - logLik, context) : undefined
  const { best, record } = search(model.em, { data, sample, starts, persist, reconsider, own, seed, rival }, context)
  const state = { ...record, logLik: best.logLik, collapsed: best.handicap === Infinity }
  return { values: model.toValues(best.point, data), converged: best.converged, state }
}

/** Climbs from an estimate for similar data. A collapse that fresh starts cannot avoid counts as a failure. */
function refit<Data>(model: EmModel<Data>, data: Data, start: Estimate, context: Context): Estimate {
  const steps = model.em.prepare(data, context)
  const point = model.toPoint(start.values)
  let run = runFrom(steps, steps.resume?.(point) ?? point, REFITTING)
  if (run.handicap === Infinity) {
    const plan = { data, sample: model.sample?.(data), starts: STARTS_AFTER_COLLAPSE, persist: false, seed: model.seed }
    run = search(model.em, plan, context).best
  }
  return { values: model.toValues(run.point, data), converged: run.converged && run.handicap < Infinity }
}

export const bicPenalty = <Data>(model: EmModel<Data>): number => model.freeParameters * Math.log(model.observations)

function searchNotices({ converged, state: { starts, collapsed } }: Searched): Notice[] {
  if (collapsed) return []
  if (!converged) {
    const message =
      'EM was still climbing when it reached its limit of steps. The data say little about some parameters: try a simpler model.'
    return [{ code: 'not-converged', severity: 'severe', message }]
  }
  if (starts.length === 1 || starts.filter(({ outcome }) => outcome === 'best').length > 1) return []
  const more = Math.min(MAX_STARTS, 4 * starts.length)
  const message = `Only one start reached the best maximum, so a better one may exist. Try more starts, or a simpler model.`
  const actions = more > starts.length ? [{ label: `Try ${more} starts`, patch: { model: { starts: more } } }] : []
  return [{ code: 'local-maxima', message, actions }]
}

export function assessSearch<Data>(model: EmModel<Data>, estimate: Estimate): Fit {
  const searched = estimate as Searched
  const { logLik } = searched.state
  const { measures, notices } = model.review(estimate, searched.state)
  return {
    ...estimate,
    uncertainty: NO_UNCERTAINTY,
    measures: { logLik, aic: 2 * model.freeParameters - 2 * logLik, bic: bicPenalty(model) - 2 * logLik, ...measures },
    notices: [...notices, ...searchNotices(searched)]
  }
}

export function estimation<Data>(model: EmModel<Data>): Estimation {
  return {
    estimator:
      (context) =>
      ({ weights, start } = {}) =>
        withScratch(() => {
          const data = model.data(weights)
          return start ? refit(model, data, start, context) : searchFor(model, data, context)
        }),
    assess: (estimate) => assessSearch(model, estimate)
  }
}
