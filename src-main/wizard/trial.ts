import { attempt } from '@shared/attempt'
import { analysisSchema } from '@shared/recipe/analysis'
import { takeRows } from '@shared/table/columns'
import type { Table } from '@shared/table/table'
import { fitProblem } from '@main/engine/analyse'
import { serialContext } from '@main/engine/context'
import type { SpecOf } from '@main/engine/model'
import { range } from '@main/engine/numeric/statistics'
import { bindModel } from '@main/engine/registry'

/** Few enough to answer while the analyst is still clicking. */
export const TRIAL_ROWS = 5000
const TRIAL_PARAMETERS = 200

/** The warning codes of a quick fit to evenly spaced rows; undefined if there can be no quick fit. */
export function trialNotices(model: SpecOf<'regression' | 'distribution'>, table: Table): string[] | undefined {
  const stride = Math.ceil(table.rows / TRIAL_ROWS)
  const rows = range(Math.min(table.rows, TRIAL_ROWS))
    .map((index) => index * stride)
    .filter((row) => row < table.rows)
  const problem = { analysis: analysisSchema.parse({ model }), table: stride > 1 ? takeRows(table, rows) : table }
  return attempt(() => {
    if (bindModel(problem).parameters.length > TRIAL_PARAMETERS) return undefined
    return fitProblem(problem, serialContext).fit.notices.map(({ code }) => code)
  }).value
}
