// Looks for the best of a likelihood's maxima: short runs from many starts, then the most promising to the end.
import { defineTask, type Context, type Task } from '../context'
import { createRandom, type Random } from '../numeric/random'
import { range } from '../numeric/statistics'
import { ascend, type Ascent, type Limits, type Step, type Trace } from './ascend'

/** A model's EM on one set of rows. */
export interface Steps {
  step: Step
  /** Start 0 is a plain guess that uses no random numbers. */
  start(index: number, random: Random): Float64Array
  /** A start that keeps most of a good maximum and moves the rest. */
  vary?(point: Float64Array, random: Random): Float64Array
  /** Makes a start of a maximum that was found on other rows. */
  resume?(point: Float64Array): Float64Array
  /** The lead in log-likelihood that this maximum needs in order to be believed; infinite when it has collapsed. */
  handicap(point: Float64Array): number
}

export interface Run extends Ascent {
  handicap: number
}

interface Round<Data> {
  data: Data
  seed: number
  limits: Limits
  /** A start without a point is made afresh. One that carries on a run says how far that had got. */
  starts: { index: number; point?: Float64Array; iterations?: number }[]
  /** The maximum that the round's starts vary. */
  parent?: Float64Array
}

export interface Em<Data> {
  prepare(data: Data, context: Context): Steps
  round: Task<Round<Data>, Run>
}

export interface Plan<Data> {
  data: Data
  /** A part of the data on which to try the starts, when the whole is large. */
  sample?: { data: Data; rows: number }
  starts: number
  /** Whether the search may choose its own effort: fewer starts when they agree, and variations while those gain. */
  persist: boolean
  /** Looks again at the data, given the best maximum, for a start that may lead higher. */
  reconsider?(best: Run): Float64Array | undefined
  /** Takes the place of the first start. */
  own?: Float64Array
  seed: number
  rival?: number
}

type Outcome = 'best' | 'lower' | 'collapsed'

/** What is kept of a search, for the analyst to judge it by. */
export interface SearchRecord {
  starts: { trace: Trace; outcome: Outcome }[]
  /** When the starts were tried on a sample: its size, and the runs on all rows that followed, the winner first. */
  sample?: { rows: number; finals: Trace[] }
}

/** `reach` is how far behind the leader a run may be and still be carried on. A sample can misjudge by more. */
const WHOLE = {
  scouting: { tolerance: 1e-3, iterations: 250 },
  refining: { tolerance: 1e-8, iterations: 10_000 },
  reach: 2
}
const SAMPLE = {
  scouting: { tolerance: 0.05, iterations: 50 },
  refining: { tolerance: 1e-3, iterations: 200 },
  reach: 12
}
/** On a sample of many rows, when this many of the first starts end together, the rest would only find the same. */
const PILOT = { starts: 10, agreeing: 7 }
const MAX_CONTENDERS = 4
const RACE_ITERATIONS = 60
const MAX_ROUNDS = 4
/** Log-likelihoods this close are taken for the same maximum. */
const SAME = 0.02
/** The least gain that counts as a better maximum between short runs. */
const PROGRESS = 0.25

export function runFrom(steps: Steps, start: Float64Array, limits: Limits, watch?: (trace: Trace) => void): Run {
  const ascent = ascend(steps.step, start, limits, watch)
  return { ...ascent, handicap: ascent.logLik > -Infinity ? steps.handicap(ascent.point) : Infinity }
}

function reporter(context: Context, stage: string, series: number, before = 0): (trace: Trace) => void {
  let sent = 0
  return ({ iterations, logLiks }) => {
    if (!context.due()) return
    const trace = {
      panel: stage,
      series,
      steps: iterations.slice(sent).map((step) => before + step),
      values: logLiks.slice(sent)
    }
    context.report({ stage, traces: [trace] })
    sent = iterations.length
  }
}

/** Call at the top level of a module, as for any task. */
export function defineEm<Data>(name: string, prepare: Em<Data>['prepare']): Em<Data> {
  const round = defineTask<Round<Data>, Run>(`${name}-starts`, ({ data, seed, limits, starts, parent }, context) => {
    const steps = prepare(data, context)
    return (place) => {
      const { index, point, iterations } = starts[place]
      const random = createRandom(seed, 'start', index)
      const start = point ?? (parent ? steps.vary!(parent, random) : steps.start(index, random))
      return runFrom(steps, start, limits, reporter(context, 'Climbing from each start', index, iterations))
    }
  })
  return { prepare, round }
}

export const merit = (run: Run): number => run.logLik - run.handicap
/** Collapsed runs come last, however high they climbed. */
const byMerit = (first: Run, second: Run): number => merit(second) - merit(first) || second.logLik - first.logLik || 0
export const bestOf = (runs: Run[]): Run => runs.toSorted(byMerit)[0]
const isSame = (first: Run, second: Run, within = SAME): boolean =>
  first === second || Math.abs(first.logLik - second.logLik) < within

/** The best runs that differ from each other, down to `reach` behind the leader. */
function contenders(runs: Run[], reach: number): Run[] {
  const [leader, ...rest] = runs.toSorted(byMerit)
  const chosen = [leader]
  for (const run of rest)
    if (merit(run) > merit(leader) - reach && !chosen.some((other) => isSame(run, other))) chosen.push(run)
  return chosen.slice(0, MAX_CONTENDERS)
}

function agree(runs: Run[]): boolean {
  const leader = bestOf(runs)
  return runs.filter((run) => merit(leader) - merit(run) < PROGRESS).length >= PILOT.agreeing
}

function scout<Data>(em: Em<Data>, plan: Plan<Data>, canVary: boolean, context: Context): Run[] {
  const { seed, own, sample } = plan
  const round = { data: sample?.data ?? plan.data, seed, limits: (sample ? SAMPLE : WHOLE).scouting }
  const fresh = range(plan.starts).map((index) => ({ index, point: index === 0 ? own : undefined }))
  const climb = (starts: typeof fresh): Run[] => context.map(em.round, { ...round, starts }, starts.length)
  const runs = climb(sample && plan.persist ? fresh.slice(0, PILOT.starts) : fresh)
  if (!agree(runs)) runs.push(...climb(fresh.slice(runs.length)))
  const variations = Math.ceil(runs.length / 3)
  for (let count = 0; canVary && count < MAX_ROUNDS; count++) {
    const leader = bestOf(runs)
    if (leader.logLik === -Infinity) break
    const starts = range(variations).map((offset) => ({ index: runs.length + offset }))
    const limits = { ...round.limits, rival: merit(leader) }
    runs.push(...context.map(em.round, { ...round, limits, starts, parent: leader.point }, starts.length))
    if (!(merit(bestOf(runs)) > merit(leader) + PROGRESS)) break
  }
  return runs
}

function joined(first: Trace, second: Trace): Trace {
  const offset = first.iterations.at(-1)! - 1
  return {
    iterations: [...first.iterations, ...second.iterations.slice(1).map((iteration) => iteration + offset)],
    logLiks: [...first.logLiks, ...second.logLiks.slice(1)]
  }
}

/** Carries on the contenders, and then any that lead because those collapsed. Runs that had kept pace with one share its fate. */
function refine<Data>(em: Em<Data>, plan: Plan<Data>, scouts: Run[], context: Context): Run[] {
  const { seed, sample, rival } = plan
  const { refining, reach } = sample ? SAMPLE : WHOLE
  const round = { data: sample?.data ?? plan.data, seed, limits: { ...refining, rival: sample ? undefined : rival } }
  const refined = new Set<Run>()
  let runs = scouts
  while (!refined.has(bestOf(runs))) {
    const chosen = contenders(runs, reach).filter((run) => !refined.has(run))
    const starts = chosen.map((run) => ({
      index: runs.indexOf(run),
      point: run.point,
      iterations: run.trace.iterations.at(-1)
    }))
    const ends = context.map(em.round, { ...round, starts }, starts.length)
    runs = runs.map((run) => {
      const place = refined.has(run) ? -1 : chosen.findIndex((other) => isSame(run, other))
      if (place < 0) return run
      const next = { ...ends[place], trace: run === chosen[place] ? joined(run.trace, ends[place].trace) : run.trace }
      refined.add(next)
      return next
    })
  }
  return runs
}

/** Races a sample's best maxima on all the rows, where one that cannot win soon gives up, and finishes the winner. */
function finishOnAllRows(steps: Steps, leads: Run[], rival: number, context: Context): Run[] {
  const watch = (index: number, before = 0): ((trace: Trace) => void) =>
    reporter(context, 'Finishing on all rows', index, before)
  const finals: Run[] = []
  for (const { point } of leads) {
    const limits = { ...WHOLE.refining, iterations: RACE_ITERATIONS, rival: Math.max(rival, ...finals.map(merit)) }
    finals.push(runFrom(steps, steps.resume?.(point) ?? point, limits, watch(finals.length)))
    if (finals[0].logLik < rival - SAMPLE.reach) return finals
  }
  const leader = bestOf(finals)
  if (leader.converged || leader.logLik === -Infinity) return finals
  const place = finals.indexOf(leader)
  const end = runFrom(steps, leader.point, { ...WHOLE.refining, rival }, watch(place, leader.trace.iterations.at(-1)))
  return finals.with(place, { ...end, trace: joined(leader.trace, end.trace) })
}

/** The run from a start that the best maximum itself suggests, if it ends higher. */
function reconsidered<Data>(steps: Steps, { reconsider }: Plan<Data>, best: Run): Run | undefined {
  const start = best.handicap < Infinity ? reconsider?.(best) : undefined
  const run = start && runFrom(steps, start, { ...WHOLE.refining, rival: merit(best) })
  return run && merit(run) > merit(best) + PROGRESS ? run : undefined
}

/** The best maximum, which has collapsed only if every one that was finished has. */
export function search<Data>(em: Em<Data>, plan: Plan<Data>, context: Context): { best: Run; record: SearchRecord } {
  const { sample, rival = -Infinity } = plan
  const steps = em.prepare(plan.data, context)
  const runs = refine(em, plan, scout(em, plan, plan.persist && Boolean(steps.vary), context), context)
  const leads = sample ? contenders(runs, SAMPLE.reach) : [bestOf(runs)]
  const finals = sample ? finishOnAllRows(steps, leads, rival, context) : [...leads]
  const better = reconsidered(steps, plan, bestOf(finals))
  if (better) finals.push(better)
  if (better && !sample) for (const list of [runs, leads]) list.push(better)
  const best = bestOf(finals)
  const arrivals = finals.flatMap((final, index) => (isSame(final, best) ? (leads[index] ?? []) : []))
  const outcomeOf = (run: Run): Outcome => {
    if (arrivals.some((other) => isSame(run, other, sample ? PROGRESS : SAME))) return 'best'
    return run.handicap === Infinity ? 'collapsed' : 'lower'
  }
  const starts = runs.map((run) => ({ trace: run.trace, outcome: outcomeOf(run) }))
  const traces = finals.toSorted(byMerit).map(({ trace }) => trace)
  return { best, record: { starts, sample: sample && { rows: sample.rows, finals: traces } } }
}
