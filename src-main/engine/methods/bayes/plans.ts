// Chooses how to sample. A later plan is tried only if the one before it goes badly.
import type { FitRequest } from '../../fit'

import { isFixed, isImproper, smoothed, type Assigned } from '../../priors/assign'
import { feasibleStart, findMode, scalesToHold } from '../../priors/mode'
import { Posterior } from '../../priors/posterior'
import { checkCollapse, checkRidges, checkTails } from '../../priors/propriety'
import { sourceOf, type Plan } from './chains'
import type { LinearPosterior } from './linear'
import { metricAt, type Metric } from './samplers/space'
import { MEAN_TURN } from './samplers/split'
import { suitsWideSweep } from './wide'

/** As between the draws of split Hamiltonian Monte Carlo: means gain far more than the tails lose. */
const OVERRELAXATION = Math.cos(MEAN_TURN)
/** Past this many gradients a draw, which is about what NUTS needs, the posterior is too far from normal. */
const maxSplitSteps = (size: number): number => 6 * Math.max(1.3, size ** 0.25)
const CAREFUL_ACCEPTANCE = 0.99
/** Rows × parameters. Below it a gradient costs less than storing and checking a draw, so finer steps pay. */
const CHEAP_GRADIENT = 10_000
const FINE_ACCEPTANCE = 0.95

/** The normal approximation at the mode. It refuses an improper posterior on the way. */
function approximate({ model, context }: FitRequest<'bayes'>, priors: Assigned[], linear?: LinearPosterior): Metric {
  const posterior = new Posterior(model, smoothed(priors), sourceOf(model, { linear }))
  const mayBeImproper = !linear && priors.some(isImproper)
  if (mayBeImproper) checkTails(model, posterior, feasibleStart(posterior))
  const mode = findMode(posterior, scalesToHold(model, posterior))
  if (mayBeImproper) checkRidges(model, posterior, mode, context)
  checkCollapse(model, posterior, mode)
  return metricAt(model, posterior, mode)
}

export function plansFor(request: FitRequest<'bayes'>, priors: Assigned[], linear?: LinearPosterior): Plan[] {
  const { sampler, targetAcceptance, start } = request.settings
  const maySweep = (sampler === 'auto' || sampler === 'gibbs') && !targetAcceptance && !start && !linear
  if (maySweep && suitsWideSweep(request.model, priors)) return [{ sampler: 'conditionals' }]
  const metric = approximate(request, priors, linear)
  if (metric.centre.length === 0) return [{ sampler: 'gibbs', metric, linear }]
  if (sampler === 'gibbs' || sampler === 'metropolis' || sampler === 'independence')
    return [{ sampler, metric, linear }]
  const nuts: Plan = { sampler: 'nuts', metric, linear, targetAcceptance }
  if (targetAcceptance) return [nuts]
  const careful = { ...nuts, targetAcceptance: CAREFUL_ACCEPTANCE }
  const leastStepSize = MEAN_TURN / maxSplitSteps(metric.centre.length)
  const split: Plan = { sampler: 'split', metric, linear, overrelaxation: OVERRELAXATION, leastStepSize }
  // Drawing the parameters that were integrated out costs as much as a gradient, at every draw.
  const integratesOut = metric.centre.length + priors.filter(isFixed).length < request.model.parameters.length
  if (integratesOut || request.model.rows.used * priors.length < CHEAP_GRADIENT)
    split.targetAcceptance = FINE_ACCEPTANCE
  return sampler === 'auto' ? [split, nuts, careful] : [nuts, careful]
}
