// Whether the fitted family describes the column at all.
import type { Notice } from '@shared/result/notice'
import { overdispersion } from '../../densities/overdispersion'
import { shapeGap } from '../../densities/shape-gap'
import type { Problem } from '../../model'
import { RANK_FAMILIES, USE_NEGATIVE_BINOMIAL } from '../../remedies'
import type { FamilyModel } from './family-model'

function poorShape({ analysis }: Problem, { family, response }: FamilyModel, values: Float64Array): Notice[] {
  if (response.trials || response.levels) return []
  const gap = shapeGap(response.values, family.law(values, 1))
  if (!gap) return []
  const isRanked = 'family' in analysis.model && analysis.model.family === 'auto'
  const message =
    `The ${family.label} family does not match the shape of ${response.name}: ${gap}. ` +
    (isRanked ? 'It is only the least bad of the families; the rows may mix several groups.' : 'Try another family.')
  const action = isRanked
    ? {
        label: 'Look for hidden groups',
        patch: { model: { kind: 'mixture', columns: [response.name], components: { min: 1, max: 5 } } }
      }
    : RANK_FAMILIES
  return [{ code: 'poor-fit', message, actions: [action] }]
}

/** Both checks assume independent rows, so they are left out for others. */
export function misfitNotices(problem: Problem, model: FamilyModel, values: Float64Array): Notice[] {
  if (problem.analysis.cluster ?? problem.analysis.order) return []
  const excess = overdispersion(
    problem,
    model,
    model.family,
    values,
    model.response.trials ? undefined : USE_NEGATIVE_BINOMIAL
  )
  return excess.length > 0 ? excess : poorShape(problem, model, values)
}
