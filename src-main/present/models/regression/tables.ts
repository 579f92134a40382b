import type { TableBlock } from '@shared/document/blocks'
import { quoteName } from '@shared/expression/syntax'

import { answerQuestion } from '@main/engine/analyse'
import { hasCovariance } from '@main/engine/inference/covariance'
import { isLeastSquares } from '@main/engine/models/regression/glm'
import { termTests, type TermTest } from '@main/engine/models/regression/term-tests'
import { range } from '@main/engine/numeric/statistics'
import { summaryTable } from '../../tables'
import { tabulate } from '../../tabulate'
import { levelLabel } from '../../words'
import { ratioName, readableStep, type Regressed } from './regressed'

const MOST_CONTRASTED_LEVELS = 6
/** Rows × columns × terms, beyond which a refit for each term would keep the analyst waiting. */
const REFIT_BUDGET = 3e7

export function ratioTable(regressed: Regressed): TableBlock[] {
  const { model, result, problem } = regressed
  const name = ratioName(regressed)
  if (!name) return []
  const slopes = result.parameters.flatMap((summary, index) =>
    model.parameters[index].role === 'coefficient' && summary.estimate
      ? { ...summary, step: readableStep(regressed, index) }
      : []
  )
  if (slopes.length === 0) return []
  const level = levelLabel(problem.analysis.level)
  const body = tabulate(slopes, [
    { title: 'Term', value: (row) => (row.step === 1 ? row.name : `${row.name}, per ${row.step}`) },
    { title: name, style: 'number', value: (row) => Math.exp(row.step * (row.median ?? row.estimate)) },
    { title: `${level} lower`, style: 'number', value: (row) => Math.exp(row.step * row.lower) },
    { title: `${level} upper`, style: 'number', value: (row) => Math.exp(row.step * row.upper) }
  ])
  const title = name.includes('of') ? 'Ratios of means' : `${name}s`
  return [
    {
      kind: 'table',
      id: 'ratios',
      help: 'odds-ratios',
      title,
      ...body,
      notes: ['For one more unit unless stated, or against the reference level. 1 means no difference.']
    }
  ]
}

export function termTable(regressed: Regressed): TableBlock[] {
  const { model, problem, context } = regressed
  const { method } = problem.analysis
  if (!hasCovariance(regressed) || method.kind !== 'mle') return []
  const { glm, groups, terms } = model
  const isModelBased = ['observed', 'expected'].includes(regressed.fit.uncertainty.source) && !method.reml
  const effort = glm.rows * glm.columns.length * terms.length * (groups.length > 0 && !isLeastSquares(glm) ? 300 : 1)
  const isAffordable = effort <= REFIT_BUDGET || (isLeastSquares(glm) && groups.length === 0)
  const tests = termTests(model, regressed.fit, isModelBased && isAffordable, context)
  if (tests.length === 0) return []
  const { freedom, freedoms } = regressed.fit.uncertainty
  const isNormal = freedom === Infinity && !freedoms
  const body = tabulate<TermTest>(tests, [
    { title: 'Term', value: (row) => row.label },
    { title: 'df', style: 'integer', value: (row) => row.freedom },
    {
      title: isNormal ? 'Wald χ²' : 'Wald F',
      style: 'number',
      value: (row) => row.wald * (isNormal ? row.freedom : 1)
    },
    { title: 'Wald p', style: 'p', value: (row) => row.waldP },
    { title: 'Likelihood ratio χ²', style: 'number', value: (row) => row.ratio },
    { title: 'Likelihood ratio p', style: 'p', value: (row) => row.ratioP }
  ])
  const notes = [
    'Each row tests the model against the same one without that term. A term that is part of an interaction is not tested alone.'
  ]
  if (isModelBased && !isAffordable)
    notes.push('The model is too large to refit for each term: compare two analyses for a likelihood-ratio test.')
  return [{ kind: 'table', id: 'term-tests', help: 'likelihood-ratio', title: 'Tests of whole terms', ...body, notes }]
}

/** Every pair of levels of each category that stands alone in the formula and has a few of them. */
export function contrastTable(regressed: Regressed): TableBlock[] {
  const { model, result, problem } = regressed
  const contrasts = [...model.frame.variables.values()].flatMap((variable) => {
    const terms = model.terms.filter(({ variables }) => variables.includes(variable.label))
    if (variable.kind !== 'category' || terms.length !== 1 || terms[0].variables.length > 1) return []
    const { name, levels } = variable
    if (levels.length < 3 || levels.length > MOST_CONTRASTED_LEVELS) return []
    const summaries = levels.map((level) => result.parameters.find((summary) => summary.name === `${name}[${level}]`))
    if (summaries.some((summary) => summary && !Number.isFinite(summary.se))) return []
    const operand = (level: number): string => (summaries[level] ? quoteName(summaries[level].name) : '0')
    return range(levels.length).flatMap((first) =>
      range(levels.length)
        .slice(first + 1)
        .map((second) => {
          const { rhat, essBulk, bias, ...answer } = answerQuestion(regressed, `${operand(second)} - ${operand(first)}`)
          return { ...answer, name: `${name}: ${levels[second]} minus ${levels[first]}` }
        })
    )
  })
  if (contrasts.length === 0) return []
  const scale = model.glm.link === 'identity' ? '' : ` They are on the ${model.glm.link} scale.`
  const table = summaryTable('contrasts', 'Differences between levels', contrasts, problem.analysis.level, [
    `Not adjusted for the number of comparisons.${scale}`
  ])
  return [{ ...table, help: 'contrasts', columns: table.columns.with(0, { title: 'Difference' }) }]
}
