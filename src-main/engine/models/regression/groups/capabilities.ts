import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { widestCategory } from '../../../formula/build-design'
import type { Predictors } from '../../../formula/frame'
import type { Model } from '../../../model'
import { once } from '../../../once'
import type { RegressionModel } from '../model'
import { requireEnoughRows } from '../estimator'
import { MAX_NEWTON_COLUMNS } from '../wide'
import { linkScale } from '../parameters'
import { glmPredictor, targetOf } from '../predictor'
import { assessMixed } from './assess'
import { applyFactors } from './effects'
import { mixedEstimator } from './estimator'
import { hierarchyOf } from './hierarchy'
import { mixedLikelihood, ValueMap } from './likelihood'
import { deviationCombiner, groupEffects } from './predictor'
import { resampled } from './resample'
import { bindGroupTerms, deviationCount, groupParameters, groupTermsAt } from './terms'

/** Held-out rows may be of unseen groups, but in rows to predict this is a refusal: see `checkedPredictor`. */
function newGroupNotices({ groupings }: Predictors): Notice[] {
  return [...groupings.values()].flatMap(({ name, unseen }) => {
    const message = `"${unseen?.[0]}" is not a level of ${name} in the fitted rows. Check its spelling, or leave ${name} empty to predict for a new group.`
    return unseen?.length ? [{ code: 'new-group', message }] : []
  })
}

/** Adds the group terms' parameters and capabilities to a regression that has none yet. */
export function withGroups(base: RegressionModel): RegressionModel {
  const { spec, frame, glm } = base
  if (base.weights?.kind === 'sampling')
    refuse('Sampling weights cannot be combined with group terms. Name the groups as the "cluster" instead.')
  if (glm.columns.length > MAX_NEWTON_COLUMNS)
    refuse(
      `Beside group terms, the limit is ${counted(MAX_NEWTON_COLUMNS, 'coefficient')}.${widestCategory(frame.variables.values())}`
    )
  const terms = bindGroupTerms(frame)
  const mixed = { glm, terms }
  const [coarsest] = [...frame.groupings.values()].sort((a, b) => a.levels.length - b.levels.length)
  const capabilities: Partial<Model> = {
    parameters: [
      ...base.parameters,
      ...groupParameters(
        terms,
        once(() => linkScale(glm).spread)
      )
    ],
    cluster: coarsest.sources[0],
    estimator(_, options) {
      requireEnoughRows(glm, '')
      return mixedEstimator(mixed, options?.restricted ?? false)
    },
    assess: (estimate, _, options) => assessMixed(model, mixed, estimate, options?.restricted ?? false),
    likelihood: (sample) => mixedLikelihood(mixed, resampled(mixed, sample)),
    hierarchy: () => hierarchyOf(mixed),
    predictor(table) {
      const target = targetOf(spec, frame, glm, table)
      const predictor = glmPredictor(
        frame,
        glm,
        target,
        groupEffects(mixed, table ? groupTermsAt(terms, target.rows) : terms)
      )
      return table
        ? { ...predictor, notices: () => [...predictor.notices(), ...newGroupNotices(target.rows)] }
        : predictor
    },
    deviationVariance(values, gradient) {
      const loadings = gradient.subarray(-deviationCount(terms))
      return loadings.some(Boolean) ? deviationCombiner(mixed)(values, loadings, gradient) : 0
    },
    redrawDeviations(values, random) {
      const [map, redrawn] = [new ValueMap(mixed), values.slice()]
      map.set(values)
      const standard = new Float64Array(deviationCount(terms)).map(random.normal)
      applyFactors(terms, map.point.factors, standard, redrawn.subarray(values.length - standard.length))
      return redrawn
    }
  }
  const model = { ...base, ...capabilities, groups: terms }
  return model
}
