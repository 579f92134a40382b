import type { Analysis } from '@shared/recipe/analysis'
import { refuse } from '@shared/refusal'
import type { Monitored } from '../../diagnostics/convergence'
import { estimateLoo, looMeasures, looNotices, type Loo } from '../../diagnostics/loo'
import { summariseDraws, type DrawSummary } from '../../diagnostics/summary'
import type { Fit, FitRequest, MethodDefinition } from '../../fit'
import type { Sampled } from '../../inference/draws'
import type { Exact } from '../../inference/exact'
import type { Model } from '../../model'
import { createRandom } from '../../numeric/random'
import { assignPriors, describePriors, isFixed, type Assigned } from '../../priors/assign'

import { runChains, type Plan, type Run } from './chains'
import { checkOptions, checkStart, dependenceNotices, overdispersionNotices } from './checks'
import { priorObstacle, requireUnknowns } from './checks'
import { closedForm, fixedValues, marginalOf, simulate, type ClosedForm } from './conjugate'
import { runMeasures, runNotices, wentBadly } from './judgement'
import { linearPosterior } from './linear'
import { plansFor } from './plans'
import { mendLoo, refitNotices } from './refit'

export interface BayesDetails {
  /** Absent for a closed form. */
  sampling?: Omit<Run, 'draws'> & { plan: Plan; fallbacks: Plan[] }
  loo?: Loo
}

export type BayesFit = Fit<Sampled | Exact, BayesDetails>
type Request = FitRequest<'bayes'>

const NOT_CONJUGATE =
  'The exact sampler needs conjugate priors: beta for a probability, gamma for a rate, or for a normal model either ' +
  'normal coefficients with sigma fixed, or flat ones with sigma^2 inverse gamma. The automatic sampler takes any priors.'

function exactFit({ problem, settings, context }: Request, form: ClosedForm, priors: Assigned[]): BayesFit {
  const { seed, level } = problem.analysis
  const values = fixedValues(priors).map((fixed, index) => {
    const law = marginalOf(form, index)
    return !law ? fixed : Number.isFinite(law.mean) ? law.mean : law.quantile(0.5)
  })
  const draws = simulate(form, values, settings.chains, settings.draws, createRandom(seed, 'exact'))
  const summaries = settings.sampler === 'auto' ? summariseDraws(draws, level, context) : undefined
  const uncertainty: Exact = { kind: 'exact', form, draws, summaries }
  return { values, converged: true, uncertainty, measures: {}, notices: [], details: {} }
}

/** Under a model's own priors, a parameter that is the same in every draw is so by construction: a lone weight. */
function monitoredOf(model: Model, priors: Assigned[], summaries: DrawSummary[]): Monitored[] {
  return summaries
    .map((summary, index) => ({ ...summary, name: model.parameters[index].name, index }))
    .filter(({ index, se }) => (priors[index] ? !isFixed(priors[index]) : se > 0))
}

/** The first of the plans that goes well, or else the last. */
function sampledFit(request: Request, plans: Plan[], priors: Assigned[], earlier?: Run): BayesFit {
  const { problem, model, settings, context } = request
  const [plan, ...others] = plans
  const run = runChains(request, plan, earlier)
  if (!run) return sampledFit(request, others, priors)
  context.report({ stage: 'Checking the chains' })
  const summaries = summariseDraws(run.draws, problem.analysis.level, context)
  const monitored = monitoredOf(model, priors, summaries)
  if (others.length > 0 && wentBadly(plan, run, monitored)) return sampledFit(request, others, priors)
  const notices = runNotices(plan, run, monitored, settings)
  return {
    values: Float64Array.from(summaries, ({ estimate }) => estimate),
    converged: !notices.some(({ code }) => code === 'not-converged'),
    uncertainty: { kind: 'draws', draws: run.draws, summaries },
    measures: runMeasures(plan, run),
    notices,
    details: { sampling: { plan, fallbacks: others, steps: run.steps, chains: run.chains } }
  }
}

/** What decides a chain's path. */
function chainKey({ method, predict, questions, level, ...rest }: Analysis): string {
  return JSON.stringify([rest, { ...method, draws: undefined, loo: undefined }])
}

/** Carries on the chains of the previous fit, if this one differs from it only in being no shorter. */
function continuedFit(request: Request, priors: Assigned[]): BayesFit | undefined {
  const { previous, problem, settings } = request
  if (!previous || chainKey(previous.analysis) !== chainKey(problem.analysis)) return undefined
  const { uncertainty, details } = previous.fit as BayesFit
  if (!details?.sampling || uncertainty.draws.length > settings.draws) return undefined
  const { plan, fallbacks, ...run } = details.sampling
  return sampledFit(request, [plan, ...fallbacks], priors, { ...run, draws: uncertainty.draws })
}

function fitByConditionals(request: Request): BayesFit {
  const { model, settings, context } = request
  if (settings.sampler !== 'auto' && settings.sampler !== 'gibbs')
    refuse(`This model is sampled by Gibbs, and not by "${settings.sampler}".`)
  if (Object.keys({ ...settings.priors, ...settings.start }).length > 0)
    refuse('This model sets its own weak priors and starting values, so it takes no "priors" or "start".')
  const conditionals = model.conditionals!(context)
  const found = continuedFit(request, []) ?? sampledFit(request, [{ sampler: 'conditionals' }], [])
  return {
    ...found,
    priors: conditionals.priors.map((prior) => ({ ...prior, stated: false })),
    notices: [...(conditionals.review?.(found.values) ?? []), ...found.notices]
  }
}

function freshFit(request: Request, priors: Assigned[]): BayesFit {
  const { model, settings } = request
  const { sampler } = settings
  const linear = ['auto', 'exact', 'gibbs'].includes(sampler) ? linearPosterior(model, priors) : undefined
  const form = sampler === 'auto' || sampler === 'exact' ? closedForm(model, priors, linear) : undefined
  if (form) return exactFit(request, form, priors)
  if (sampler === 'exact') refuse(NOT_CONJUGATE)
  return sampledFit(request, plansFor(request, priors, linear), priors)
}

function fitWithPriors(request: Request): BayesFit {
  const { model, settings } = request
  const priors = assignPriors(model, settings.priors)
  requireUnknowns(model, priors)
  checkStart(settings, priors)
  return { ...(continuedFit(request, priors) ?? freshFit(request, priors)), priors: describePriors(priors) }
}

function withLoo({ problem, model, context }: Request, fit: BayesFit): BayesFit {
  context.report({ stage: 'Scoring predictions' })
  const { draws } = fit.uncertainty
  // Until the chains agree, a high k says nothing about a row.
  const isSound = !fit.notices.some(({ severity }) => severity === 'severe')
  const loo = estimateLoo(problem, model, draws, context)
  if (isSound) mendLoo(loo, { problem, draws }, model, context)
  return {
    ...fit,
    measures: { ...fit.measures, ...looMeasures(loo, model) },
    notices: [...fit.notices, ...(isSound ? looNotices(loo, model) : []), ...refitNotices(loo)],
    details: { ...fit.details, loo }
  }
}

function fit(request: Request): Fit {
  const { problem, model, settings, context } = request
  checkOptions(settings)
  const found = model.conditionals ? fitByConditionals(request) : fitWithPriors(request)
  if (!found.values.every(Number.isFinite))
    refuse(
      'The numbers are too large or too small to compute a posterior with. Change the units of the data or the priors.'
    )
  const scored = settings.loo && model.likelihood && !model.sequential ? withLoo(request, found) : found
  const notices = [...scored.notices, ...dependenceNotices(problem, model), ...overdispersionNotices(model, context)]
  return { ...scored, notices }
}

export default {
  kind: 'bayes',
  obstacle: (model) => (model.conditionals ? undefined : priorObstacle(model)),
  fit
} satisfies MethodDefinition<'bayes'>
