import { sortedNaturally } from './natural-order'
import {
  sharedFloats,
  sharedIntegers,
  toShared,
  type CategoryColumn,
  type Column,
  type NumericColumn,
  type Table,
  type TextColumn
} from './table'

export const MILLISECONDS_PER_DAY = 86_400_000

export function numericColumn(
  name: string,
  values: ArrayLike<number>,
  type: NumericColumn['type'] = 'number'
): NumericColumn {
  let missing = 0
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) missing++
  return { name, type, values: toShared(values), missing }
}

export function codedColumn(name: string, codes: Int32Array, levels: string[]): CategoryColumn {
  let missing = 0
  for (let row = 0; row < codes.length; row++) if (codes[row] < 0) missing++
  return { name, type: 'category', codes, levels, missing }
}

/** Codes the rows by their distinct keys, in the order that `sorted` gives; a null key is missing. */
function encode<Key>(
  rows: number,
  keyOf: (row: number) => Key | null,
  sorted: (keys: Key[]) => Key[]
): { codes: Int32Array; keys: Key[] } {
  const codes = sharedIntegers(rows)
  const seen = new Map<Key, number>()
  for (let row = 0; row < rows; row++) {
    const key = keyOf(row)
    if (key !== null && !seen.has(key)) seen.set(key, seen.size)
    codes[row] = key === null ? -1 : seen.get(key)!
  }
  const keys = sorted([...seen.keys()])
  const rank = new Int32Array(keys.length)
  keys.forEach((key, position) => (rank[seen.get(key)!] = position))
  for (let row = 0; row < rows; row++) if (codes[row] >= 0) codes[row] = rank[codes[row]]
  return { codes, keys }
}

/** A category with its levels in natural order; null and empty labels are missing. */
export function categoryColumn(name: string, labels: ArrayLike<string | null>): CategoryColumn {
  const { codes, keys } = encode(labels.length, (row) => labels[row] || null, sortedNaturally)
  return codedColumn(name, codes, keys)
}

export function textColumn(name: string, texts: readonly (string | null)[]): TextColumn {
  const length = texts.reduce((sum, text) => sum + (text?.length ?? 0), 0)
  const units = new Uint16Array(new SharedArrayBuffer(2 * length))
  const ends = new Uint32Array(new SharedArrayBuffer(4 * texts.length))
  let end = 0
  let missing = 0
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row]
    if (text) for (let at = 0; at < text.length; at++) units[end++] = text.charCodeAt(at)
    else missing++
    ends[row] = end
  }
  return { name, type: 'text', units, ends, missing }
}

/** Whether any of the dates is not at midnight. */
export const hasTimes = (days: Float64Array): boolean => days.some((day) => day % 1 > 0 || day % 1 < 0)

/** `2024-02-29`, or `2024-02-29T05:43:21` when the moment is not midnight or `withTime` is set. */
export function dateLabel(days: number, withTime = !Number.isInteger(days)): string {
  const seconds = Math.round((days * MILLISECONDS_PER_DAY) / 1000)
  return new Date(seconds * 1000).toISOString().slice(0, withTime ? -5 : -14)
}

/** Days since 1970 of `2024-02-29` or `2024-02-29 05:43:21`, or NaN. */
export function isoDays(text: string): number {
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?$/.exec(text) ?? []
  const moment = new Date(`${day}T${time}Z`)
  return moment.getUTCDate() === Number(day?.slice(-2)) ? moment.getTime() / MILLISECONDS_PER_DAY : NaN
}

function valueLabel(type: NumericColumn['type'], value: number): string {
  if (type === 'boolean') return value ? 'TRUE' : 'FALSE'
  return type === 'date' ? dateLabel(value) : String(value)
}

/** A cell as text, or null where it is missing. */
export function cellLabel(column: Column, row: number): string | null {
  if (column.type === 'category') return column.levels[column.codes[row]] ?? null
  if (column.type !== 'text') return isMissing(column, row) ? null : valueLabel(column.type, column.values[row])
  let text = ''
  for (let at = column.ends[row - 1] ?? 0; at < column.ends[row]; at++) text += String.fromCharCode(column.units[at])
  return text || null
}

export function isMissing(column: Column, row: number): boolean {
  if (column.type === 'category') return column.codes[row] < 0
  if (column.type === 'text') return column.ends[row] === (row === 0 ? 0 : column.ends[row - 1])
  return Number.isNaN(column.values[row])
}

export function rowCount(column: Column): number {
  if (column.type === 'category') return column.codes.length
  return column.type === 'text' ? column.ends.length : column.values.length
}

/** Any column as a category: numbers and dates in rising order, text in natural order. */
export function asCategory(column: Column): CategoryColumn {
  if (column.type === 'category') return column
  if (column.type === 'text') {
    const { codes, keys } = encode(column.ends.length, (row) => cellLabel(column, row), sortedNaturally)
    return codedColumn(column.name, codes, keys)
  }
  const { values, type } = column
  const keyOf = (row: number): number | null => (Number.isNaN(values[row]) ? null : values[row])
  const { codes, keys } = encode(values.length, keyOf, (found) => found.sort((first, second) => first - second))
  const levels = keys.map((key) => valueLabel(type, key))
  return codedColumn(column.name, codes, levels)
}

export function withoutGaps(values: Float64Array): Float64Array {
  const present = new Float64Array(values.length)
  let count = 0
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) present[count++] = values[row]
  return present.subarray(0, count)
}

export function takeValues(values: Float64Array, rows: ArrayLike<number>): Float64Array {
  const taken = sharedFloats(rows.length)
  for (let at = 0; at < rows.length; at++) taken[at] = values[rows[at]]
  return taken
}

/** The column at the given rows. A category keeps all its levels. */
export function takeCells<Kind extends Column>(column: Kind, rows: ArrayLike<number>): Kind
export function takeCells(column: Column, rows: ArrayLike<number>): Column {
  if (column.type === 'text') {
    const texts = Array.from(rows, (row) => cellLabel(column, row))
    return { ...column, ...textColumn(column.name, texts) }
  }
  if (column.type !== 'category') {
    return { ...column, ...numericColumn(column.name, takeValues(column.values, rows), column.type) }
  }
  const codes = sharedIntegers(rows.length)
  for (let at = 0; at < rows.length; at++) codes[at] = column.codes[rows[at]]
  return { ...column, ...codedColumn(column.name, codes, column.levels) }
}

export function takeRows(table: Table, rows: ArrayLike<number>): Table {
  return { rows: rows.length, columns: table.columns.map((column) => takeCells(column, rows)) }
}

/** The category without the levels that no row has. */
export function dropUnusedLevels(column: CategoryColumn): CategoryColumn {
  const { codes: before } = column
  const used = new Uint8Array(column.levels.length)
  for (let row = 0; row < before.length; row++) if (before[row] >= 0) used[before[row]] = 1
  if (used.every(Boolean)) return column
  let next = 0
  const renumbered = Int32Array.from(used, (isUsed) => (isUsed ? next++ : -1))
  const codes = sharedIntegers(before.length)
  for (let row = 0; row < before.length; row++) codes[row] = before[row] < 0 ? -1 : renumbered[before[row]]
  return { ...column, codes, levels: column.levels.filter((_, level) => used[level]) }
}
