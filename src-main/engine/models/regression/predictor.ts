import type { RegressionSpec } from '@shared/recipe/models/regression'
import type { Table } from '@shared/table/table'
import type { Predictor } from '../../capabilities'
import { buildDesign } from '../../formula/build-design'
import { columnRuns, designCell, linearPredictor, rowProduct } from '../../formula/design'
import type { Frame, NewPredictors } from '../../formula/frame'
import { blurred } from '../../numeric/blurred'
import { LINKS } from '../../numeric/links'
import { once } from '../../once'
import { extrasIn } from './extras'
import { FAMILIES } from './families'
import type { Glm } from './glm'

/** What group terms add to the linear predictor of the rows to predict. */
export interface GroupEffects {
  /** The effects of the row's known groups. */
  shift(values: Float64Array, row: number): number
  /** The variance of the effects of its new groups. */
  newVariance(values: Float64Array, row: number): number
  /** Corrects the coefficients' gradient for how `shift` moves with them, and returns its variance given them. */
  condition(values: Float64Array, row: number, gradient: Float64Array): number
}

export interface Target {
  rows: NewPredictors
  /** See `RowLaw`. NaN where a new row's known error is not given. */
  precision(row: number): number
}

/** The rows of a new table, or else the fitted ones. A new row has one trial and unit weight unless its table says. */
export function targetOf(spec: RegressionSpec, frame: Frame, glm: Glm, table?: Table): Target {
  if (!table)
    return { rows: { ...frame, incomplete: [], notices: () => [] }, precision: (row) => glm.precision?.[row] ?? 1 }
  const column = glm.precision && table.columns.find(({ name }) => name === (spec.se ?? spec.trials ?? spec.weights))
  const given = (row: number): number =>
    column?.type === 'number' && column.values[row] > 0 ? column.values[row] : NaN
  return { rows: frame.forNewRows(table), precision: (row) => (spec.se ? given(row) ** -2 : given(row) || 1) }
}

export function glmPredictor(frame: Frame, glm: Glm, { rows, precision }: Target, groups?: GroupEffects): Predictor {
  const design = buildDesign(frame.formula, rows)
  const [link, count] = [LINKS[glm.link], design.columns.length]
  const incomplete = new Set(rows.incomplete)
  const runs = once(() => columnRuns(design.columns))
  const etaAt = (values: Float64Array, row: number): number => {
    const eta = (rows.offset?.[row] ?? 0) + (groups?.shift(values, row) ?? 0) + rowProduct(runs(), values, row)
    return incomplete.has(row) ? NaN : eta
  }
  return {
    rows: rows.count,
    notices: rows.notices,
    expected({ values }) {
      const eta = linearPredictor(design, values, rows.offset)
      if (groups) for (let row = 0; row < eta.length; row++) eta[row] += groups.shift(values, row)
      for (const row of incomplete) eta[row] = NaN
      return glm.link === 'identity' ? eta : eta.map(link.inverse)
    },
    linearise(values, row) {
      const gradient = new Float64Array(values.length)
      for (let index = 0; index < count; index++) gradient[index] = designCell(design.columns[index], row)
      return { link, value: etaAt(values, row), gradient, variance: groups?.condition(values, row, gradient) }
    },
    outcomes(values) {
      const law = FAMILIES[glm.family].at(extrasIn(glm, values))
      return (row) => {
        const spread = Math.sqrt(groups?.newVariance(values, row) ?? 0)
        // A new study whose standard error is not given is predicted without one: that is its true effect.
        const exactness = spread > 0 ? precision(row) || Infinity : precision(row)
        const outcomeAt = (eta: number): ReturnType<typeof law.outcome> => law.outcome(link.inverse(eta), exactness)
        return spread > 0
          ? blurred(outcomeAt, etaAt(values, row), spread, glm.link === 'identity')
          : outcomeAt(etaAt(values, row))
      }
    }
  }
}
