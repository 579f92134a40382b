import { dirname } from 'node:path'
import { comparisonRecipeSchema, comparisonSettings, type ComparisonRecipe } from '@shared/recipe/comparison'
import { parseOrRefuse } from '@shared/recipe/parse'
import { printDataNotes } from './output'
import { withProgress } from './progress'
import { readJson, readRecipe, withData } from './recipe-file'
import { checkOutputs, writeRecipeReport } from './recipe-outputs'
import type { RunOptions, Tools } from './run'
import { show } from './show'

export interface CompareOptions extends Omit<RunOptions, 'draws'> {
  everyWay?: boolean
}

async function readComparison(file: string, everyWay = false): Promise<ComparisonRecipe> {
  if (!everyWay) return withData(parseOrRefuse(comparisonRecipeSchema, await readJson(file)), dirname(file))
  const { data, predict, questions, ...analysis } = await readRecipe(file)
  const settings = comparisonSettings.parse({ everyWay, seed: analysis.seed })
  return { data, ...settings, members: [{ name: 'The model', ...analysis }] }
}

export async function compare(file: string, options: CompareOptions, tools: Tools): Promise<void> {
  const { json, report } = options
  const recipe = withData(await readComparison(file, options.everyWay), '.', options.data)
  await checkOutputs(file, recipe, options)
  const { data, members: listed, ...settings } = recipe
  const members = listed.map(({ name, ...analysis }) => ({ name, analysis }))
  const compared = await withProgress(async (onProgress) => {
    const loaded = await tools.team.run('data', 'load', { data }, { onProgress })
    const input = { table: loaded.table, settings, members, withPresentation: !json || report !== undefined }
    return { loaded, ...(await tools.team.run('compare', 'compare', input, { onProgress })) }
  })
  printDataNotes(compared.loaded.notices, listed, [data, settings])
  await show(compared, json)
  if (report) await writeRecipeReport(report, recipe, compared, tools)
}
