import type { Block } from '@shared/document/blocks'
import { formatValue, listed } from '@shared/document/format'
import type { AverageSpec } from '@shared/recipe/models/average'
import { LEAST_STATED_WEIGHT } from '@main/engine/inference/blend'
import type { AverageModel, AverageState } from '@main/engine/models/average/model'
import { sum } from '@main/engine/numeric/statistics'
import { barChart } from '../../bars'
import { overlaidCurves } from '../../compare/curves'
import { describeRecipe } from '../../compare/wording'
import type { Presenter } from '../../parts'
import { tabulate } from '../../tabulate'
import { capitalised } from '../../words'

const NEGLIGIBLE = 0.0005

const MEANINGS: Record<AverageSpec['weights'], string> = {
  stacking:
    'Stacking weights are not probabilities that a model is true. They are the mixture that predicts best, so a good member may get none if another does the same job.',
  aic: 'AIC weights say how likely each member is to predict best, among these members only.',
  bic: 'BIC weights approximate the probability of each member, if one of them is true and all were equally likely beforehand.',
  equal: 'Equal weights take no account of how well each member fits.'
}

const presenter: Presenter = (analysed) => {
  const { problem, model, fit, context } = analysed
  const spec = problem.analysis.model as AverageSpec
  const { scores, basis } = fit.state as AverageState
  const fits = (model as AverageModel).members(fit)
  const members = spec.members.map((member, at) => ({
    ...member,
    colour: at,
    weight: fit.values[at],
    fitted: fits[at]
  }))
  const counted = members.filter(({ weight }) => weight >= NEGLIGIBLE).sort((a, b) => b.weight - a.weight)
  const ignored = members.filter(({ weight }) => weight < NEGLIGIBLE).map(({ name }) => name)
  const bare = counted.filter(({ fitted }) => ['none', 'ensemble'].includes(fitted.fit.uncertainty.kind))
  const bareNames = listed(bare.map(({ name }) => name))
  const bareNote =
    1 - sum(bare.map(({ weight }) => weight)) >= LEAST_STATED_WEIGHT
      ? `The sampling error of ${bareNames} is not known, and enters the interval for the mean only as disagreement.`
      : `There is no interval for the mean, since the sampling error of ${bareNames} is not known.`
  const table: Block = {
    kind: 'table',
    id: 'weights-table',
    title: 'Members',
    ...tabulate(members, [
      { title: 'Member', value: ({ name }) => name },
      { title: 'Model', value: (member) => capitalised(describeRecipe(member)) },
      { title: scores?.name ?? '', style: 'number', value: (_, at) => scores?.values[at] },
      { title: 'Weight', style: 'percent', value: ({ weight }) => weight }
    ]),
    notes: [
      "Intervals of predictions mix the members' own, so they include the disagreement between members.",
      ...(bare.length > 0 ? [bareNote] : [])
    ]
  }
  const bars = members.map(({ name, weight, colour }) => ({ label: name, value: weight, colour }))
  const curves = [
    ...members.map(({ name, colour, fitted }) => ({ name, colour, fitted, thin: true })),
    { name: 'The average', colour: 'ink' as const, fitted: analysed }
  ]
  return {
    title: `Model average for ${model.response!.name}`,
    methods: [
      `The predictions of ${listed(
        members.map((member) => `${member.name} (${describeRecipe(member)})`),
        Infinity
      )} were averaged by ${basis}.`
    ],
    findings: [
      `The weights are ${listed(counted.map(({ name, weight }) => `${formatValue(weight, 'percent')} for ${name}`))}` +
        `${ignored.length > 0 ? `, with next to none for ${listed(ignored)}` : ''}.`,
      MEANINGS[spec.weights]
    ],
    advice: 'Compare the average with its members to see whether it predicts better than they do.',
    estimates: [table],
    pictures: [
      {
        kind: 'chart',
        id: 'weights',
        help: spec.weights === 'stacking' ? 'stacking' : 'average',
        title: 'Weights',
        panels: [barChart(bars, { title: 'Weight', min: 0, max: 1 })]
      },
      ...overlaidCurves(curves, analysed, context)
    ]
  }
}

export default presenter
