import { defineTask, type Context } from '../../context'
import { spikeHandicap } from '../../em/collapse'
import { defineEm, type Steps } from '../../em/search'
import { withScratch } from '../../kernels/scratch'
import { addScaled, identityMatrix } from '../../numeric/matrix'
import {
  componentParameters,
  componentsOf,
  constrain,
  fewestRows,
  hasTwins,
  isDense,
  pointOf,
  summarise,
  type MixtureData
} from './components'
import { blockCount, Passes, type Component, type Rows } from './passes'
import { startingComponents, variedComponents } from './starts'

const CHUNK_BLOCKS = 24

type Totals = ReturnType<Passes['run']>

const chunkTask = defineTask<{ data: MixtureData; point: Float64Array }, Totals>('mixture-chunk', ({ data, point }) => {
  const passes = new Passes(data.rows, data.size, isDense(data.shape))
  passes.load(componentsOf(point, data.rows.columns))
  return (chunk) => {
    const end = Math.min(blockCount(data.rows), (chunk + 1) * CHUNK_BLOCKS)
    const { logLik, moments } = passes.run(undefined, chunk * CHUNK_BLOCKS, end)
    return { logLik, moments: moments.slice() }
  }
})

/** The mean and covariance of all rows, with their total weight. */
export function overall(rows: Rows, dense: boolean): Component {
  const unit = identityMatrix(rows.columns)
  const about = [{ weight: 1, mean: new Float64Array(rows.columns), covariance: unit }]
  return withScratch(() => {
    const passes = new Passes(rows, 1, dense)
    passes.load(about)
    return summarise(passes.run().moments, about)[0]
  })
}

function prepare(data: MixtureData, context: Context): Steps {
  const { rows, size, shape, logScale } = data
  const passes = new Passes(rows, size, isDense(shape))
  const all = overall(rows, isDense(shape))
  const [whole] = constrain([all], shape)
  const chunks = Math.ceil(blockCount(rows) / CHUNK_BLOCKS)
  const sharedPass = (point: Float64Array): Totals =>
    withScratch(() => context.map(chunkTask, { data, point }, chunks)).reduce((total, { logLik, moments }) => {
      addScaled(total.moments, 1, moments)
      return { logLik: total.logLik + logLik, moments: total.moments }
    })
  const standard = {
    overall: whole.covariance,
    fewest: fewestRows(shape, rows.columns),
    parameters: componentParameters(shape, rows.columns)
  }
  const vary: Steps['vary'] = (point, random) =>
    pointOf(variedComponents(data, componentsOf(point, rows.columns), random))
  return {
    step(point) {
      const components = componentsOf(point, rows.columns)
      if (!passes.load(components)) return { logLik: -Infinity, next: point }
      const { logLik, moments } = chunks > 2 ? sharedPass(point) : passes.run()
      return { logLik: logLik - all.weight * logScale, next: pointOf(constrain(summarise(moments, components), shape)) }
    },
    start: (index, random) => pointOf(startingComponents(data, { passes, whole }, index, random)),
    vary: size > 1 ? vary : undefined,
    handicap(point) {
      const components = componentsOf(point, rows.columns)
      const extents = components.map(({ weight, covariance }) => ({ rows: weight * all.weight, covariance }))
      return hasTwins(components) ? Infinity : spikeHandicap(extents, standard)
    }
  }
}

export const mixtureEm = defineEm('mixture', prepare)
