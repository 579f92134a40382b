// What trees and neighbours share: a formula read as a plain list of features, and a number or a class to predict.
import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import { asCategory, dropUnusedLevels } from '@shared/table/columns'
import type { Column, Table } from '@shared/table/table'
import type { Predictor } from '../capabilities'
import type { Estimate } from '../fit'
import { bindFrame, type Predictors } from '../formula/frame'
import { forecastWidth, likeliestLevels, sharesOf, type Forecast } from '../held-out/forecast'
import type { Model, Problem, Response } from '../model'
import { range } from '../numeric/statistics'
import { once } from '../once'

const MAX_CLASSES = 100

export interface Feature {
  name: string
  /** Numbers, or a category's codes. */
  values: Float64Array | Int32Array
  levels?: string[]
}

/** Writes the forecast of each of `rows` from its cells, which are row-major, rows × features. */
export type Forecaster = (estimate: Estimate, cells: Float64Array, rows: Int32Array, out: Forecast) => void

export interface Learner {
  features: Feature[]
  response: Response
  /** The model, but for its estimator. */
  model(forecaster: Forecaster): Model
}

function featuresOf({ variables }: Predictors): Feature[] {
  return [...variables.values()].flatMap((variable): Feature[] =>
    variable.kind === 'numeric'
      ? variable.columns
      : [{ name: variable.name, values: variable.codes, levels: variable.levels }]
  )
}

function cellsOf(features: Feature[], rows: number): Float64Array {
  const cells = new Float64Array(rows * features.length)
  features.forEach(({ values }, feature) => {
    for (let row = 0; row < rows; row++) cells[row * features.length + feature] = values[row]
  })
  return cells
}

function responseOf(column: Column): Response {
  const { name } = column
  if (column.type === 'number' || column.type === 'date') return { name, values: column.values, discrete: false }
  const whole = asCategory(column)
  const present = dropUnusedLevels(whole)
  // A training fold may lack the only case of a rare class. It must still predict, or that miss would go uncounted.
  const { codes, levels } = present.levels.length > 1 ? present : whole
  if (levels.length < 2) refuse(`${name} is "${levels[0]}" in every row used, so there is nothing to tell apart.`)
  if (levels.length > MAX_CLASSES)
    refuse(
      `${name} has ${counted(levels.length, 'level')}, and a classifier takes at most ${MAX_CLASSES}. Is it an identifier?`
    )
  return { name, values: Float64Array.from(codes), levels, discrete: true }
}

/** `noun` names the model in a refusal, as in "A tree". */
export function bindLearner(formula: string, problem: Problem, noun: string): Learner {
  const frame = bindFrame(formula, problem)
  if (frame.formula.groups.length > 0)
    refuse(`${noun} takes no group terms. Use the column as a predictor, or say that rows are repeated within it.`)
  if (frame.offset) refuse(`${noun} takes no offset. Use the column as a predictor.`)
  const features = featuresOf(frame)
  const response = responseOf(frame.response)
  if (features.length === 0) refuse(`${noun} needs at least one predictor.`)
  const { levels } = response
  const width = forecastWidth(levels)

  function predictor(forecaster: Forecaster, table?: Table): Predictor {
    const fresh = table && frame.forNewRows(table)
    const { count } = fresh ?? frame
    const incomplete = new Set(fresh?.incomplete)
    const cells = once(() => cellsOf(fresh ? featuresOf(fresh) : features, count))
    const complete = once(() => Int32Array.from(range(count)).filter((row) => !incomplete.has(row)))
    const rooms = once(() => ({ forecast: new Float64Array(count * width), chosen: new Float64Array(count) }))
    const forecast = (estimate: Estimate, wanted?: Int32Array): Forecast => {
      const out = (wanted ? rooms().forecast : new Float64Array(count * width)).fill(NaN)
      forecaster(estimate, cells(), wanted && incomplete.size === 0 ? wanted : complete(), out)
      return out
    }
    const basics = { rows: count, notices: () => fresh?.notices() ?? [] }
    if (!levels) return { ...basics, expected: forecast }
    return {
      ...basics,
      expected: (estimate, wanted) => likeliestLevels(forecast(estimate, wanted), levels, wanted && rooms().chosen),
      shares: (estimate) => sharesOf(forecast(estimate), levels)
    }
  }

  return {
    features,
    response,
    model: (forecaster) => ({
      parameters: [],
      rows: frame.rows,
      notices: [],
      response,
      inputs: frame.sources,
      predictor: (table) => predictor(forecaster, table)
    })
  }
}
