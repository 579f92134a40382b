import type { CallOptions } from '@shared/protocol/core/call'
import type { Recipe } from '@shared/recipe/recipe'
import type { AnalyseOutput } from '@main/host/jobs/analysis'
import type { Loaded } from '@main/host/jobs/data'
import type { Team } from '@main/host/team'

export interface FittedRecipe extends AnalyseOutput {
  loaded: Loaded
}

/** Reads a recipe's data and fits its model. */
export async function fitRecipe(
  { data, ...analysis }: Recipe,
  team: Pick<Team, 'run'>,
  { withPresentation = false, ...options }: CallOptions & { withPresentation?: boolean } = {}
): Promise<FittedRecipe> {
  const { predict } = analysis
  const loaded = await team.run('data', 'load', { data }, options)
  const newRows =
    typeof predict === 'string' ? await team.run('data', 'load', { data: { file: predict } }, options) : undefined
  const start = performance.now()
  const input = { analysis, table: loaded.table, newRows: newRows?.table, withPresentation }
  const output = await team.run('analysis', 'analyse', input, options)
  // Timed from here, a fit includes every wait for a thread. Only the thread can tell fitting from drawing.
  const fit = withPresentation ? output.result.seconds.fit : (performance.now() - start) / 1000
  const seconds = { read: loaded.seconds + (newRows?.seconds ?? 0), fit }
  return { ...output, result: { ...output.result, seconds }, loaded }
}
