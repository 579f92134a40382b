// Random starts seldom land in a small, tight group. This looks for one where rows crowd more than a fitted mixture
// expects, by offering them narrow trial components (after Vlassis and Likas 2002).
import { defineTask, type Context } from '../../context'
import { pooledCovariance } from '../../em/collapse'
import { bestOf, merit, runFrom, type Run } from '../../em/search'
import { withScratch } from '../../kernels/scratch'
import type { Random } from '../../numeric/random'
import { range } from '../../numeric/statistics'
import { componentParameters, componentsOf, constrain, isDense, pointOf, type MixtureData } from './components'
import { Passes, rowAt, type Component } from './passes'
import { sampleRows } from './starts'
import { mixtureEm } from './steps'

/** With 25 batches of 12 trials, a group of 1% of the rows holds one 95 times in 100. */
const [BATCHES, BATCH] = [25, 12]
const TRIAL_WEIGHT = 0.005
/** A trial's SD as a share of the groups', for each root of a column, since distances grow so. */
const TRIAL_WIDTH = 0.15
const WIDEST_TRIAL = 0.6
const FOLLOWED_TRIALS = 2
/** A crowd stands out more in many columns, so fewer rows will do. */
const EXAMINED_CELLS = 40_000
const LEAST_EXAMINED = 4000
const BRIEF = { tolerance: 0.1, iterations: 20 }

interface Offer {
  data: MixtureData
  components: Component[]
  trials: Component[]
}

/** How many rows each trial of a batch takes from the components. */
const offerTask = defineTask('mixture-trials', ({ data, components, trials }: Offer) => {
  const passes = new Passes(data.rows, components.length + BATCH, isDense(data.shape))
  return (batch): number[] => {
    passes.load([...trials.slice(batch * BATCH, (batch + 1) * BATCH), ...components])
    const { moments } = passes.run()
    return range(BATCH).map((trial) => moments[trial * passes.width])
  }
})

function mostCrowded(data: MixtureData, components: Component[], random: Random, context: Context): Component[] {
  const { rows } = data
  const width = Math.min(WIDEST_TRIAL, TRIAL_WIDTH * Math.sqrt(rows.columns))
  const pooled = pooledCovariance(components.map(({ weight, covariance }) => ({ rows: weight, covariance })))
  const covariance = pooled.map((value) => value * width * width)
  const trials = range(BATCHES * BATCH).map(() => ({
    weight: TRIAL_WEIGHT,
    mean: rowAt(rows, random.index(rows.count)),
    covariance
  }))
  const taken = context.map(offerTask, { data, components, trials }, BATCHES).flat()
  const order = range(trials.length).sort((first, second) => taken[second] - taken[first])
  return order.slice(0, FOLLOWED_TRIALS).map((index) => trials[index])
}

/** A start that gives one of the maximum's components to a crowd, if that looks better than the maximum. */
export function startAtCrowd(
  whole: MixtureData,
  point: Float64Array,
  random: Random,
  context: Context
): Float64Array | undefined {
  const { columns, count } = whole.rows
  const examined = Math.max(LEAST_EXAMINED, EXAMINED_CELLS / columns)
  const data = count > examined ? { ...whole, rows: sampleRows(whole.rows, examined, random) } : whole
  const climbAll = (starts: Component[][]): Run =>
    withScratch(() => {
      const steps = mixtureEm.prepare({ ...data, size: starts[0].length }, context)
      return bestOf(starts.map((start) => runFrom(steps, pointOf(constrain(start, data.shape)), BRIEF)))
    })
  const present = climbAll([componentsOf(point, columns)])
  const components = componentsOf(present.point, columns)
  const grown = climbAll(mostCrowded(data, components, random, context).map((trial) => [...components, trial]))
  // What AIC charges for a component, which chance alone seldom pays.
  const charge = componentParameters(data.shape, columns)
  if (!(merit(grown) > merit(present) + charge)) return undefined
  const swapped = climbAll(components.map((_, index) => componentsOf(grown.point, columns).toSpliced(index, 1)))
  return merit(swapped) > merit(present) ? swapped.point : undefined
}
