// Preselects the family from the response, so that a first fit is a sensible one.
import { printExpression } from '@shared/expression/print'
import { parseFormula } from '@shared/expression/formula'
import type { Analysis } from '@shared/recipe/analysis'
import { applyPatch } from '@shared/recipe/patch'
import { attempt } from '@shared/attempt'
import { withoutGaps } from '@shared/table/columns'
import { findColumn, type Column, type Table } from '@shared/table/table'
import { evaluateVariable } from '@main/engine/formula/variables'
import type { SpecOf } from '@main/engine/model'
import { mean, variance } from '@main/engine/numeric/statistics'
import { trialNotices } from './trial'

const COUNT_NAME = /count(?!r|y)|number|^n[_ ]|^num[_ ]|cases|claims|visits|events|deaths/i

type Nature = 'two-level' | 'count' | 'measurement'
type Modelled = SpecOf<'regression' | 'distribution'>

const presentValues = (column: Column): Float64Array =>
  'values' in column ? withoutGaps(column.values) : new Float64Array()

/** Ages and ratings are whole numbers too, so a count must also reach zero and lean towards it, or be named as one. */
function natureOf(column: Column): Nature {
  if (column.type !== 'number') return column.type === 'date' ? 'measurement' : 'two-level'
  const values = presentValues(column)
  if (values.every((value) => value === 0 || value === 1)) return 'two-level'
  if (!values.every((value) => Number.isInteger(value) && value >= 0)) return 'measurement'
  const leansToZero = values.includes(0) && 2 * mean(values) < values.reduce((a, b) => Math.max(a, b))
  return leansToZero || COUNT_NAME.test(column.name) ? 'count' : 'measurement'
}

function responseOf(model: Modelled, table: Table): Column {
  if (model.kind === 'distribution') return findColumn(table, model.column)
  const { response } = parseFormula(model.formula, [])
  return { ...evaluateVariable(response, table), name: printExpression(response) }
}

/** Whether the counts vary more than a Poisson allows, once the predictors have explained what they can. */
function isOverdispersed(model: Modelled, table: Table, response: Column): boolean {
  const notices =
    model.kind === 'regression' ? trialNotices({ ...model, family: 'poisson', link: undefined }, table) : undefined
  if (notices) return notices.includes('overdispersion')
  const values = presentValues(response)
  return variance(values) > 1.5 * mean(values)
}

function suitedFamily(model: Modelled, table: Table): string {
  const response = responseOf(model, table)
  const nature = natureOf(response)
  if (model.trials) return 'binomial'
  if ('se' in model && model.se) return 'gaussian'
  if (nature === 'count') return isOverdispersed(model, table, response) ? 'negbinomial' : 'poisson'
  if (model.kind === 'regression') return nature === 'two-level' ? 'binomial' : 'gaussian'
  return nature === 'two-level' ? 'bernoulli' : 'auto'
}

/** `after`, with the family that suits it. A family that the analyst chose for the same response is kept. */
export function preselectFamily(table: Table, after: Analysis, before?: Analysis): Analysis {
  const { model } = after
  if (model.kind !== 'regression' && model.kind !== 'distribution') return after
  const earlier = before?.model.kind === model.kind ? (before.model as Modelled) : undefined
  const nameOf = (spec: Modelled): string | undefined => attempt(() => responseOf(spec, table).name).value
  const sameResponse = earlier && nameOf(earlier) === nameOf(model)
  if (sameResponse && earlier.family !== model.family) return after
  // Only between the two families for counts can a change of predictors matter.
  if (sameResponse && !['poisson', 'negbinomial'].includes(model.family)) return after
  if (sameResponse && attempt(() => suitedFamily(earlier, table)).value !== model.family) return after
  const family = attempt(() => suitedFamily(model, table)).value
  if (!family) return after
  const patch = family === model.family ? { event: null } : { family, event: null, link: null, se: null }
  return applyPatch(after, { model: patch }) as Analysis
}
