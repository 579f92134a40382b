import { counted, listed } from '@shared/document/format'
import { CONSTANTS, evaluateExpression } from '@shared/expression/evaluate'
import { namesIn, printExpression } from '@shared/expression/print'
import type { Expression } from '@shared/expression/syntax'
import { refuse } from '@shared/refusal'
import { asCategory, dropUnusedLevels, isMissing } from '@shared/table/columns'
import { sharedIntegers, usableColumn, type CategoryColumn, type Column, type Table } from '@shared/table/table'
import { checkMagnitudes } from '../magnitudes'
import { range } from '../numeric/statistics'
import { orthogonalPolynomial, rawPolynomial, spline, standardScores, type Basis } from './bases'

const MAX_BASIS_COLUMNS = 100
const POLY_DEFAULTS = { degree: 1, raw: 0 }
const SPLINE_DEFAULTS = { df: 0, degree: 3 }

/** One predictor of a formula, evaluated. A number has one column, and `poly` or `bs` several. */
export interface NumericVariable {
  kind: 'numeric'
  /** As written, such as `log(hp)`. */
  label: string
  /** The table's columns that it reads. */
  sources: string[]
  columns: { name: string; values: Float64Array }[]
}

export interface CategoryVariable {
  kind: 'category'
  label: string
  sources: string[]
  /** What its levels are named after: `cyl` for `factor(cyl)`. */
  name: string
  /** In new rows, −1 is missing, and an unseen level that is allowed has a code past the last. */
  codes: Int32Array
  levels: string[]
  /** The labels of those unseen levels. */
  unseen?: string[]
}

export type Variable = NumericVariable | CategoryVariable
type Call = Extract<Expression, { kind: 'call' }>

/** Turns the evaluated column into the variable, with the levels or basis of the fitted rows. */
export type Encoder = (column: Column, allowUnseen?: boolean) => Variable

const WRAPPERS = new Set(['factor', 'poly', 'bs', 'scale'])
const wrapperOf = (part: Expression): Call | undefined =>
  part.kind === 'call' && WRAPPERS.has(part.name) ? part : undefined

export const labelOf = (part: Expression): string => printExpression(part, String)

export function sourcesOf(part: Expression, table: Table): string[] {
  if (part.kind === 'name' && !CONSTANTS.has(part.name)) return [part.name]
  return [...namesIn(part)].filter(
    (name) => !CONSTANTS.has(name) || table.columns.some((column) => column.name === name)
  )
}

/** The expression inside `factor()`, `poly()`, `bs()` or `scale()`, or else the whole of it. */
export function innerOf(part: Expression): Expression {
  const call = wrapperOf(part)
  return call ? (call.arguments[0]?.value ?? refuse(`${call.name}() needs a column.`)) : part
}

/** Refuses rows such as log(0), since dropping them would quietly bias the fit. */
export function evaluateVariable(part: Expression, table: Table): Column {
  if (part.kind === 'name') return usableColumn(table, part.name)
  const column = evaluateExpression(part, table)
  if (column.missing === 0 || namesIn(part).has('NA')) return column
  const sources = sourcesOf(part, table).map((name) => usableColumn(table, name))
  const broken = range(table.rows).filter(
    (row) => isMissing(column, row) && !sources.some((source) => isMissing(source, row))
  )
  if (broken.length === 0) return column
  return refuse(
    `${labelOf(part)} is not a finite number in ${counted(broken.length, 'row')}, the first being row ${broken[0] + 1}. ` +
      'A logarithm needs values above 0, and a square root values from 0. Change the term, or filter those rows out.'
  )
}

/** The call's settings, matched by name and then by position. */
function settingsOf(call: Call, defaults: Record<string, number>): Record<string, number> {
  const names = Object.keys(defaults)
  const given = call.arguments.slice(1)
  const unnamed = names.filter((name) => !given.some((argument) => argument.name === name))
  const settings = { ...defaults }
  for (const { name = unnamed.shift() ?? '', value } of given) {
    const number = value.kind === 'number' ? value.value : value.kind === 'name' ? CONSTANTS.get(value.name)?.[0] : NaN
    const fits = Number.isInteger(number) && number! >= (name === 'raw' ? 0 : 1) && number! <= MAX_BASIS_COLUMNS
    if (!names.includes(name) || !fits) {
      const rest = names.length > 0 ? `, then ${listed(names)} as whole numbers up to ${MAX_BASIS_COLUMNS}` : ''
      refuse(`In ${labelOf(call)}: ${call.name}() takes one column${rest}.`)
    }
    settings[name] = number!
  }
  return settings
}

/** How many new columns the variable takes. */
export function computedWidth(part: Expression): number {
  if (part.kind !== 'call') return 0
  if (part.name === 'poly') return settingsOf(part, POLY_DEFAULTS).degree
  return part.name === 'bs' ? Math.max(...Object.values(settingsOf(part, SPLINE_DEFAULTS))) : 1
}

function basisOf(call: Call, fitted: Float64Array): Basis {
  const label = labelOf(call)
  if (call.name === 'poly') {
    const { degree, raw } = settingsOf(call, POLY_DEFAULTS)
    return raw ? rawPolynomial(degree) : orthogonalPolynomial(label, fitted, degree)
  }
  const { df, degree } = settingsOf(call, call.name === 'bs' ? SPLINE_DEFAULTS : {})
  return call.name === 'bs' ? spline(label, fitted, df || degree, degree) : standardScores(label, fitted)
}

function recode(
  column: CategoryColumn,
  name: string,
  levels: string[],
  allowUnseen: boolean
): Pick<CategoryVariable, 'codes' | 'unseen'> {
  if (column.levels.length === levels.length && column.levels.every((level, code) => level === levels[code]))
    return { codes: column.codes }
  const known = new Map(levels.map((level, code) => [level, code]))
  const present = dropUnusedLevels(column)
  const unseen = (level: string): never =>
    refuse(
      `"${level}" is not a level of ${name} in the fitted rows, which have ${listed(levels.map((label) => `"${label}"`))}.`
    )
  const mapping = present.levels.map(
    (level, code) => known.get(level) ?? (allowUnseen ? levels.length + code : unseen(level))
  )
  const codes = sharedIntegers(present.codes.length)
  present.codes.forEach((code, row) => (codes[row] = code < 0 ? -1 : mapping[code]))
  return { codes, unseen: present.levels.filter((level) => !known.has(level)) }
}

const numbered = (label: string, columns: Float64Array[]): NumericVariable['columns'] =>
  columns.map((values, index) => ({ name: columns.length > 1 ? `${label}[${index + 1}]` : label, values }))

/** The variable at the fitted rows, and its encoder for new ones. `grouping` makes a category of any column. */
export function learnVariable(
  part: Expression,
  fitted: Column,
  sources: string[],
  grouping = false
): { variable: Variable; encode: Encoder } {
  const label = labelOf(part)
  const call = wrapperOf(part)
  if (call && call.name !== 'factor' && fitted.type !== 'number' && fitted.type !== 'date')
    refuse(`${label} needs a numeric column.`)
  if (call?.name === 'factor') settingsOf(call, {})
  if (grouping || call?.name === 'factor' || (fitted.type !== 'number' && fitted.type !== 'date')) {
    const { codes, levels } = dropUnusedLevels(asCategory(fitted))
    const name = labelOf(innerOf(part))
    const variable: CategoryVariable = { kind: 'category', label, sources, name, codes, levels }
    return {
      variable,
      encode: (column, allowUnseen = false) => ({
        ...variable,
        ...recode(asCategory(column), name, levels, allowUnseen)
      })
    }
  }
  if (call) checkMagnitudes([fitted])
  const basis = call && basisOf(call, fitted.values)
  const encode: Encoder = (column) => {
    const values = 'values' in column ? column.values : refuse(`${label} needs numbers.`)
    return {
      kind: 'numeric',
      label,
      sources,
      columns: basis ? numbered(label, basis(values)) : [{ name: label, values }]
    }
  }
  return { variable: encode(fitted), encode }
}
