// Which rows are held out together. Every method that cross-validates takes its folds from here.
import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import { sharedIntegers, type CategoryColumn } from '@shared/table/table'
import type { Model, Problem } from './model'
import { createRandom, shuffle, type Random } from './numeric/random'
import { range } from './numeric/statistics'
import { categoryAt } from './rows'

const DEFAULT_FOLDS = 10
const MAX_FITS = 100_000
const MAX_FORECASTS = 200_000_000

export interface FoldSettings {
  /** A count, or a column of labels. A count beyond the number of rows or clusters leaves one out at a time. */
  folds?: number | string
  leaveOneOut?: boolean
  repeats?: number
  /** Whether each fold keeps the shares of a category response. True unless set. */
  stratify?: boolean
}

/** Plain data, in shared memory. */
export interface Folds {
  /** One for each fold of a repeat. */
  labels: string[]
  /** For each repeat, the fold in which each used row is held out, or −1 for a row that is only trained on. */
  assignments: Int32Array[]
  /** A fold is trained on the rows with a lower assignment, instead of on all other rows. */
  forward: boolean
  /** Each used row's cluster, where there are clusters. */
  clusters?: Int32Array
  /** For a sentence: "10-fold cross-validation, keeping each Subject whole". */
  description: string
}

type FoldedRows = Pick<Model, 'rows' | 'response' | 'cluster'>

const numbered = (count: number): string[] => range(count).map((fold) => String(fold + 1))

function mapCodes(codes: Int32Array, mapping: ArrayLike<number>): Int32Array {
  const mapped = sharedIntegers(codes.length)
  for (let row = 0; row < codes.length; row++) mapped[row] = mapping[codes[row]]
  return mapped
}

/** Deals the units out like cards, one stratum after another, so that folds differ by one unit at most. */
function deal(units: number, count: number, random: () => Random, strata?: Float64Array): Int32Array {
  const order = count < units ? shuffle(range(units), random()) : range(units)
  if (strata && count < units) order.sort((first, second) => strata[first] - strata[second])
  const folds = sharedIntegers(units)
  order.forEach((unit, position) => (folds[unit] = position % count))
  return folds
}

/** A cluster's stratum is the mean level of its rows, which spreads mixed clusters evenly too. */
function clusterStrata(levels: Float64Array, { codes, levels: names }: CategoryColumn): Float64Array {
  const [totals, sizes] = [new Float64Array(names.length), new Float64Array(names.length)]
  codes.forEach((code, row) => {
    totals[code] += levels[row]
    sizes[code]++
  })
  return totals.map((total, code) => total / sizes[code])
}

/** Every held-out forecast is kept until all are scored. */
export function checkEffort(fits: number, forecasts: number): void {
  const excess =
    fits > MAX_FITS
      ? counted(MAX_FITS, 'fit')
      : forecasts > MAX_FORECASTS && counted(MAX_FORECASTS, 'held-out prediction')
  if (excess) refuse(`This needs more than ${excess}, which is the limit. Use fewer folds, repeats or candidates.`)
}

function wantedCount({ folds, leaveOneOut }: FoldSettings, most: number): number {
  return leaveOneOut ? most : Math.min(typeof folds === 'number' ? folds : DEFAULT_FOLDS, most)
}

function randomFolds(problem: Problem, model: FoldedRows, settings: FoldSettings, cluster?: CategoryColumn): Folds {
  const units = cluster?.levels.length ?? model.rows.used
  if (units < 2) refuse(`Cross-validation needs at least two ${cluster ? `values of "${cluster.name}"` : 'rows'}.`)
  const count = wantedCount(settings, units)
  const levels = settings.stratify !== false && model.response?.levels ? model.response.values : undefined
  const strata = levels && cluster ? clusterStrata(levels, cluster) : levels
  const repeats = count < units ? (settings.repeats ?? 1) : 1
  checkEffort(repeats * count, repeats * model.rows.used)
  const assignments = range(repeats).map((repeat) => {
    const dealt = deal(units, count, () => createRandom(problem.analysis.seed, 'folds', repeat), strata)
    return cluster ? mapCodes(cluster.codes, dealt) : dealt
  })
  if (count === units) {
    const description = cluster ? `leaving out one ${cluster.name} at a time` : 'leave-one-out cross-validation'
    return { labels: cluster?.levels ?? numbered(count), assignments, forward: false, description }
  }
  const description =
    `${strata ? 'stratified ' : ''}${count}-fold cross-validation` +
    (repeats > 1 ? `, repeated ${repeats} times` : '') +
    (cluster ? `, keeping each ${cluster.name} whole` : '')
  return { labels: numbered(count), assignments, forward: false, description }
}

function forwardPlan(assignment: Int32Array, labels: string[], time: string): Folds {
  const description = `forward cross-validation in ${counted(labels.length, 'step')}, each predicted from earlier ${time} alone`
  return { labels, assignments: [assignment], forward: true, description }
}

/** The first half of the times is only trained on, so that no fold is judged on a fit to a handful of rows. */
function forwardFolds(time: CategoryColumn, settings: FoldSettings): Folds {
  const moments = time.levels.length
  if (moments < 2) refuse(`Folds that look forward need at least two different values of "${time.name}".`)
  const first = Math.ceil(moments / 2)
  const count = wantedCount(settings, moments - first)
  const foldAt = (moment: number): number => Math.floor(((moment - first) * count) / (moments - first))
  const mapping = range(moments).map((moment) => Math.max(-1, foldAt(moment)))
  return forwardPlan(mapCodes(time.codes, mapping), numbered(count), time.name)
}

function forwardByColumn({ name, codes, levels }: CategoryColumn, time: CategoryColumn): Folds {
  const spans = levels.map((label, code) => ({ label, code, first: Infinity, last: -Infinity }))
  codes.forEach((code, row) => {
    spans[code].first = Math.min(spans[code].first, time.codes[row])
    spans[code].last = Math.max(spans[code].last, time.codes[row])
  })
  spans.sort((a, b) => a.first - b.first)
  if (spans.some((span, at) => at > 0 && span.first <= spans[at - 1].last))
    refuse(`The folds in "${name}" overlap in "${time.name}", so they cannot look only forward. Give a count instead.`)
  const mapping = new Int32Array(levels.length)
  spans.forEach(({ code }, at) => (mapping[code] = at - 1))
  const labels = spans.slice(1).map(({ label }) => label)
  return forwardPlan(mapCodes(codes, mapping), labels, time.name)
}

function checkWhole(folds: CategoryColumn, cluster: CategoryColumn): void {
  const home = new Int32Array(cluster.levels.length)
  cluster.codes.forEach((code, row) => (home[code] = folds.codes[row]))
  const split = cluster.codes.find((code, row) => home[code] !== folds.codes[row])
  if (split === undefined) return
  refuse(
    `The folds in "${folds.name}" split the cluster "${cluster.levels[split]}" of "${cluster.name}", ` +
      'so its rows would help to predict each other. Give a count of folds instead.'
  )
}

function foldsOf(problem: Problem, model: FoldedRows, settings: FoldSettings, cluster?: CategoryColumn): Folds {
  const { order, cluster: stated } = problem.analysis
  const time = order === undefined ? undefined : categoryAt(problem.table, order, model.rows)
  if (typeof settings.folds !== 'string' || settings.leaveOneOut)
    return time ? forwardFolds(time, settings) : randomFolds(problem, model, settings, cluster)
  const column = categoryAt(problem.table, settings.folds, model.rows)
  if (column.levels.length < 2) refuse(`The column of folds "${column.name}" needs at least two different labels.`)
  if (time) return forwardByColumn(column, time)
  if (stated !== undefined) checkWhole(column, cluster!)
  const description = `cross-validation over the ${column.levels.length} folds in ${column.name}`
  return { labels: column.levels, assignments: [column.codes], forward: false, description }
}

/** Folds of the model's used rows that follow the analysis's `cluster`, `order` and `seed`. */
export function makeFolds(problem: Problem, model: FoldedRows, settings: FoldSettings): Folds {
  const name = problem.analysis.cluster ?? model.cluster
  const cluster = name === undefined ? undefined : categoryAt(problem.table, name, model.rows)
  return { ...foldsOf(problem, model, settings, cluster), clusters: cluster?.codes }
}

/** How many fits the folds call for, over all repeats. */
export const splitCount = ({ labels, assignments }: Folds): number => labels.length * assignments.length

/** The used rows to train on and to hold out in one of `splitCount` splits, each in rising order. */
export function splitAt(folds: Folds, split: number): { train: Int32Array; test: Int32Array } {
  const fold = split % folds.labels.length
  const assignment = folds.assignments[Math.floor(split / folds.labels.length)]
  const [train, test] = [new Int32Array(assignment.length), new Int32Array(assignment.length)]
  let [trained, tested] = [0, 0]
  for (let row = 0; row < assignment.length; row++) {
    if (assignment[row] === fold) test[tested++] = row
    else if (!folds.forward || assignment[row] < fold) train[trained++] = row
  }
  return { train: train.subarray(0, trained), test: test.slice(0, tested) }
}
