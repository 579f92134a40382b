import { LuDecomposition, Matrix } from 'ml-matrix'
import type { Conditionals } from '../../../capabilities'
import { sideOf } from '../../../numeric/matrix'
import type { Random } from '../../../numeric/random'
import type { Posterior } from '../../../priors/posterior'
import { MetricLesson, StepSearch } from './adaptation'
import type { Sampler } from './catalogue'
import { stretchRidges } from './ridges'
import { fillNormal, Outcome, Space, State, type Metric } from './space'

/** All that a chain needs in order to go on. */
export interface Checkpoint {
  position: Float64Array
  metric?: Metric
  stepSize: number
}

/** One chain, whatever moves it. */
export interface Walker {
  readonly outcome: Outcome
  /** The most steps that the warm-up takes when its length is not set. */
  readonly longestWarmUp: number
  /** Calls `afterStep` at every step. Without a length, it ends once the chain has settled. */
  warmUp(length: number | undefined, random: Random, afterStep: () => void): void
  step(random: Random): void
  read(values: Float64Array, random: Random): void
  save(): Checkpoint
}

const OWN_SWEEPS_WARM_UP = 500

/** A Gibbs sweep that needs no tuning. */
export function sweepingWalker(conditionals: Pick<Conditionals, 'step'>, position: Float64Array): Walker {
  return {
    outcome: new Outcome(),
    longestWarmUp: OWN_SWEEPS_WARM_UP,
    warmUp(length = OWN_SWEEPS_WARM_UP, random, afterStep) {
      for (let step = 0; step < length; step++) {
        conditionals.step(position, random)
        afterStep()
      }
    },
    step: (random) => conditionals.step(position, random),
    read: (values) => values.set(position),
    save: () => ({ position: position.slice(), stepSize: NaN })
  }
}

/** Chains start this many posterior SDs from the mode, so that their agreement means something. */
const DISPERSION = 2
/** A metric whose scales change by less than this factor has settled. */
const SETTLED = 1.3
const MAX_WINDOWS = 4

/** The lengths of the windows in which the metric is learnt: they double, and the last takes what is left over. */
function windowLengths(room: number, first: number): number[] {
  const lengths = []
  for (let length = first; room >= length; length *= 2) {
    lengths.push(room >= 3 * length ? length : room)
    room -= lengths.at(-1)!
  }
  return lengths
}

export class AdaptiveWalker implements Walker {
  readonly outcome = new Outcome()
  readonly longestWarmUp: number
  private readonly state: State
  private space: Space
  private stepSize: number

  constructor(
    private readonly posterior: Posterior,
    private readonly sampler: Sampler,
    metric: Metric
  ) {
    this.space = new Space(posterior, metric)
    this.state = new State(posterior.size)
    this.stepSize = sampler.stepSize
    this.longestWarmUp = Math.round(sampler.window * (2 ** MAX_WINDOWS + 0.5))
  }

  atCentre(): this {
    this.space.evaluate(this.state)
    return this
  }

  /** Starts far out in a random direction, or nearer if the posterior there is far lower than a normal would be. */
  disperse(random: Random): this {
    const { space, state } = this
    this.atCentre()
    const floor = state.height - 2 * DISPERSION ** 2 * (space.size + 4)
    fillNormal(state.position, random)
    for (let factor = DISPERSION, attempt = 0; attempt < 60; factor = 0.5, attempt++) {
      state.position.set(state.position.map((value) => value * factor))
      space.evaluate(state)
      if (state.height > floor) break
    }
    return this
  }

  /** Moves to the analyst's starting values, and returns false if the posterior is zero there. */
  startAt(given: Map<number, number>): boolean {
    const { space, state } = this
    const { centre, basis, scales, ridges = [] } = space.metric
    const point = space.pointAt(state.position).slice()
    this.posterior.moveTo(point, given)
    const offset = stretchRidges(
      ridges,
      point.map((value, at) => value - centre[at]),
      -1
    )
    const dense = sideOf(basis)
    if (dense > 0) {
      const head = Matrix.columnVector(offset.subarray(0, dense))
      state.position.set(new LuDecomposition(Matrix.from1DArray(dense, dense, basis)).solve(head).to1DArray())
    }
    scales.forEach((scale, at) => (state.position[dense + at] = offset[dense + at] / scale))
    space.evaluate(state)
    return state.height > -Infinity
  }

  restore({ position, stepSize }: Checkpoint): this {
    this.state.position.set(position)
    this.space.evaluate(this.state)
    this.stepSize = stepSize
    return this
  }

  warmUp(length: number | undefined, random: Random, afterStep: () => void): void {
    const { window } = this.sampler
    const total = length ?? this.longestWarmUp
    const opening = Math.floor(length === undefined ? window / 2 : Math.min(0.15 * total, 2 * window))
    const closing = length === undefined ? window : Math.floor(0.2 * total)
    const windows = windowLengths(total - opening - closing, window)
    this.tune(opening, random, afterStep)
    for (const steps of windows) {
      const lesson = new MetricLesson(this.space, steps)
      this.tune(steps, random, afterStep, lesson)
      const { metric, distortion } = lesson.conclude(this.state.position)
      this.space = new Space(this.posterior, metric)
      this.space.evaluate(this.state)
      if (length === undefined && distortion < SETTLED) break
    }
    this.tune(windows.length > 0 ? closing : total - opening, random, afterStep)
  }

  step(random: Random): void {
    this.sampler.transition.step(this.space, this.state, this.stepSize, random, this.outcome)
  }

  read(values: Float64Array, random: Random): void {
    this.posterior.complete(this.space.pointAt(this.state.position), values, random)
  }

  save(): Checkpoint {
    return { position: this.state.position.slice(), metric: this.space.metric, stepSize: this.stepSize }
  }

  private tune(steps: number, random: Random, afterStep: () => void, lesson?: MetricLesson): void {
    const { acceptance, maxStepSize } = this.sampler
    const search = acceptance ? new StepSearch(this.stepSize, acceptance, maxStepSize) : undefined
    for (let step = 0; step < steps; step++) {
      this.step(random)
      search?.observe(this.outcome.acceptance)
      this.stepSize = search?.current ?? this.stepSize
      lesson?.observe(this.state)
      afterStep()
    }
    this.stepSize = search?.average() ?? this.stepSize
  }
}
