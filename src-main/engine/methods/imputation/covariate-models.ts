// What the other predictors, and the row's groups, say about one predictor.
import { analysisSchema } from '@shared/recipe/analysis'
import { asCategory, codedColumn, dropUnusedLevels, numericColumn, takeRows } from '@shared/table/columns'
import { usableColumn, type Column, type NumericColumn, type Table } from '@shared/table/table'
import { standardised } from '../../em/columns'
import { lbfgsMaximum } from '../../numeric/lbfgs'
import { addScaled, dot } from '../../numeric/matrix'
import type { Random } from '../../numeric/random'
import { moments, range } from '../../numeric/statistics'
import { once } from '../../once'
import { drawParameters } from './parameter-draws'
import { groupCodes, type Covariate, type Plan } from './plan'

/** Of a coefficient in log-odds for each SD. It only keeps a perfect prediction finite. */
const PRIOR_SD = 5
const TOLERANCE = 1e-3

const linear = once(() => analysisSchema.parse({ model: { kind: 'regression', formula: 'y ~ 1' } }))

/** The covariate on the scale on which it is modelled. */
export function modelledValues(table: Table, { name, kind }: Covariate): Float64Array {
  const { values } = usableColumn(table, name) as NumericColumn
  return kind === 'positive' ? values.map(Math.log) : values
}

function othersOf({ covariates }: Plan, table: Table, target: Covariate): Column[] {
  return covariates
    .filter((covariate) => covariate !== target)
    .map((covariate, index) =>
      covariate.kind === 'category'
        ? { ...dropUnusedLevels(asCategory(usableColumn(table, covariate.name))), name: `x${index}` }
        : numericColumn(`x${index}`, modelledValues(table, covariate))
    )
    .filter((column) => column.type !== 'category' || column.levels.length > 1)
}

/** The mean and SD of a numeric covariate at each of its gaps, from a linear regression with the same groupings. */
export function drawNormals(
  plan: Plan,
  table: Table,
  target: Covariate,
  random: Random
): { means: Float64Array; sds: Float64Array } {
  const others = othersOf(plan, table, target)
  const groups = [...new Map(plan.groupings.map((names) => [JSON.stringify(names), names])).values()].map(
    (names, index) => {
      const codes = groupCodes(table, names)
      return codedColumn(`g${index}`, codes, [...new Set(codes)].map(String))
    }
  )
  const formula = `y ~ ${['1', ...others.map(({ name }) => name), ...groups.map(({ name }) => `(1 | ${name})`)].join(' + ')}`
  const own = { rows: table.rows, columns: [numericColumn('y', modelledValues(table, target)), ...others, ...groups] }
  const analysis = { ...linear(), model: { ...linear().model, formula } }
  const { model, values } = drawParameters({ analysis, table: own }, random)
  const outcomes = model.predictor!(takeRows(own, target.gaps)).outcomes!(values)
  const [means, sds] = [new Float64Array(target.gaps.length), new Float64Array(target.gaps.length)]
  for (let gap = 0; gap < means.length; gap++) {
    const { mean, variance } = outcomes(gap)
    means[gap] = mean
    sds[gap] = Math.sqrt(variance)
  }
  return { means, sds }
}

const indicator = (codes: Int32Array, level: number): Float64Array =>
  Float64Array.from(codes, (code) => Number(code === level))

/** The mean of the other rows in each row's group, pulled towards the overall mean by one row's worth. */
function fellowMeans(values: Float64Array, groups: Int32Array): Float64Array {
  const totals = new Float64Array(values.length).fill(moments(values).mean)
  const counts = new Float64Array(values.length)
  groups.forEach((group, row) => {
    totals[group] += values[row]
    counts[group]++
  })
  return values.map((value, row) => (totals[groups[row]] - value) / counts[groups[row]])
}

function featuresOf(plan: Plan, table: Table, target: Covariate, codes: Int32Array, levels: number): Float64Array[] {
  const indicators = (cells: Int32Array, count: number): Float64Array[] =>
    range(count - 1).map((level) => indicator(cells, level + 1))
  const others = othersOf(plan, table, target).flatMap((column) =>
    column.type === 'category' ? indicators(column.codes, column.levels.length) : [(column as NumericColumn).values]
  )
  const fellows = plan.groupings.flatMap((names) => {
    const groups = groupCodes(table, names)
    return indicators(codes, levels).map((values) => fellowMeans(values, groups))
  })
  const scaled = [...others, ...fellows].flatMap((values) => {
    const { mean, variance } = moments(values)
    return variance > 0 ? [standardised(values, { centre: mean, scale: Math.sqrt(variance) })] : []
  })
  return [new Float64Array(table.rows).fill(1), ...scaled]
}

/** Each level's probability at each row. */
function softmax(features: Float64Array[], coefficients: Float64Array): Float64Array[] {
  const shares = range(coefficients.length / features.length).map((level) => {
    const scores = new Float64Array(features[0].length)
    features.forEach((feature, index) => addScaled(scores, coefficients[level * features.length + index], feature))
    return scores
  })
  for (let row = 0; row < features[0].length; row++) {
    let [top, total] = [-Infinity, 0]
    for (const scores of shares) top = Math.max(top, scores[row])
    for (const scores of shares) total += scores[row] = Math.exp(scores[row] - top)
    for (const scores of shares) scores[row] /= total
  }
  return shares
}

/**
 * Each level's probability at each row, from a multinomial logit. Fitting it with random weights stands in for a draw
 * from its posterior (Newton and Raftery 1994), and is safe where some level is perfectly predicted.
 */
export function drawShares(plan: Plan, table: Table, target: Covariate, random: Random): Float64Array[] {
  const { codes, levels } = dropUnusedLevels(asCategory(usableColumn(table, target.name)))
  const features = featuresOf(plan, table, target, codes, levels.length)
  const weights = features[0].map(() => random.gamma(1))
  const objective = (coefficients: Float64Array, gradient: Float64Array): number => {
    let height = -dot(coefficients, coefficients) / (2 * PRIOR_SD ** 2)
    softmax(features, coefficients).forEach((pulls, level) => {
      for (let row = 0; row < pulls.length; row++) {
        if (codes[row] === level) height += weights[row] * Math.log(pulls[row])
        pulls[row] = weights[row] * (Number(codes[row] === level) - pulls[row])
      }
      features.forEach((feature, index) => {
        const at = level * features.length + index
        gradient[at] = dot(pulls, feature) - coefficients[at] / PRIOR_SD ** 2
      })
    })
    return height
  }
  const start = new Float64Array(levels.length * features.length)
  return softmax(
    features,
    lbfgsMaximum(
      objective,
      start,
      start.map(() => 1),
      TOLERANCE
    ).point
  )
}
