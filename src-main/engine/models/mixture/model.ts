import { counted } from '@shared/document/format'
import { MAX_COMPONENTS, type MixtureSpec } from '@shared/recipe/models/mixture'
import type { Notice } from '@shared/result/notice'
import type { NumericColumn, Table } from '@shared/table/table'
import type { Predictor } from '../../capabilities'
import { findCollapsed } from '../../em/collapse'
import { distinctRows, measurements, refuseCollinear, scalingOf, type Scaling } from '../../em/columns'
import { affordableStarts, estimation, type EmModel } from '../../em/estimation'
import { NormalLayout } from '../../em/layout'
import { membershipColumns, mostProbable, numberedLabels } from '../../em/memberships'
import { isOnFloor } from '../../em/normals'
import { refuseRange, sizedEstimation, sizesOf, type Choice } from '../../em/sizes'
import { EM_BLOCK_ROWS } from '../../kernels/hidden'
import { withScratch } from '../../kernels/scratch'
import type { ModelDefinition } from '../../model'
import { conformRows, extrapolationNotices } from '../../new-rows'
import { createRandom } from '../../numeric/random'
import { sum } from '../../numeric/statistics'
import { atRows, completeRows } from '../../rows'
import {
  componentParameters,
  componentsOf,
  constrain,
  covarianceParameters,
  fewestRows,
  isDense,
  pointOf,
  type MixtureData
} from './components'
import { startAtCrowd } from './crowds'
import { mixtureConditionals } from './gibbs'
import { MixtureLayout } from './layout'
import { packRows, Passes } from './passes'
import { sampleRows } from './starts'
import { mixtureEm, overall } from './steps'

const MAX_COLUMNS = 100
const LEAST_SAMPLE = 2000
const SAMPLE_PER_PARAMETER = 25

interface Bound {
  spec: MixtureSpec
  seed: number
  columns: Float64Array[]
  layout: MixtureLayout
}

/** Round groups are round in the data's units, so their columns share one scale. */
function scalingsOf(columns: NumericColumn[], { covariance }: MixtureSpec): Scaling[] {
  const scalings = columns.map(scalingOf)
  if (covariance !== 'spherical') return scalings
  const scale = Math.hypot(...scalings.map((scaling) => scaling.scale)) / Math.sqrt(columns.length)
  return scalings.map(({ centre }) => ({ centre, scale }))
}

function collapseNotice({ spec, columns, layout }: Bound, values: Float64Array): Notice {
  const groups = layout.read(values).map(({ weight, covariance }) => ({ rows: weight * columns[0].length, covariance }))
  const index = findCollapsed(groups, fewestRows(spec.covariance, columns.length))
  const fewer = {
    label: `Try ${counted(groups.length - 1, 'group')}`,
    patch: { model: { components: groups.length - 1 } }
  }
  if (index < 0) {
    const message = 'Two of the groups came out the same, so the data do not support this many.'
    return { code: 'degenerate', severity: 'severe', message, actions: [fewer] }
  }
  const tied = { label: 'Give the groups one shape', patch: { model: { covariance: 'tied' } } }
  return {
    code: 'degenerate',
    severity: 'severe',
    message: `Group ${index + 1} has collapsed onto ${counted(Math.round(groups[index].rows), 'row')} with almost no spread in some direction, and no start avoided a collapse. The log-likelihood, AIC and BIC therefore mean nothing. Look for repeated values or outliers, or fit a simpler mixture.`,
    actions: [...(groups.length > 1 ? [fewer] : []), ...(spec.covariance === 'tied' ? [] : [tied])]
  }
}

/** The priors keep a small group from collapsing, but not one of many equal values. */
function posteriorNotices({ layout }: Bound, values: Float64Array): Notice[] {
  const index = layout.read(values).findIndex(({ covariance }) => isOnFloor(covariance))
  const message = `Group ${index + 1} has collapsed onto repeated values, so its spread means nothing. Set those rows aside, or fit fewer groups.`
  return index < 0 ? [] : [{ code: 'degenerate', severity: 'severe', message }]
}

function emModel(bound: Bound, size: number): EmModel<MixtureData> {
  const { spec, seed, columns, layout } = bound
  const { scalings, names } = layout.normal
  const [shape, width, observations] = [spec.covariance, columns.length, columns[0].length]
  const freeParameters = size * (1 + width) - 1 + (shape === 'tied' ? 1 : size) * covarianceParameters(shape, width)
  const sampled = Math.max(LEAST_SAMPLE, SAMPLE_PER_PARAMETER * freeParameters)
  const cost = Math.min(observations, sampled) * size * (isDense(shape) ? (width + 4) ** 2 : 8 * (width + 2))
  return {
    em: mixtureEm,
    settings: spec,
    seed,
    parameters: layout.parameters(size),
    freeParameters,
    observations,
    starts: size === 1 ? 1 : affordableStarts(cost, 15, 30 * Math.min(size, 4)),
    data(weights) {
      const rows = packRows(columns, scalings, weights)
      if (isDense(shape) && !weights) refuseCollinear(overall(rows, true).covariance, names)
      return { rows, size, shape, logScale: sum(scalings.map(({ scale }) => Math.log(scale))) }
    },
    sample(data) {
      if (data.rows.count <= 2 * sampled) return undefined
      const rows = sampleRows(data.rows, sampled, createRandom(seed, 'sample'))
      return { data: { ...data, rows }, rows: rows.count }
    },
    reconsider(data, point, shortfall, context) {
      // A size that trails by more than BIC's charge for a component has had its crowd looked for at a smaller one.
      const trails = shortfall > 1 + (componentParameters(shape, width) * Math.log(observations)) / 2
      if (size === 1 || shape === 'tied' || trails) return undefined
      return startAtCrowd(data, point, createRandom(seed, 'crowd'), context)
    },
    toValues: (point) =>
      layout.write(componentsOf(point, width).sort((first, second) => first.mean[0] - second.mean[0])),
    toPoint: (values) => pointOf(constrain(layout.read(values), shape)),
    review: ({ values }, { collapsed }) => ({
      measures: { components: size },
      notices: collapsed ? [collapseNotice(bound, values)] : []
    })
  }
}

/** A column for each component. A row with an empty cell gets NaN. */
function responsibilities({ spec, layout }: Bound, columns: Float64Array[], values: Float64Array): Float64Array[] {
  const components = constrain(layout.read(values), spec.covariance)
  const result = components.map(() => new Float64Array(columns[0].length))
  withScratch(() => {
    const passes = new Passes(packRows(columns, layout.normal.scalings), components.length, isDense(spec.covariance))
    passes.load(components)
    passes.run((shares, count, first) =>
      result.forEach((column, index) =>
        column.set(shares.subarray(index * EM_BLOCK_ROWS, index * EM_BLOCK_ROWS + count), first)
      )
    )
  })
  return result
}

function classifier(bound: Bound, fitted: NumericColumn[], size: number, table?: Table): Predictor {
  const fresh = table && conformRows(table, fitted)
  const columns = ((fresh?.columns ?? fitted) as NumericColumn[]).map(({ values }) => values)
  const rows = columns[0].length
  return {
    rows,
    labels: numberedLabels('Group', size),
    notices: () => (fresh ? extrapolationNotices(fresh, fitted) : []),
    expected: ({ values }) =>
      Float64Array.from(mostProbable(responsibilities(bound, columns, values)), (code) => (code < 0 ? NaN : code)),
    shares({ values }) {
      const byGroup = responsibilities(bound, columns, values)
      return new Float64Array(rows * size).map((_, at) => byGroup[at % size][Math.floor(at / size)])
    }
  }
}

function sizeLimit({ spec, columns }: Bound): Choice<MixtureData>['limit'] {
  const distinct = distinctRows(columns, MAX_COMPONENTS)
  const each = fewestRows(spec.covariance, columns.length)
  const rows = columns[0].length
  const affordable = each > 0 ? Math.floor(rows / each) : rows - columns.length
  const need = each > 0 ? `each needs ${each} rows` : `they need one row each and ${columns.length} more`
  return distinct < affordable
    ? { size: distinct, reason: `only ${distinct} rows differ from each other` }
    : { size: affordable, reason: `${need}, and there are ${rows}` }
}

const mixture: ModelDefinition<'mixture'> = {
  kind: 'mixture',
  bind(spec, problem) {
    const chosen = measurements(problem.table, spec.columns, MAX_COLUMNS)
    const rows = completeRows(problem, chosen)
    const used = chosen.map((column) => atRows(column, rows))
    const layout = new MixtureLayout(new NormalLayout(spec.columns, scalingsOf(used, spec), isDense(spec.covariance)))
    const bound = { spec, seed: problem.analysis.seed, columns: used.map(({ values }) => values), layout }
    const choice: Choice<MixtureData> = {
      noun: 'groups',
      size: spec.components,
      limit: sizeLimit(bound),
      model: (size) => emModel(bound, size),
      spec: (components) => ({ ...spec, components })
    }
    const [size] = sizesOf(choice)
    return {
      parameters: layout.parameters(size),
      rows,
      notices: [],
      ...sizedEstimation(choice),
      align: (values, reference) => layout.align(values, reference),
      predictor: (table) => classifier(bound, used, size, table),
      inputs: () => used,
      derivedColumns({ values }) {
        const probabilities = responsibilities(bound, bound.columns, values)
        return membershipColumns('Group', mostProbable(probabilities), probabilities)
      },
      conditionals(context) {
        if (typeof spec.components !== 'number') refuseRange('groups')
        const model = emModel(bound, size)
        return {
          ...mixtureConditionals(model.data(), layout, () => estimation(model).estimator(context)().values),
          review: (values) => posteriorNotices(bound, values)
        }
      }
    }
  }
}

export default mixture
