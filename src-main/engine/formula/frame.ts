import type { Expression } from '@shared/expression/syntax'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { isMissing } from '@shared/table/columns'
import { findColumn, sharedFloats, usableColumn, type Column, type Table } from '@shared/table/table'
import type { Problem } from '../model'
import { conformRows, extrapolationNotices } from '../new-rows'
import { addScaled } from '../numeric/matrix'
import { sum } from '../numeric/statistics'
import { atRows, completeRows, structuralColumns, type UsedRows } from '../rows'
import { parseFormula, type Formula } from '@shared/expression/formula'
import { checkComputedCells } from './build-design'
import {
  computedWidth,
  evaluateVariable,
  innerOf,
  labelOf,
  learnVariable,
  sourcesOf,
  type CategoryVariable,
  type Variable
} from './variables'

/** The right-hand side of a formula, evaluated on some rows. */
export interface Predictors {
  count: number
  /** By index in `Formula.variables`; only those that a term uses. */
  variables: Map<number, Variable>
  /** The variables that group the rows, as categories. */
  groupings: Map<number, CategoryVariable>
  offset?: Float64Array
}

export interface NewPredictors extends Predictors {
  /** The rows that lack a value, whose predictions must be NaN. */
  incomplete: number[]
  notices(): Notice[]
}

/** A formula evaluated on the complete rows of a table. */
export interface Frame extends Predictors {
  formula: Formula
  rows: UsedRows
  /** Named as written. */
  response: Column
  /** The response, predictors and other columns that a row needs, as evaluated on the whole table. */
  evaluated: Column[]
  /** The table's columns that the right-hand side reads, at the used rows. */
  sources(): Column[]
  /** With the fitted rows' levels and bases. A grouping may be absent or unseen, which means a new group. */
  forNewRows(table: Table): NewPredictors
}

function sumOffsets(parts: Expression[], columns: Column[], count: number): Float64Array | undefined {
  if (parts.length === 0) return undefined
  const total = sharedFloats(count)
  columns.forEach((column, index) =>
    addScaled(
      total,
      1,
      column.type === 'number' ? column.values : refuse(`The offset ${labelOf(parts[index])} is not a number.`)
    )
  )
  return total
}

function incompleteRows(columns: Column[], count: number): number[] {
  const gappy = columns.filter((column) => column.missing > 0)
  const rows: number[] = []
  for (let row = 0; gappy.length > 0 && row < count; row++)
    if (gappy.some((column) => isMissing(column, row))) rows.push(row)
  return rows
}

function byIndex<Value>(indices: number[], valueOf: (index: number, place: number) => Value): Map<number, Value> {
  const values = new Map<number, Value>()
  indices.forEach((index, place) => values.set(index, valueOf(index, place)))
  return values
}

/** `auxiliary` names other columns that a row needs, such as weights, which `.` leaves out. */
export function bindFrame(source: string, problem: Problem, auxiliary: string[] = []): Frame {
  const { table } = problem
  const hidden = new Set([...auxiliary, ...structuralColumns(problem)])
  const formula = parseFormula(
    source,
    table.columns.map(({ name }) => name).filter((name) => !hidden.has(name))
  )
  const evaluate = (part: Expression, from = table): Column => evaluateVariable(part, from)
  const innerAt = (index: number): Expression => innerOf(formula.variables[index])

  const effectIndices = [...new Set([formula, ...formula.groups].flatMap(({ terms }) => terms.flat()))]
  const groupIndices = [...new Set(formula.groups.flatMap(({ grouping }) => grouping))]
  const sources = formula.variables.map((part) => sourcesOf(innerOf(part), table))
  sources.forEach((names) => names.forEach((name) => findColumn(table, name)))

  const usedIndices = [...new Set([...effectIndices, ...groupIndices])]
  const widths = usedIndices.map((index) => computedWidth(formula.variables[index]))
  checkComputedCells(sum(widths) + formula.offsets.length, table.rows)
  const response = evaluate(formula.response)
  const evaluated = byIndex(usedIndices, (index) => evaluate(innerAt(index)))
  const offsets = formula.offsets.map((part) => evaluate(part))
  const required = [response, ...evaluated.values(), ...offsets, ...auxiliary.map((name) => usableColumn(table, name))]
  const rows = completeRows(problem, required)
  const learn = (index: number, grouping: boolean): ReturnType<typeof learnVariable> =>
    learnVariable(formula.variables[index], atRows(evaluated.get(index)!, rows), sources[index], grouping)
  const effects = effectIndices.map((index) => learn(index, false))
  const groups = groupIndices.map((index) => learn(index, true))

  const columnsOf = (names: string[]): Column[] => [...new Set(names)].map((name) => findColumn(table, name))
  const needed = (): string[] => [
    ...effects.flatMap(({ variable }) => variable.sources),
    ...formula.offsets.flatMap((part) => sourcesOf(part, table))
  ]
  const groupSources = groups.flatMap(({ variable }) => variable.sources)

  function forNewRows(given: Table): NewPredictors {
    const has = (name: string): boolean => given.columns.some((column) => column.name === name)
    const fresh = conformRows(given, columnsOf([...needed(), ...groupSources.filter(has)]))
    const columns = effectIndices.map((index) => evaluate(innerAt(index), fresh))
    const freshOffsets = formula.offsets.map((part) => evaluate(part, fresh))
    const groupings = byIndex(groupIndices, (index, at) => {
      const { variable, encode } = groups[at]
      const absent = { ...variable, codes: new Int32Array(fresh.rows).fill(-1) }
      return (variable.sources.every(has) ? encode(evaluate(innerAt(index), fresh), true) : absent) as CategoryVariable
    })
    const ranged = effects.flatMap(({ variable }) => (variable.kind === 'numeric' ? variable.sources : []))
    return {
      count: fresh.rows,
      variables: byIndex(effectIndices, (_, at) => effects[at].encode(columns[at])),
      groupings,
      offset: sumOffsets(formula.offsets, freshOffsets, fresh.rows),
      incomplete: incompleteRows([...columns, ...freshOffsets], fresh.rows),
      notices: () =>
        extrapolationNotices(
          fresh,
          columnsOf(ranged).map((column) => atRows(column, rows))
        )
    }
  }

  return {
    formula,
    rows,
    evaluated: required,
    count: rows.used,
    response: { ...atRows(response, rows), name: labelOf(formula.response) },
    variables: byIndex(effectIndices, (_, at) => effects[at].variable),
    groupings: byIndex(groupIndices, (_, at) => groups[at].variable as CategoryVariable),
    offset: sumOffsets(
      formula.offsets,
      offsets.map((column) => atRows(column, rows)),
      rows.used
    ),
    sources: () => columnsOf([...needed(), ...groupSources]).map((column) => atRows(column, rows)),
    forNewRows
  }
}
