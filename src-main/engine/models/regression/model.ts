import { FAMILY_LINKS, type RegressionSpec } from '@shared/recipe/models/regression'
import { listed } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import { serialContext } from '../../context'
import { buildDesign, widestCategory } from '../../formula/build-design'
import type { Design } from '../../formula/design'
import { bindFrame, type Frame } from '../../formula/frame'
import { roughScaling } from '../../formula/row-blocks'
import { withScratch } from '../../kernels/scratch'
import type { Model, ModelDefinition, Problem } from '../../model'
import { LINKS } from '../../numeric/links'
import { once } from '../../once'
import { assessGlm } from './assess'
import { glmEstimator, requireEnoughRows } from './estimator'
import { observationCount } from './extras'
import { FAMILIES } from './families'
import { isLeastSquares, withSample, type Glm } from './glm'
import { withGroups } from './groups/capabilities'
import type { GroupTerm } from './groups/terms'
import { unscaledRoot } from './least-squares'
import { hasFixedSpan, leftOutPredictions } from './left-out'
import { glmLikelihood } from './likelihood'
import { auxiliaryColumns, bindObservations, withoutEmptyRows } from './observations'
import { glmParameters } from './parameters'
import { glmPredictor, targetOf } from './predictor'
import { MAX_NEWTON_COLUMNS } from './wide'

/** With what its presenter needs. */
export interface RegressionModel extends Model {
  spec: RegressionSpec
  frame: Frame
  glm: Glm
  terms: Design['terms']
  groups: GroupTerm[]
}

function linkOf({ family, link = FAMILY_LINKS[family][0] }: RegressionSpec): Glm['link'] {
  if (FAMILY_LINKS[family].includes(link)) return link
  return refuse(`The ${family} family has no ${link} link. Its links are ${listed(FAMILY_LINKS[family])}.`)
}

function bind(spec: RegressionSpec, problem: Problem): RegressionModel {
  const table = withoutEmptyRows(problem.table, spec)
  const frame = bindFrame(spec.formula, { ...problem, table }, auxiliaryColumns(spec))
  const { response, weights, observations } = bindObservations(spec, table, frame)
  const design = buildDesign(frame.formula, frame)
  const { rows, columns, intercept, terms } = design
  if (columns.length === 0 && frame.formula.groups.length === 0) refuse('The formula has no terms to estimate.')
  const scaling = roughScaling(columns, rows, intercept)
  const glm: Glm = {
    ...observations,
    rows,
    columns,
    intercept,
    scaling,
    family: spec.family,
    link: linkOf(spec),
    knownErrors: Boolean(spec.se)
  }
  const base = {
    spec,
    frame,
    glm,
    terms,
    response,
    weights,
    rows: frame.rows,
    notices: [],
    groups: [],
    inputs: frame.sources,
    unscaled: frame.evaluated,
    parameters: glmParameters(glm)
  }

  if (frame.formula.groups.length > 0) return withGroups(base)

  const model: RegressionModel = {
    ...base,
    rescales: spec.family !== 'student' && spec.family !== 'gamma' && !spec.se && !weights,
    estimator(context) {
      requireEnoughRows(glm, widestCategory(frame.variables.values()))
      return glmEstimator(glm, context)
    },
    assess: (estimate) => assessGlm(problem, model, glm, estimate),
    likelihood: (sample) => glmLikelihood(withSample(glm, sample)),
    predictor: (newRows) => glmPredictor(frame, glm, targetOf(spec, frame, glm, newRows)),
    linear: {
      design,
      scaling,
      family: FAMILIES[glm.family],
      link: LINKS[glm.link],
      response: glm.response,
      weights: glm.weights,
      offset: glm.offset
    }
  }
  if (isLeastSquares(glm) && columns.length <= MAX_NEWTON_COLUMNS) {
    model.leastSquares = once(() => ({
      root: withScratch(() => unscaledRoot(glm, serialContext)),
      size: columns.length + 1,
      observations: observationCount(glm),
      sigma: glm.knownErrors ? -1 : columns.length
    }))
    if (rows > columns.length + 2 && hasFixedSpan(frame, intercept)) model.leftOut = () => leftOutPredictions(glm)
  }
  return model
}

export default { kind: 'regression', bind } satisfies ModelDefinition<'regression'>
