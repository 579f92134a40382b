import type { Notice } from '@shared/result/notice'
import type { Fit, FitRequest, MethodDefinition } from '../../fit'
import { NO_UNCERTAINTY } from '../../inference/none'
import type { Model } from '../../model'
import { isBounded } from '../../numeric/bounds'
import { lbfgsMaximum } from '../../numeric/lbfgs'
import { createRandom } from '../../numeric/random'
import { assignPriors, describePriors, type Assigned } from '../../priors/assign'
import { feasibleStart, findMode, type Mode } from '../../priors/mode'
import { likelihoodSource, Posterior, type Source } from '../../priors/posterior'
import { makePrior } from '../../priors/prior'
import { checkRidges } from '../../priors/propriety'
import { overdispersionNotices, priorObstacle, requireUnknowns } from '../bayes/checks'
import { normalApproximation } from './approximation'
import { proximalMaximum } from './proximal'

/** A value this near a bound, in units of the parameter's natural size, is on it. */
const ON_BOUND = 1e-7

const hasKink = (prior: Assigned): boolean => prior.family === 'laplace' && !isBounded(prior)

function smoothMode(model: Model, priors: Assigned[], source: Source): { posterior: Posterior; mode: Mode } {
  const posterior = new Posterior(model, priors, source, false)
  return { posterior, mode: findMode(posterior) }
}

/** The Laplace priors become penalties on an otherwise smooth posterior, and their parameters start on the kinks. */
function kinkedMode(model: Model, priors: Assigned[], source: Source): { posterior: Posterior; mode: Mode } {
  const rest = priors.map((prior) => (hasKink(prior) ? { ...prior, law: makePrior('flat').law } : prior))
  const posterior = new Posterior(model, rest, source, false)
  const kinked = posterior.free.map((index) => (hasKink(priors[index]) ? priors[index].arguments : undefined))
  const penalty = {
    kinks: Float64Array.from(kinked, (given) => given?.[0] ?? 0),
    rates: Float64Array.from(kinked, (given) => (given ? 1 / given[1] : 0))
  }
  const objective = posterior.objective()
  const likely = feasibleStart(posterior)
  const sparse = likely.map((value, at) => kinked[at]?.[0] ?? value)
  // Only a linear model is sure to have no other peak between the kinks and the likelihood's maximum.
  const start = model.linear && objective(sparse, sparse.slice()) > -Infinity ? sparse : likely
  return { posterior, mode: proximalMaximum(objective, penalty, start, posterior.scales) }
}

/** Fills in the deviations' conditional modes: the latent coordinates are climbed, and the rest drawn without noise. */
function addDeviations(model: Model, values: Float64Array): void {
  const hierarchy = model.hierarchy?.()
  if (!hierarchy) return
  const start = hierarchy.start().latent
  const unused = new Float64Array(values.length)
  const { point } = lbfgsMaximum(
    (latent, gradient) => hierarchy.evaluate(values, latent, unused, gradient),
    start,
    start.map(() => 1)
  )
  hierarchy.complete(values, point, { ...createRandom(), normal: () => 0 })
}

function noticesOf(posterior: Posterior, values: Float64Array, converged: boolean): Notice[] {
  if (!converged) {
    const message =
      'The search for the mode did not settle: the posterior may have no peak, as when a prior is infinite at a bound. Use other priors, or sample the whole posterior.'
    return [{ code: 'not-converged', severity: 'severe', message }]
  }
  return posterior.free.flatMap((index) => {
    const { name, min, max } = posterior.priors[index]
    const unit = Math.min(max - min, posterior.unitOf(index))
    if (Math.min(values[index] - min, max - values[index]) > ON_BOUND * unit) return []
    const message = `The mode of ${name} is on the edge of its range, where it says little about the rest of the posterior. Sample the whole posterior.`
    return [{ code: 'degenerate', message }]
  })
}

function fit({ problem, model, settings, context }: FitRequest<'map'>): Fit {
  const priors = assignPriors(model, settings.priors)
  requireUnknowns(model, priors)
  const likelihood = model.likelihood!()
  const source = likelihoodSource(likelihood)
  const isKinked = priors.some(hasKink)
  const { posterior, mode } = (isKinked ? kinkedMode : smoothMode)(model, priors, source)
  if (!isKinked) checkRidges(model, posterior, mode, context)
  const values = posterior.valuesAt(mode.point).slice()
  const logLik = likelihood.evaluate(values)
  addDeviations(model, values)
  const notices = noticesOf(posterior, values, mode.converged).map((notice) => ({
    ...notice,
    actions: [{ label: 'Sample the posterior', patch: { method: { ...settings, kind: 'bayes' } } }]
  }))
  const approximation = notices.length === 0 ? normalApproximation(problem, model, posterior, mode) : undefined
  return {
    values,
    converged: mode.converged,
    uncertainty: approximation ?? NO_UNCERTAINTY,
    measures: { logLik },
    notices: approximation ? overdispersionNotices(model, context) : notices,
    priors: describePriors(priors)
  }
}

export default { kind: 'map', obstacle: priorObstacle, fit } satisfies MethodDefinition<'map'>
