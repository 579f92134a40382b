import { refuse } from '@shared/refusal'
import { assessLikelihood, unsettledNotice } from '../../assess'
import { canEstimate, estimatorOf } from '../../climb'
import type { Fit, FitRequest, MethodDefinition } from '../../fit'
import { hasCovariance } from '../../inference/covariance'
import { NO_UNCERTAINTY } from '../../inference/none'
import { MAX_PROFILED, profileIntervals } from './profile'

function maximum({ problem, model, settings, context }: FitRequest<'mle'>): Fit {
  if (model.plainFit) return model.plainFit(context)
  const options = { restricted: settings.reml }
  const estimate = estimatorOf(model, context, options)()
  if (model.assess) return model.assess(estimate, context, options)
  if (model.likelihood) return assessLikelihood(problem, model, estimate)
  return { ...estimate, uncertainty: NO_UNCERTAINTY, measures: {}, notices: [] }
}

function fit(request: FitRequest<'mle'>): Fit {
  const { problem, model, settings, context } = request
  if (settings.reml && !model.hierarchy) refuse('REML ("reml") applies only to a regression with group terms.')
  const found = maximum(request)
  const explained =
    found.converged || found.notices.some(({ code }) => code === 'separation' || code === 'not-converged')
  if (!explained)
    return { ...found, uncertainty: NO_UNCERTAINTY, notices: [unsettledNotice(model, found.values), ...found.notices] }
  const fitted = { problem, model, fit: found }
  if (settings.interval === 'wald' || !found.converged || !hasCovariance(fitted)) return found
  const { uncertainty } = fitted.fit
  // An estimate on its boundary may come with an exact interval, which profiling could not improve.
  if (uncertainty.profile) return found
  if (!model.likelihood)
    refuse('Profile intervals need a likelihood, which this model does not state. Use the bootstrap.')
  if (settings.reml || !['observed', 'expected'].includes(uncertainty.source)) {
    refuse(
      'Profile intervals need the full likelihood of independent rows: not REML, clusters, a time order or sampling weights.'
    )
  }
  if (model.parameters.filter(({ role }) => role !== 'deviation').length > MAX_PROFILED)
    refuse(`The limit for profile intervals is ${MAX_PROFILED} parameters. Use Wald intervals.`)
  return { ...found, uncertainty: { ...uncertainty, profile: profileIntervals(fitted, context) } as typeof uncertainty }
}

export default {
  kind: 'mle',
  obstacle: (model) => (model.plainFit || canEstimate(model) ? undefined : 'It has no likelihood to maximise.'),
  fit
} satisfies MethodDefinition<'mle'>
