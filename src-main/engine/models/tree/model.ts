import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import { forecastWidth } from '../../held-out/forecast'
import type { Model, ModelDefinition } from '../../model'
import { bindLearner, type Feature, type Forecaster } from '../learner'
import { Grower } from './grow'
import { leafOf, type Tree } from './tree'

export interface TreeModel extends Model {
  features: Feature[]
}

/** Each class sorts the levels afresh at every node. */
const MAX_LEVEL_SHARES = 25_000_000

function checkLevels(features: Feature[], width: number): void {
  const most = Math.floor(MAX_LEVEL_SHARES / width)
  const widest = features.find(({ levels }) => levels && levels.length > most)
  if (widest)
    refuse(
      `${widest.name} has ${counted(widest.levels!.length, 'level')}, and with ${width} classes a tree's limit is ` +
        `${counted(most, 'level')}. Is it an identifier?`
    )
}

function treeForecaster(features: Feature[], width: number): Forecaster {
  const isCategory = Uint8Array.from(features, ({ levels }) => Number(Boolean(levels)))
  return ({ state }, cells, rows, out) => {
    const tree = state as Tree
    for (let at = 0; at < rows.length; at++) {
      const leaf = leafOf(tree, isCategory, cells, rows[at] * isCategory.length)
      for (let level = 0; level < width; level++) out[rows[at] * width + level] = tree.forecast[leaf * width + level]
    }
  }
}

const definition: ModelDefinition<'tree'> = {
  kind: 'tree',
  bind({ formula, depth, minLeaf }, problem): TreeModel {
    const { features, response, model } = bindLearner(formula, problem, 'A tree')
    return {
      ...model(treeForecaster(features, forecastWidth(response.levels))),
      features,
      estimator(_, options) {
        checkLevels(features, forecastWidth(response.levels))
        const grower = new Grower(features, response, { depth, minLeaf, features: options?.features })
        return ({ weights, response: targets, random } = {}) => ({
          values: new Float64Array(0),
          converged: true,
          state: grower.grow(weights, targets, random, options?.store)
        })
      }
    }
  }
}

export default definition
