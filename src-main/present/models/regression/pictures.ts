import type { ChartBlock } from '@shared/document/blocks'
import type { Mark } from '@shared/document/chart'
import { formatValue } from '@shared/document/format'
import { thinPoints } from '@shared/document/thinning'
import { asCategory } from '@shared/table/columns'
import type { Column } from '@shared/table/table'
import { product } from '@main/engine/formula/design'
import { calibrationChart, rocChart } from '../../classification'
import { effectAxis, effectMarks, effectsOf, sharingScale, type Effect } from '../../effects'
import { dodged } from '../../slices'
import { capitalised, levelLabel, sentences } from '../../words'
import { settingsFor } from './interactions'
import { outcomeName, type Regressed } from './regressed'

const MOST_EFFECTS = 9

/** The data themselves, spread sideways within a level by the golden ratio so that points do not hide each other. */
function dataPoints({ input, labels }: Effect, response: Float64Array): Mark {
  const category = labels && asCategory(input)
  const positions = category?.levels.map((level) => labels!.indexOf(level))
  const jittered = (code: number, row: number): number =>
    positions![code] < 0 ? NaN : positions![code] + 0.4 * (((row * 0.618034) % 1) - 0.5)
  const x = category ? Float64Array.from(category.codes, jittered) : 'values' in input ? input.values : []
  return { kind: 'point', ...thinPoints(x, response), colour: 'muted', opacity: 0.55 }
}

/** The inputs whose coefficients stand out most, in the formula's order. */
function mostTelling({ model: { glm, terms, frame, parameters }, result }: Regressed, inputs: Column[]): Column[] {
  const sources = new Map([...frame.variables.values()].map(({ label, sources }) => [label, sources]))
  const strengths = new Map<string, number>()
  glm.columns.forEach(({ term }, index) => {
    const { estimate, se } = result.parameters[index]
    const strength = estimate === 0 ? 0 : Math.abs(estimate / (se || parameters[index].scale!)) || 0
    for (const name of terms[term].variables.flatMap((label) => sources.get(label)!))
      strengths.set(name, Math.max(strength, strengths.get(name) ?? 0))
  })
  const best = inputs
    .filter(({ name }) => strengths.get(name)! > 0)
    .sort((a, b) => strengths.get(b.name)! - strengths.get(a.name)!)
    .slice(0, MOST_EFFECTS)
  return inputs.filter((input) => best.includes(input))
}

type Curve = Effect & { name?: string }

/** One curve, or one for each setting of an input that it interacts with. */
function curvesOf(regressed: Regressed, input: Column, inputs: Column[], levelled: string[]): Curve[] {
  const along = (columns: Column[]): Effect[] => effectsOf(regressed, regressed.context, columns, [input], levelled)
  const settings = settingsFor(regressed, input, inputs, levelled)
  if (settings.length === 0) return along(inputs)
  return settings.flatMap(({ name, held }) =>
    along(inputs.map((other) => (other.name === held.name ? held : other))).map((effect) => ({ ...effect, name }))
  )
}

export function effectPictures(regressed: Regressed): ChartBlock[] {
  const { model, problem } = regressed
  const variables = [...model.frame.variables.values()]
  const predictors = new Set(variables.flatMap(({ sources }) => sources))
  const groupings = [...model.frame.groupings.values()].flatMap(({ sources }) => sources)
  const inputs = model.frame.sources().filter(({ name }) => predictors.has(name) || !groupings.includes(name))
  const varied = mostTelling(regressed, inputs)
  const levelled = variables.flatMap(({ kind, sources }) => (kind === 'category' ? sources : []))
  const families = varied.map((input) => curvesOf(regressed, input, inputs, levelled)).filter(({ length }) => length)
  const effects = families.map(([first]) => first)
  if (effects.length === 0) return []

  const isAlone = inputs.length === 1
  const { name, levels, values } = model.response!
  const title = model.glm.family === 'binomial' ? (levels ? `Probability of ${levels[1]}` : `Share of ${name}`) : name
  const names = [...new Set(families.flat().flatMap(({ name }) => name ?? []))]
  const marksOf = (curve: Curve, place: number, { length }: Curve[]): Mark[] =>
    effectMarks(
      { ...curve, ...dodged(curve, place, length) },
      { name: curve.name, colour: curve.name ? names.indexOf(curve.name) : names.length > 0 ? 'ink' : 0 }
    )
  const panels = effects.map((effect, at) => ({
    x: effectAxis(effect),
    y: { title },
    height: effects.length > 1 ? 0.85 : 1.1,
    marks: [...(isAlone ? [dataPoints(effect, values)] : []), ...families[at].flatMap(marksOf)]
  }))
  const caption = [
    Number.isFinite(effects[0].predictions[0].lower) &&
      `The fit, with its ${levelLabel(problem.analysis.level)} interval.`,
    names.length > 0 && 'Where an effect depends on another predictor, each colour is one value of that.',
    inputs.length > (names.length > 0 ? 2 : 1) &&
      'In each panel the other predictors stay at their median or commonest value.',
    model.groups.length > 0 && 'The group is a typical one.',
    varied.length === MOST_EFFECTS &&
      predictors.size > MOST_EFFECTS &&
      `The ${MOST_EFFECTS} strongest predictors are shown.`
  ]
  const heading = isAlone
    ? `${name} against ${inputs[0].name}`
    : capitalised(`how ${outcomeName(regressed)} changes with each predictor`)
  return [
    {
      kind: 'chart',
      id: 'effects',
      help: 'effects',
      title: heading,
      caption: sentences(caption).join(' '),
      panels: sharingScale(panels)
    }
  ]
}

export function classifierPictures({ model: { glm } }: Regressed, means: Float64Array): ChartBlock[] {
  if (glm.family !== 'binomial') return []
  const classified = [{ probabilities: means, outcomes: glm.response, weights: product(glm.precision, glm.counts) }]
  const { chart, areas } = rocChart(classified, false)
  // With only one of the outcomes, there is nothing to tell apart.
  if (Number.isNaN(areas[0])) return []
  const caption =
    'A well calibrated model follows the diagonal on the left. On the right, the nearer the curve comes to the top left, the better it tells the outcomes apart. ' +
    'Both use the fitted rows, so they flatter the model a little.'
  const panels = [
    { ...calibrationChart(classified), title: 'Calibration' },
    { ...chart, title: `ROC curve, with area ${formatValue(areas[0])}` }
  ]
  return [{ kind: 'chart', id: 'calibration', help: 'calibration', title: 'How well it predicts', caption, panels }]
}
