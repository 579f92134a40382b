import { counted } from '@shared/document/format'
import type { NeighboursSpec } from '@shared/recipe/models/neighbours'
import { refuse } from '@shared/refusal'
import { privateStore } from '../../capabilities'
import { standardised } from '../../em/columns'
import { forecastWidth } from '../../held-out/forecast'
import { withScratch } from '../../kernels/scratch'
import type { ModelDefinition } from '../../model'
import { extent, midrange, moments } from '../../numeric/statistics'
import { bindLearner, type Feature, type Forecaster, type Learner } from '../learner'
import { neighbourSearch, type Tally } from './search'
import { buildSites, type Sites } from './sites'

/** A fit is only the rows themselves, as its sample counts them. An ensemble keeps hundreds, hence single precision. */
interface Counted {
  weights?: Float32Array
  response?: Float64Array
}

/** How a feature becomes a coordinate. */
interface Axis {
  feature: number
  centre: number
  unit: number
}

/** The standard deviation with divisor n − 1, of values of any magnitude; 0 for a constant. */
function spreadOf(values: Float64Array): { centre: number; sd: number } {
  const { centre, reach } = midrange(values)
  if (reach === 0) return { centre, sd: 0 }
  const { variance } = moments(standardised(values, { centre, scale: reach }))
  return { centre, sd: reach * Math.sqrt((variance * values.length) / (values.length - 1)) }
}

/** The numbers first. */
function axesOf(features: Feature[], standardize: boolean): Axis[] {
  const spreads = features.map(({ values, levels }) => (levels ? undefined : spreadOf(values as Float64Array)))
  // One power of two for all changes no distance's rank, and keeps squares within range. Levels have a fixed scale.
  const common = spreads.includes(undefined)
    ? 1
    : 2 ** Math.floor(Math.log2(extent(spreads.map((each) => each!.sd))[1]))
  return spreads
    .map((spread, feature) => {
      if (!spread) return { feature, isCategory: 1, centre: 0, unit: 1 }
      // A constant is equally far from every row, so it cannot change which are nearest.
      const unit = spread.sd === 0 ? Infinity : standardize ? spread.sd : common
      return { feature, isCategory: 0, centre: spread.centre, unit }
    })
    .sort((a, b) => a.isCategory - b.isCategory)
}

/** Sites and queries must be placed alike for their ties to be exact. */
const placed = (value: number, { centre, unit }: Axis): number => (value - centre) / unit

function placeFeature(values: Feature['values'], axis: Axis, points: Float64Array, at: number): void {
  const size = points.length / values.length
  for (let row = 0; row < values.length; row++) points[row * size + at] = placed(values[row], axis)
}

function sitesOf({ features, response }: Learner, axes: Axis[]): Sites {
  const size = features.length
  const points = new Float64Array(response.values.length * size)
  axes.forEach((axis, at) => placeFeature(features[axis.feature].values, axis, points, at))
  return buildSites(points, size, features.filter(({ levels }) => !levels).length)
}

function tally({ siteOf, points, size }: Sites, targets: Float64Array, width: number, counts?: Float32Array): Tally {
  const weights = new Float64Array(points.length / size)
  const sums = new Float64Array(weights.length * width)
  for (let row = 0; row < siteOf.length; row++) {
    const weight = counts ? counts[row] : 1
    weights[siteOf[row]] += weight
    if (width > 1) sums[siteOf[row] * width + targets[row]] += weight
    else sums[siteOf[row]] += weight * targets[row]
  }
  return { weights, sums }
}

function neighboursForecaster(learner: Learner, { k, standardize }: NeighboursSpec): Forecaster {
  const width = forecastWidth(learner.response.levels)
  let [axes, sites]: [Axis[]?, Sites?] = []
  return ({ state }, cells, rows, out) =>
    withScratch(() => {
      axes ??= axesOf(learner.features, standardize)
      sites ??= sitesOf(learner, axes)
      const { weights: counts, response = learner.response.values } = state as Counted
      const search = neighbourSearch(sites, tally(sites, response, width, counts), k)
      for (let at = 0; at < rows.length; at++) {
        for (let axis = 0; axis < axes.length; axis++)
          search.query[axis] = placed(cells[rows[at] * axes.length + axes[axis].feature], axes[axis])
        const means = search.average()
        for (let level = 0; level < width; level++) out[rows[at] * width + level] = means[level]
      }
    })
}

const definition: ModelDefinition<'neighbours'> = {
  kind: 'neighbours',
  bind(spec, problem) {
    const learner = bindLearner(spec.formula, problem, 'A neighbours model')
    const rows = learner.response.values.length
    return {
      ...learner.model(neighboursForecaster(learner, spec)),
      estimator(_, { store = privateStore } = {}) {
        if (spec.k > rows)
          refuse(`k is ${spec.k}, but it has only ${counted(rows, 'row')} to consult. Choose a smaller k.`)
        return ({ weights, response } = {}) => ({
          values: new Float64Array(0),
          converged: true,
          state: { weights: weights && store(new Float32Array(weights)), response: response?.slice() } satisfies Counted
        })
      }
    }
  }
}

export default definition
