// What is refused or flagged before any sampling, for the methods that use priors.
import { attempt } from '@shared/attempt'
import type { BayesSettings } from '@shared/recipe/methods/bayes'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { suggestion } from '@shared/table/table'
import { estimatorOf } from '../../climb'
import type { Context } from '../../context'
import type { Model, Problem } from '../../model'
import { isFixed, type Assigned } from '../../priors/assign'
import { USE_BOOTSTRAP } from '../../remedies'

/** Why priors cannot be put on the model's parameters. */
export function priorObstacle(model: Model): string | undefined {
  if (model.weights?.kind === 'sampling') return 'Sampling weights give no likelihood, and so no posterior.'
  if (!model.likelihood) return 'It takes no priors: only a regression, a distribution or your own model does.'
  return model.align ? 'Its parameters are tied to one another, so they cannot take separate priors.' : undefined
}

export function checkOptions({ sampler, proposalScale, targetAcceptance }: BayesSettings): void {
  if (proposalScale && sampler !== 'metropolis' && sampler !== 'independence')
    refuse('"proposalScale" applies only to the metropolis and independence samplers.')
  if (targetAcceptance && sampler !== 'auto' && sampler !== 'nuts')
    refuse('"targetAcceptance" applies only to the auto and nuts samplers.')
}

export function checkStart({ start = {}, chains }: BayesSettings, priors: Assigned[]): void {
  for (const [name, given] of Object.entries(start)) {
    const prior = priors.find((candidate) => candidate.name === name)
    if (!prior) {
      const hint = suggestion(
        name,
        priors.map((other) => other.name)
      )
      refuse(`There is a starting value for "${name}", which is not a parameter that takes one.${hint}`)
    }
    if (isFixed(prior)) refuse(`"${name}" is fixed, so it takes no starting value.`)
    if (Array.isArray(given) && given.length !== chains)
      refuse(`"${name}" needs one starting value, or one for each of the ${chains} chains.`)
    const outside = [given].flat().find((value) => value <= prior.min || value >= prior.max)
    if (outside !== undefined)
      refuse(`The starting value ${outside} is not inside the range of "${name}" and its prior.`)
  }
}

export function requireUnknowns(model: Model, priors: Assigned[]): void {
  if (priors.length === model.parameters.length && priors.every(isFixed))
    refuse('Every parameter is fixed, so there is nothing to estimate.')
}

/** A posterior has no sandwich: rows that depend on each other must be modelled. */
export function dependenceNotices({ analysis: { cluster, order } }: Problem, model: Model): Notice[] {
  const cause = cluster && !model.hierarchy ? `repeated within "${cluster}"` : order && `ordered by "${order}"`
  if (!cause) return []
  const remedy = cluster && !model.hierarchy ? `Add the group term (1 | ${cluster}), or use` : 'Use'
  const message = `The rows are ${cause}, but this posterior treats them as independent, so its intervals may be too narrow. ${remedy} the bootstrap.`
  return [{ code: 'dependent-rows', message, actions: [USE_BOOTSTRAP] }]
}

export function mayBeOverdispersed({ response, parameters, rows, hierarchy }: Model): boolean {
  const isCounted = Boolean(response?.discrete && !response.levels) && !parameters.some(({ role }) => role === 'shape')
  return isCounted && !hierarchy && rows.used >= 2 * parameters.length
}

/** Counts that vary more than their family allows do so whatever the method, and the plain fit knows how to tell. */
export function overdispersionNotices(model: Model, context: Context): Notice[] {
  if (!mayBeOverdispersed(model) || !model.assess) return []
  // Priors can fit a model that the plain fit refuses.
  const plain = attempt(() => model.assess!(estimatorOf(model, context)(), context)).value
  return (plain?.notices ?? []).filter(({ code }) => code === 'overdispersion')
}
