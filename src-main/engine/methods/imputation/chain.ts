// Chained equations that are compatible with the regression (Bartlett, Seaman, White and Carpenter 2015): a predictor
// is drawn in proportion to its probability given the other predictors, times that of the row's response under the
// regression itself. So the response, and every interaction, transformation and group term, shape the draws.
import { asCategory, dropUnusedLevels, numericColumn, takeCells, takeRows } from '@shared/table/columns'
import {
  recycling,
  sharedFloats,
  usableColumn,
  type CategoryColumn,
  type Column,
  type NumericColumn,
  type Table
} from '@shared/table/table'
import type { Model } from '../../model'
import type { Random } from '../../numeric/random'
import { extent, range } from '../../numeric/statistics'
import { tableRow } from '../../rows'
import { drawNormals, drawShares, modelledValues } from './covariate-models'
import { drawParameters } from './parameter-draws'
import { withColumn, type Covariate, type Plan } from './plan'
import { Slices } from './slices'

const MAX_SHRINKS = 60
const BURN_IN = { misses: 4, most: 100 }

/** The regression at one draw of its parameters. */
interface Outcome {
  model: Model
  values: Float64Array
  /** At the maximum. */
  logLik: number
  /** For each row of the table, NaN where it is missing. */
  responses: Float64Array
}

/** The log-likelihood of each row's response when a predictor is given the trial's values; 0 without a response. */
function responseLogLiks(
  { model, values, responses }: Outcome,
  table: Table,
  rows: Int32Array,
  trial: Column
): Float64Array {
  const logLiks = new Float64Array(rows.length)
  recycling(() => {
    const columns = table.columns.map((column) => (column.name === trial.name ? trial : takeCells(column, rows)))
    const outcomes = model.predictor!({ rows: rows.length, columns }).outcomes!(values)
    for (let at = 0; at < rows.length; at++) {
      const response = responses[rows[at]]
      const logLik = Number.isNaN(response) ? 0 : outcomes(at).logDensity(response)
      logLiks[at] = Number.isNaN(logLik) ? -Infinity : logLik
    }
  })
  return logLiks
}

/** The column with each gap given the cell of the row that `donorOf` picks. */
function borrowed(column: Column, rows: number, gaps: number[], donorOf: (gap: number) => number): Column {
  const sources = Int32Array.from(range(rows))
  gaps.forEach((row, gap) => (sources[row] = donorOf(gap)))
  return takeCells(column, sources)
}

function redrawCategory(plan: Plan, table: Table, target: Covariate, outcome: Outcome, random: Random): Column {
  const { gaps } = target
  const column = usableColumn(table, target.name)
  const { codes, levels } = dropUnusedLevels(asCategory(column))
  const donors = levels.map((_, level) => codes.indexOf(level))
  const scores = drawShares(plan, table, target, random).map((shares, level) => {
    const logLiks = responseLogLiks(
      outcome,
      table,
      Int32Array.from(gaps),
      takeCells(
        column,
        gaps.map(() => donors[level])
      )
    )
    // The largest of these, with its Gumbel noise, is a draw in proportion to share × likelihood.
    return gaps.map((row, gap) => Math.log(shares[row]) + logLiks[gap] - Math.log(-Math.log(random.uniform())))
  })
  return borrowed(
    column,
    table.rows,
    gaps,
    (gap) => donors[scores.reduce((best, own, level) => (own[gap] > scores[best][gap] ? level : best), 0)]
  )
}

/** Elliptical slice sampling (Murray, Adams and MacKay 2010) for all gaps at once. It needs no tuning. */
function redrawNumber(plan: Plan, table: Table, target: Covariate, outcome: Outcome, random: Random): Column {
  const { name, kind, gaps } = target
  const { type, values: before } = usableColumn(table, name) as NumericColumn
  const [current, values] = [modelledValues(table, target), before.slice()]
  const least = kind === 'bounded' ? extent(before)[0] : -Infinity
  const rows = Int32Array.from(gaps)
  const trials = sharedFloats(gaps.length)
  /** Of the first `count` rows at their trials. */
  const heights = (count: number): Float64Array => {
    const allowed = trials.subarray(0, count)
    const trial = numericColumn(
      name,
      kind === 'bounded' ? allowed.map((value) => Math.max(least, value)) : allowed,
      type
    )
    return responseLogLiks(outcome, table, rows.subarray(0, count), trial)
  }
  gaps.forEach((row, gap) => (trials[gap] = before[row]))
  const slices = new Slices(heights(gaps.length), drawNormals(plan, table, target, random), random)
  for (let shrinks = 0, count = gaps.length; count > 0 && shrinks < MAX_SHRINKS; shrinks++) {
    for (let at = 0; at < count; at++) {
      const trial = slices.trial(at, current[rows[at]])
      trials[at] = kind === 'positive' ? Math.exp(trial) : trial
    }
    const reached = heights(count)
    count = 0
    for (let at = 0; at < reached.length; at++) {
      if (slices.admits(at, trials[at] < least ? -Infinity : reached[at], count)) values[rows[at]] = trials[at]
      else rows[count++] = rows[at]
    }
  }
  return numericColumn(name, values, type)
}

/** The fresh column, in the memory of the old one. */
function overwritten(old: Column, fresh: Column): Column {
  if ('values' in old) old.values.set((fresh as NumericColumn).values)
  else if ('codes' in old) old.codes.set((fresh as CategoryColumn).codes)
  else return fresh
  return old
}

export class Chain {
  private table: Table
  private readonly gappy: Covariate[]

  /** Starts from values drawn at random from each column's own. */
  constructor(
    private readonly plan: Plan,
    private readonly random: Random
  ) {
    this.gappy = plan.covariates.filter(({ gaps }) => gaps.length > 0)
    this.table = this.gappy.reduce((table, { name, gaps }) => {
      const lacking = new Set(gaps)
      const donors = range(table.rows).filter((row) => !lacking.has(row))
      return withColumn(
        table,
        borrowed(usableColumn(table, name), table.rows, gaps, () => donors[random.index(donors.length)])
      )
    }, plan.problem.table)
  }

  /** The starting values fit the responses badly, so the chain has settled once the fit stops setting records. */
  burnIn(spacing: number): void {
    for (let [round, misses, record] = [0, 0, -Infinity]; misses < BURN_IN.misses && round < BURN_IN.most; round++) {
      const logLik = this.advance(spacing)
      if (logLik > record) record = logLik
      else misses++
    }
  }

  /**
   * Redraws every predictor's gaps `cycles` times, and returns the regression's last log-likelihood. Missing responses
   * are integrated out, which lets the chain mix faster.
   */
  advance(cycles: number): number {
    let logLik = NaN
    for (let cycle = 0; cycle < cycles && this.gappy.length > 0; cycle++) logLik = recycling(() => this.cycle())
    return logLik
  }

  /** The table as it stands, with the missing responses drawn too. It changes when the chain advances. */
  completed(): Table {
    const { table, random } = this
    const { name, logged, gaps } = this.plan.response
    if (gaps.length === 0) return table
    const { model, values, responses } = this.drawOutcome()
    const outcomes = model.predictor!(takeRows(table, gaps)).outcomes!(values)
    const column = usableColumn(table, name)
    if (model.response!.levels) {
      const donors = [responses.indexOf(0), responses.indexOf(1)]
      return withColumn(
        table,
        borrowed(column, table.rows, gaps, (gap) => donors[outcomes(gap).sample(random)])
      )
    }
    const cells = (column as NumericColumn).values.slice()
    gaps.forEach((row, gap) => {
      const law = outcomes(gap)
      const drawn = law.sample(random)
      cells[row] = logged ? Math.exp(drawn) : law.unit ? Math.round(drawn / law.unit) : drawn
    })
    return withColumn(table, numericColumn(name, cells, (column as NumericColumn).type))
  }

  private cycle(): number {
    const outcome = this.drawOutcome()
    let { table } = this
    for (const target of this.gappy) {
      const redraw = target.kind === 'category' ? redrawCategory : redrawNumber
      table = withColumn(table, redraw(this.plan, table, target, outcome, this.random))
    }
    for (const { name } of this.gappy)
      this.table = withColumn(this.table, overwritten(usableColumn(this.table, name), usableColumn(table, name)))
    return outcome.logLik
  }

  private drawOutcome(): Outcome {
    const { model, values, logLik } = drawParameters({ ...this.plan.problem, table: this.table }, this.random)
    const responses = new Float64Array(this.table.rows).fill(NaN)
    model.response!.values.forEach((response, used) => (responses[tableRow(model.rows, used)] = response))
    return { model, values, logLik, responses }
  }
}
