import type { Aims } from '@shared/protocol/analysis'
import { recommendMethod, type Recommendation } from '@shared/recipe/recommend'
import { bindFrame } from '@main/engine/formula/frame'
import { dependenceNotices, mayBeOverdispersed } from '@main/engine/methods/bayes/checks'
import type { Model, Problem } from '@main/engine/model'
import { sum } from '@main/engine/numeric/statistics'
import { allMethods, bindModel } from '@main/engine/registry'
import { categoryAt } from '@main/engine/rows'
import { frequenciesOf } from '@main/engine/weights'
import { TRIAL_ROWS, trialNotices } from './trial'

/** How many times the rarer outcome of a yes-or-no response happened. */
function rarerEvents(model: Model): number | undefined {
  const { response } = model
  const frequencies = frequenciesOf(model)
  if (!response || (response.levels?.length !== 2 && !response.trials)) return undefined
  let [events, total] = [0, 0]
  response.values.forEach((share, row) => {
    const cases = (response.trials?.[row] ?? 1) * (frequencies?.[row] ?? 1)
    events += share * cases
    total += cases
  })
  return Math.round(Math.min(events, total - events))
}

function fewestGroups(formula: string, problem: Problem): number | undefined {
  const frame = bindFrame(formula, problem)
  const outermost = frame.formula.groups.map(({ grouping }) => frame.groupings.get(grouping[0])!.levels.length)
  return outermost.length > 0 ? Math.min(...outermost) : undefined
}

/** How many things the bootstrap would draw from. */
function unitCount({ analysis, table }: Problem, model: Model): number {
  const column = analysis.cluster ?? model.cluster ?? analysis.order
  if (column !== undefined) return categoryAt(table, column, model.rows).levels.length
  const frequencies = frequenciesOf(model)
  return frequencies ? sum(frequencies) : model.rows.used
}

export function recommendFor(problem: Problem, aims: Aims): Recommendation {
  const [model, spec] = [bindModel(problem), problem.analysis.model]
  const events = rarerEvents(model)
  // Some of the rows can be separated when all of them are not.
  const maySeparate = events !== undefined && problem.table.rows <= TRIAL_ROWS
  const canTry = spec.kind === 'regression' || spec.kind === 'distribution'
  const troubles = canTry && (maySeparate || mayBeOverdispersed(model)) ? trialNotices(spec, problem.table) : []
  return recommendMethod({
    ...aims,
    model: spec.kind,
    applicable: allMethods()
      .filter((method) => !method.obstacle(model))
      .map(({ kind }) => kind),
    rows: model.rows,
    coefficients: model.parameters.filter(({ role }) => role === 'coefficient').length,
    groups: spec.kind === 'regression' ? fewestGroups(spec.formula, problem) : undefined,
    events,
    related: dependenceNotices(problem, model).length > 0,
    units: unitCount(problem, model),
    separation: maySeparate && troubles?.includes('separation'),
    overdispersion: troubles?.includes('overdispersion')
  })
}
