import { withoutGaps } from '@shared/table/columns'
import { toShared } from '@shared/table/table'
import type { Stepped } from '../../em/ascend'
import { spikeHandicap, type Extent } from '../../em/collapse'
import { normalFromMoments, VARIANCE_FLOOR } from '../../em/normals'
import { defineEm, type Steps } from '../../em/search'
import type { Random } from '../../numeric/random'
import { logGamma } from '../../numeric/special'
import { moments, range, sortedQuantile, sum } from '../../numeric/statistics'
import { once } from '../../once'
import { LEAST_PROBABILITY, Smoother, type Chain, type HmmData } from './smoother'

const LEAST_RATE = 1e-12
/** Added to every count, so that a state which is never left keeps its row of transitions. */
const TRACE = 1e-150
const QUANTILE_SAMPLE = 4000
const STRETCHES = 20
/** The fewest observations that give a state a variance. */
export const FEWEST_STEPS = 2

/** Scales each run of `length` values to sum to 1, with none below the floor. */
function distributions(masses: Float64Array, length: number): Float64Array {
  const result = new Float64Array(masses.length)
  for (let first = 0; first < masses.length; first += length) {
    const total = sum(masses.subarray(first, first + length))
    for (let at = first; at < first + length; at++) result[at] = Math.max(LEAST_PROBABILITY, masses[at] / total)
  }
  return result
}

/** A point holds the square roots of all that must be positive, so that any extrapolation of it is a possible chain. */
export function pointOf({ means, variances, transitions, initial }: Chain, family: HmmData['family']): Float64Array {
  const states = means.length
  const point = Float64Array.from([
    ...means,
    ...variances,
    ...distributions(transitions, states),
    ...distributions(initial, states)
  ])
  for (let at = family === 'poisson' ? 0 : states; at < point.length; at++) point[at] = Math.sqrt(point[at])
  return point
}

export function chainOf(point: Float64Array, states: number, family: HmmData['family']): Chain {
  const squares = point.map((value) => value * value)
  return {
    means:
      family === 'poisson'
        ? squares.slice(0, states).map((rate) => Math.max(LEAST_RATE, rate))
        : point.slice(0, states),
    variances: squares.slice(states, 2 * states).map((variance) => Math.max(VARIANCE_FLOOR, variance)),
    transitions: distributions(squares.subarray(2 * states, -states), states),
    initial: distributions(squares.subarray(-states), states)
  }
}

/** Moves every probability a little towards equality, since EM cannot leave a zero. */
function loosened(chain: Chain, share: number): Chain {
  const blend = (probability: number): number => (1 - share) * probability + share / chain.means.length
  return { ...chain, transitions: chain.transitions.map(blend), initial: chain.initial.map(blend) }
}

/** `scale` is the SD that the values were divided by. */
export function hmmData(series: Omit<HmmData, 'constant'>, scale: number): HmmData {
  const logFactorials = new Map<number, number>()
  const logScale = Math.log(scale)
  let constant = 0
  for (const value of series.values) {
    if (Number.isNaN(value)) continue
    if (series.family === 'poisson' && !logFactorials.has(value)) logFactorials.set(value, logGamma(value + 1))
    constant -= series.family === 'poisson' ? logFactorials.get(value)! : logScale
  }
  return { ...series, values: toShared(series.values), constant }
}

/** Stretches from all along the data, and around its two extremes so that a rare state is not missed. */
export function sampleStretches(data: HmmData, steps: number, scale: number): HmmData {
  const { values } = data
  const length = Math.floor(steps / STRETCHES)
  const pieces = Math.floor(values.length / length)
  let [lowest, highest] = [0, 0]
  for (let step = 0; step < pieces * length; step++) {
    if (values[step] < values[lowest] || Number.isNaN(values[lowest])) lowest = step
    if (values[step] > values[highest] || Number.isNaN(values[highest])) highest = step
  }
  const spaced = range(STRETCHES).map((index) => Math.floor(((index + 0.5) * pieces) / STRETCHES))
  const chosen = new Set([...spaced, Math.floor(lowest / length), Math.floor(highest / length)])
  const taken = new Float64Array(chosen.size * length)
  const ends: number[] = []
  ;[...chosen].forEach((piece, index) => {
    const first = piece * length
    taken.set(values.subarray(first, first + length), index * length)
    const inner = data.ends.filter((end) => end > first && end < first + length)
    ends.push(...inner.map((end) => end - first + index * length), (index + 1) * length)
  })
  return hmmData({ ...data, values: taken, ends }, scale)
}

function stickyTransitions(stays: number[]): Float64Array {
  const states = stays.length
  return new Float64Array(states * states).map((_, at) => {
    const stay = stays[Math.floor(at / states)]
    return (at % (states + 1) === 0 ? stay : 0) + (1 - stay) / states
  })
}

/** Means at spaced quantiles, at any quantiles, or anywhere in the range; spreads and persistence of all sorts. */
function startingChain({ states, family }: HmmData, sorted: Float64Array, index: number, random: Random): Chain {
  const draw = (): number => (index === 0 ? 0.5 : random.uniform())
  const kinds = [
    (state: number): number => sortedQuantile(sorted, (state + draw()) / states),
    (): number => sortedQuantile(sorted, draw()),
    (state: number): number => sorted[0] + ((sorted.at(-1)! - sorted[0]) * (state + draw())) / states
  ]
  const { mean, variance } = moments(sorted)
  // Tied quantiles would give states that EM can never tell apart.
  const nudge = (state: number): number =>
    (0.1 * (state + 1) * Math.min(Math.sqrt(variance), family === 'poisson' ? mean : 1)) / states
  return {
    means: Float64Array.from(range(states), (state) => kinds[index % kinds.length](state) + nudge(state)),
    variances: Float64Array.from(range(states), () =>
      family === 'poisson' ? 1 : variance * (2 * states) ** (-2 * draw())
    ),
    transitions: stickyTransitions(range(states).map(() => 0.99 * Math.sqrt(draw()))),
    initial: new Float64Array(states).fill(1)
  }
}

/** Drops one state and splits another, or else keeps the states and forgets how they connect. */
function variedChain(best: Chain, family: HmmData['family'], random: Random): Chain {
  const states = best.means.length
  const chain = loosened(best, 0.2)
  if (random.uniform() < 1 / 3) return { ...chain, transitions: chain.transitions.map(() => random.gamma(0.7)) }
  const dropped = random.index(states)
  const split = (dropped + 1 + random.index(states - 1)) % states
  const [means, variances] = [chain.means.slice(), chain.variances.slice()]
  const shift =
    random.uniform() *
    (family === 'poisson' ? Math.min(means[split], Math.sqrt(means[split])) : Math.sqrt(variances[split]))
  means[dropped] = means[split] + shift
  means[split] -= shift
  if (family === 'normal') variances[dropped] = variances[split] * 10 ** -random.uniform()
  return {
    ...chain,
    means,
    variances,
    transitions: stickyTransitions(range(states).map(() => Math.sqrt(random.uniform())))
  }
}

/** How many observations each state holds, and their variance. */
export function stateExtents(smoother: Smoother, chain: Chain): Extent[] {
  smoother.smooth(chain, true)
  return smoother.moments(chain).map(([rows], state) => ({ rows, covariance: chain.variances.slice(state, state + 1) }))
}

function step(data: HmmData, smoother: Smoother, point: Float64Array): Stepped {
  const chain = chainOf(point, data.states, data.family)
  const { logLik, firsts } = smoother.smooth(chain, true)
  const fitted = smoother
    .moments(chain)
    .map((sums, state) => normalFromMoments(sums, chain.means.subarray(state, state + 1)))
  const isNormal = data.family === 'normal'
  const next = {
    means: Float64Array.from(fitted, ({ mean }) => (isNormal ? mean[0] : Math.max(0, mean[0]))),
    variances: Float64Array.from(fitted, ({ covariance }) => (isNormal ? Math.max(VARIANCE_FLOOR, covariance[0]) : 1)),
    transitions: chain.transitions.map((probability, at) => probability * (smoother.moves[at] + TRACE)),
    initial: firsts
  }
  return { logLik, next: pointOf(next, data.family) }
}

export const hmmEm = defineEm('hmm', (data: HmmData): Steps => {
  const { states, family, values } = data
  const smoother = new Smoother(data)
  const sorted = once(() => {
    const present = withoutGaps(values)
    const spacing = Math.ceil(present.length / QUANTILE_SAMPLE)
    return present.sort().filter((_, rank) => rank % spacing === 0)
  })
  const vary: Steps['vary'] = (point, random) =>
    pointOf(variedChain(chainOf(point, states, family), family, random), family)
  const standard = { overall: Float64Array.of(1), fewest: FEWEST_STEPS, parameters: 2 + states }
  return {
    step: (point) => step(data, smoother, point),
    start: (index, random) => pointOf(startingChain(data, sorted(), index, random), family),
    vary: states > 1 ? vary : undefined,
    resume: (point) => pointOf(loosened(chainOf(point, states, family), 1e-3), family),
    handicap: (point) =>
      family === 'poisson' ? 0 : spikeHandicap(stateExtents(smoother, chainOf(point, states, family)), standard)
  }
})
