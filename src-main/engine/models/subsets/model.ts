import { counted, listed } from '@shared/document/format'
import type { SubsetsSpec } from '@shared/recipe/models/subsets'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import type { Table } from '@shared/table/table'
import type { Estimate } from '../../fit'
import { buildDesign, widestCategory } from '../../formula/build-design'
import { designCell, linearPredictor, type Design } from '../../formula/design'
import { bindFrame, type Frame } from '../../formula/frame'
import type { MomentPredictor, Moments } from '../../inference/moments'
import type { Model, ModelDefinition, Parameter, Problem } from '../../model'
import { quadraticForm } from '../../numeric/matrix'
import { estimateSubsets, type SubsetsState } from './estimate'

const MAX_SUBSET_TERMS = 25
const MAX_SUBSET_COLUMNS = 500

export interface SubsetsModel extends Model {
  design: Design
}

function checkedDesign(frame: Frame): Design {
  const { formula, response } = frame
  if (response.type !== 'number')
    refuse(`Subsets are linear regressions, so the response must be a number, and ${response.name} is not.`)
  if (formula.groups.length > 0) refuse('Subsets take no group terms.')
  if (!formula.intercept) refuse('Every subset has an intercept, so the formula cannot remove it.')
  if (formula.terms.length === 0) refuse('The formula has no terms to choose among.')
  if (formula.terms.length > MAX_SUBSET_TERMS)
    refuse(
      `The formula has ${formula.terms.length} terms, and the limit for trying every subset is ${MAX_SUBSET_TERMS}. Remove some, or use the lasso.`
    )
  const design = buildDesign(formula, frame)
  if (design.columns.length > MAX_SUBSET_COLUMNS)
    refuse(`Subsets take at most ${MAX_SUBSET_COLUMNS} coefficients.${widestCategory(frame.variables.values())}`)
  if (design.rows < design.columns.length + 2)
    refuse(
      `The largest subset has ${counted(design.columns.length, 'coefficient')}, which needs at least ${design.columns.length + 2} rows, ` +
        `and there are ${design.rows}. Remove some terms, or use the lasso.`
    )
  return design
}

/** The variance of the expected response, where the kept columns take these values. */
function varianceAt({ covariance, centres, variance, total }: SubsetsState, cellAt: (kept: number) => number): number {
  return (
    quadraticForm(
      covariance,
      Float64Array.from(centres, (centre, at) => cellAt(at) - centre)
    ) +
    variance / total
  )
}

function momentsOf({ values, state }: Estimate): Moments {
  const own = state as SubsetsState
  const errors = values.map(() => NaN)
  errors[0] = Math.sqrt(varianceAt(own, () => 0))
  own.columns.forEach(
    (column, at) => (errors[column] = Math.sqrt(Math.max(0, own.covariance[at * (own.columns.length + 1)])))
  )
  return { kind: 'moments', errors, freedom: Math.max(2, own.total - 1) }
}

function noticesOf(design: Design, { values }: Estimate, { analysis }: Problem): Notice[] {
  const dropped = design.columns.filter((_, at) => Number.isNaN(values[at])).map(({ name }) => name)
  const redundant = `Left out of every subset, being constant or a combination of earlier terms: ${listed(dropped)}.`
  const related = analysis.cluster ?? analysis.order
  const dependent =
    `The weights of subsets treat rows as independent, but these are related through ${related}. ` +
    'The inclusion probabilities are therefore too confident, and the intervals too narrow.'
  return [
    ...(dropped.length > 0 ? [{ code: 'collinear', message: redundant }] : []),
    ...(related === undefined ? [] : [{ code: 'dependent-rows', message: dependent }])
  ]
}

function predictorOf(frame: Frame, fitted: Design, table?: Table): MomentPredictor {
  const fresh = table && frame.forNewRows(table)
  const design = fresh ? buildDesign(frame.formula, fresh) : fitted
  return {
    rows: design.rows,
    notices: () => fresh?.notices() ?? [],
    expected({ values }) {
      const expected = linearPredictor(design, values, (fresh ?? frame).offset)
      for (const row of fresh?.incomplete ?? []) expected[row] = NaN
      return expected
    },
    variances({ state }, row) {
      const own = state as SubsetsState
      return { mean: varianceAt(own, (at) => designCell(design.columns[own.columns[at]], row)), error: own.variance }
    }
  }
}

function bind({ formula, prior }: SubsetsSpec, problem: Problem): SubsetsModel {
  const frame = bindFrame(formula, problem)
  const design = checkedDesign(frame)
  const { name, values } = frame.response as Extract<Frame['response'], { values: Float64Array }>
  const lessOffset = (response: Float64Array): Float64Array =>
    frame.offset ? response.map((value, row) => value - frame.offset![row]) : response
  return {
    design,
    parameters: [
      ...design.columns.map(({ name }, at): Parameter => ({
        name,
        role: at ? 'coefficient' : 'intercept',
        min: -Infinity,
        max: Infinity
      })),
      ...design.terms
        .slice(1)
        .map(({ label }): Parameter => ({ name: `inclusion[${label}]`, role: 'other', min: 0, max: 1 }))
    ],
    rows: frame.rows,
    unscaled: frame.evaluated,
    notices: [],
    response: { name, values, discrete: false },
    inputs: frame.sources,
    estimator: () => (sample) =>
      estimateSubsets(design, lessOffset(sample?.response ?? values), prior, sample?.weights),
    assess: (estimate) => ({
      ...estimate,
      uncertainty: momentsOf(estimate),
      measures: {},
      notices: noticesOf(design, estimate, problem)
    }),
    predictor: (table) => predictorOf(frame, design, table)
  }
}

export default { kind: 'subsets', bind } satisfies ModelDefinition<'subsets'>
