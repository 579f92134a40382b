// Runs the chains, one to a thread at a time.
import type { BayesSettings } from '@shared/recipe/methods/bayes'
import { refuse } from '@shared/refusal'
import { sharedIntegers } from '@shared/table/table'
import { defineTask, type Context } from '../../context'
import { allocateDraws, chainDraws, FEW_NUMBERS, parameterCount, writeDraw, type Draws } from '../../diagnostics/draws'
import type { Model, Problem } from '../../model'
import { createRandom, type Random } from '../../numeric/random'
import { range } from '../../numeric/statistics'
import { assignPriors, isFixed, type Assigned } from '../../priors/assign'
import { likelihoodSource, Posterior, type Source } from '../../priors/posterior'
import { bindModel } from '../../registry'
import { linearSource, type LinearPosterior } from './linear'
import { LiveTraces, type WarmUp } from './live'
import { SAMPLERS, type SamplerName } from './samplers/catalogue'
import type { Metric } from './samplers/space'
import { AdaptiveWalker, sweepingWalker, type Checkpoint, type Walker } from './samplers/walker'
import { wideSweep } from './wide'

/**
 * Each segment of this many draws has its own random stream and ends in a checkpoint, so a run that is continued gives
 * the very draws of one that was longer from the start.
 */
const SEGMENT = 500

/** The rows of `Run.steps`, which describe the steps that led to each kept draw. */
export const [ENERGY, ACCEPTANCE, DIVERGENCES, SATURATIONS] = [0, 1, 2, 3]

/** How the chains are to move. */
export interface Plan {
  /** `conditionals` is the model's own sweep, or else the one for more columns than rows. */
  sampler: SamplerName | 'conditionals'
  metric?: Metric
  /** The coefficients are integrated out and drawn directly, with this correlation between successive draws. */
  linear?: LinearPosterior
  overrelaxation?: number
  targetAcceptance?: number
  /** The plan is given up if the warm-up ends with a smaller step than this. */
  leastStepSize?: number
}

export interface Chain {
  warmUp: WarmUp
  checkpoint: Checkpoint
}

export interface Run {
  draws: Draws
  steps: Draws
  chains: Chain[]
}

interface Input extends Omit<Run, 'chains'> {
  problem: Problem
  settings: BayesSettings
  plan: Plan
  /** Set once any chain gives up the plan, so that the others waste no more time on it. */
  abandoned: Int32Array
  /** The chains to continue, and the draw at which their checkpoints were taken. */
  resumed?: { chains: Chain[]; from: number }
}

export function sourceOf(model: Model, { linear, overrelaxation }: Pick<Plan, 'linear' | 'overrelaxation'>): Source {
  if (linear) return linearSource(linear, overrelaxation)
  return model.hierarchy?.() ?? likelihoodSource(model.likelihood!())
}

function startingValues({ start = {} }: BayesSettings, priors: Assigned[], chain: number): Map<number, number> {
  return new Map(
    Object.entries(start).map(([name, value]) => [
      priors.findIndex((prior) => prior.name === name),
      Array.isArray(value) ? value[chain] : value
    ])
  )
}

type WalkerMaker = (chain: number, random: Random, checkpoint?: Checkpoint) => Walker

function adaptiveWalkers(model: Model, priors: Assigned[], { settings, plan }: Input): WalkerMaker {
  const posterior = new Posterior(model, priors, sourceOf(model, plan))
  return (chain, random, checkpoint) => {
    const sampler = SAMPLERS[plan.sampler as SamplerName](posterior.size, posterior.free.length)
    if (plan.targetAcceptance) sampler.acceptance = plan.targetAcceptance
    if (settings.proposalScale) Object.assign(sampler, { stepSize: settings.proposalScale, acceptance: undefined })
    const walker = new AdaptiveWalker(posterior, sampler, checkpoint?.metric ?? plan.metric!)
    if (checkpoint) return walker.restore(checkpoint)
    walker.disperse(random)
    if (settings.start && !walker.startAt(startingValues(settings, priors, chain)))
      refuse(`The data are impossible at the starting values of chain ${chain + 1}. Choose others, or remove them.`)
    return walker
  }
}

/** Takes the steps between two kept draws, and writes what they did. */
function advance(walker: Walker, thin: number, random: Random, record: Float64Array): void {
  const { outcome } = walker
  record[ACCEPTANCE] = record[DIVERGENCES] = record[SATURATIONS] = 0
  for (let step = 0; step < thin; step++) {
    walker.step(random)
    record[ACCEPTANCE] += outcome.acceptance / thin
    record[DIVERGENCES] += Number(outcome.divergent)
    record[SATURATIONS] += Number(outcome.saturated)
  }
  record[ENERGY] = outcome.energy
}

function sampleSegment(input: Input, walker: Walker, chain: number, first: number, live: LiveTraces): void {
  const { draws, steps, settings, problem } = input
  const random = createRandom(problem.analysis.seed, 'chain', chain, first)
  const [values, record] = [new Float64Array(parameterCount(draws)), new Float64Array(parameterCount(steps))]
  for (let draw = first, end = Math.min(first + SEGMENT, draws.length); draw < end; draw++) {
    advance(walker, settings.thin, random, record)
    walker.read(values, random)
    writeDraw(draws, chain * draws.length + draw, values)
    writeDraw(steps, chain * draws.length + draw, record)
    live.kept(draw, values)
  }
}

function prepareChains(input: Input, context: Context): (chain: number) => Chain | undefined {
  const { problem, settings, plan, draws, resumed, abandoned } = input
  const model = bindModel(problem)
  const priors = model.conditionals ? [] : assignPriors(model, settings.priors)
  const makeWalker =
    plan.sampler === 'conditionals' ? sweepingWalkers(model, priors, context) : adaptiveWalkers(model, priors, input)
  const shown = range(model.parameters.length).filter((index) => !priors[index] || !isFixed(priors[index]))
  return (chain) => {
    if (Atomics.load(abandoned, 0)) return undefined
    const random = createRandom(problem.analysis.seed, 'warm-up', chain)
    const earlier = resumed?.chains[chain]
    const walker = makeWalker(chain, random, earlier?.checkpoint)
    const live = new LiveTraces(context, model.parameters, shown, settings, chain)
    const warmUp = earlier ? live.resume(earlier.warmUp) : live.watchWarmUp(walker, random)
    let checkpoint = walker.save()
    if (checkpoint.stepSize < (plan.leastStepSize ?? 0)) Atomics.store(abandoned, 0, 1)
    for (let first = resumed?.from ?? 0; first < draws.length; first += SEGMENT) {
      if (Atomics.load(abandoned, 0)) return undefined
      sampleSegment(input, walker, chain, first, live)
      if (first + SEGMENT <= draws.length) checkpoint = walker.save()
    }
    return { warmUp, checkpoint }
  }
}

/** With the coefficients integrated out, a step costs no more than writing its draw. */
const isBrief = ({ plan, draws, settings }: Input): boolean =>
  Boolean(plan.linear) && draws.values.length * settings.thin <= FEW_NUMBERS

const chainTask = defineTask('sample-chain', prepareChains, isBrief)

function sweepingWalkers(model: Model, priors: Assigned[], context: Context): WalkerMaker {
  const conditionals = model.conditionals?.(context) ?? wideSweep(model, priors)
  return (_, random, checkpoint) =>
    sweepingWalker(conditionals, checkpoint?.position.slice() ?? conditionals.start(random))
}

function copyStart(from: Draws, to: Draws): void {
  for (const parameter of range(parameterCount(from)))
    for (const chain of range(from.chains)) chainDraws(to, parameter, chain).set(chainDraws(from, parameter, chain))
}

/** Undefined if the plan was given up. With `earlier`, a shorter run of the same plan, it carries on from there. */
export function runChains(
  request: { problem: Problem; model: Model; settings: BayesSettings; context: Context },
  plan: Plan,
  earlier?: Run
): Run | undefined {
  const { problem, model, settings, context } = request
  const draws = allocateDraws(model.parameters.length, settings.chains, settings.draws)
  const steps = allocateDraws(SATURATIONS + 1, settings.chains, settings.draws)
  if (earlier) copyStart(earlier.draws, draws)
  if (earlier) copyStart(earlier.steps, steps)
  const resumed = earlier && { chains: earlier.chains, from: SEGMENT * Math.floor(earlier.draws.length / SEGMENT) }
  const input = { problem, settings, plan, draws, steps, resumed, abandoned: sharedIntegers(1) }
  const chains = context.map(chainTask, input, settings.chains)
  return chains.every((chain) => chain !== undefined) ? { draws, steps, chains } : undefined
}
