import { refuse } from '@shared/refusal'
import { fitRecipe } from './fit-recipe'
import { printDataNotes } from './output'
import { withProgress } from './progress'
import { readRecipe, withData } from './recipe-file'
import type { RunOptions, Tools } from './run'
import { show } from './show'

export async function runRecipeFile(file: string, options: RunOptions, tools: Tools): Promise<void> {
  const { json, report, draws } = options
  const recipe = withData(await readRecipe(file), '.', options.data)
  if (draws !== undefined && recipe.method.kind !== 'bayes' && recipe.model.kind !== 'draws') {
    refuse(`--draws needs the method "bayes", and this recipe uses "${recipe.method.kind}".`)
  }
  const files = (report ?? draws) === undefined ? undefined : await import('./recipe-outputs')
  await files?.checkOutputs(file, recipe, options)

  const withPresentation = !json || report !== undefined
  const fitted = await withProgress((onProgress) => fitRecipe(recipe, tools.team, { withPresentation, onProgress }))
  printDataNotes(fitted.loaded.notices, [recipe])
  await show(fitted, json)
  if (draws) await files!.writeDraws(draws, recipe, fitted, tools.team)
  if (report) await files!.writeRecipeReport(report, recipe, fitted, tools)
}
