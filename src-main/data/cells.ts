// Cells as a file holds them, before any convention is chosen. A plain number or date is kept as its value and its
// form, from which its text can be written again; only other cells are kept as text.
import { dateLabel, MILLISECONDS_PER_DAY } from '@shared/table/columns'
import { enforceLimit } from './limits'
import { civilDays } from './values/calendar'

/** The value is NaN. */
export const EMPTY = 0
/** The value indexes the column's words. */
export const WORD = 1
export const DATE = 2
/** A number that a workbook holds as one. */
export const EXACT = 3
export const INTEGER = 4
/** POINT + n has n digits after a point. With n = 0 it is too long to count, or has an exponent. */
export const POINT = 16
export const COMMA = 32
export const FORM_COUNT = 48

export type RawCell = string | number | boolean | Date | null

/** Consecutive rows, without the blank ones. `values` and `forms` are column-major. */
export interface CellBlock {
  rows: number
  width: number
  values: Float64Array
  forms: Uint8Array
  /** Each column's words, joined by WORD_BREAK: one string crosses threads much faster than many. */
  words: string[]
  /** Each row's line or sheet row, from 1. */
  lines: Int32Array
  /** How many blank rows come just before each row. */
  gaps: Int32Array
  /** How many cells each row has, empty ones included. */
  lengths: Int32Array
  /** Each row's cells up to the last that is filled. */
  extents: Int32Array
}

export const WORD_BREAK = '\0'
/** A double holds every number of this many digits. */
const SAFE_DIGITS = 15
const POWERS_OF_TEN = Float64Array.from({ length: SAFE_DIGITS + 1 }, (_, power) => Number(`1e${power}`))
const [SPACE, COMMA_CODE, MINUS, POINT_CODE, ZERO, LETTER_E] = [32, 44, 45, 46, 48, 101]
/** Past this many distinct words in a block, a column is taken to have few repeats worth looking for. */
const MOST_REMEMBERED = 256

function scanLong(text: string, form: number, values: Float64Array, at: number): number {
  values[at] = Number(form === COMMA ? text.replace(',', '.') : text)
  return Number.isFinite(values[at]) ? form : WORD
}

function digitsAt(text: string, start: number, end: number): number {
  let value = 0
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO
    if (digit < 0 || digit > 9) return -1
    value = 10 * value + digit
  }
  return value
}

function scanIsoDate(text: string, values: Float64Array, at: number): number {
  if (text.length !== 10 || text.charCodeAt(4) !== MINUS || text.charCodeAt(7) !== MINUS) return WORD
  values[at] = civilDays(digitsAt(text, 0, 4), digitsAt(text, 5, 7), digitsAt(text, 8, 10))
  return Number.isNaN(values[at]) ? WORD : DATE
}

/** Returns the form of text that is not empty, and unless that is WORD puts its value in `values[at]`. */
function scanPlain(text: string, values: Float64Array, at: number): number {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0
  let mantissa = 0
  let mark = -1
  let form = INTEGER
  for (let position = start; position < text.length; position++) {
    const code = text.charCodeAt(position)
    if (code >= ZERO && code <= ZERO + 9) mantissa = 10 * mantissa + (code - ZERO)
    else if (position === start) return WORD
    else if (mark >= 0) return (code | SPACE) === LETTER_E ? scanLong(text, form, values, at) : WORD
    else if (code !== POINT_CODE && code !== COMMA_CODE) return scanIsoDate(text, values, at)
    else {
      mark = position
      form = code === POINT_CODE ? POINT : COMMA
    }
  }
  const whole = (mark < 0 ? text.length : mark) - start
  const decimals = mark < 0 ? 0 : text.length - mark - 1
  if (whole === 0 || (whole > 1 && text.charCodeAt(start) === ZERO) || mark === text.length - 1) return WORD
  if (whole + decimals > SAFE_DIGITS) return mark < 0 ? WORD : scanLong(text, form, values, at)
  // Both operands are exact, so the quotient is the correctly rounded value (Clinger 1990).
  values[at] = (start ? 0 - mantissa : mantissa) / POWERS_OF_TEN[decimals]
  return form + decimals
}

function scanText(text: string, values: Float64Array, at: number): number {
  if (text.length === 0) return EMPTY
  const form = scanPlain(text, values, at)
  if (form !== WORD || (text.charCodeAt(0) > SPACE && text.charCodeAt(text.length - 1) > SPACE)) return form
  const trimmed = text.trim()
  return trimmed.length === 0 ? EMPTY : scanPlain(trimmed, values, at)
}

function scanNative(cell: Exclude<RawCell, string>, values: Float64Array, at: number): number {
  if (typeof cell === 'boolean') return WORD
  values[at] = cell instanceof Date ? cell.getTime() / MILLISECONDS_PER_DAY : (cell ?? NaN)
  if (Number.isFinite(values[at])) return cell instanceof Date ? DATE : EXACT
  values[at] = NaN
  return EMPTY
}

/** Fills one column of the block, and returns its words. */
function scanColumn(rows: RawCell[][], column: number, { values, forms }: CellBlock): string {
  const words: string[] = []
  const known = new Map<string, number>()
  for (let row = 0, at = column * rows.length; row < rows.length; row++, at++) {
    if (column >= rows[row].length) continue
    const cell = rows[row][column]
    forms[at] = typeof cell === 'string' ? scanText(cell, values, at) : scanNative(cell, values, at)
    if (forms[at] !== WORD) continue
    const word = typeof cell === 'string' ? cell : String(cell).toUpperCase()
    let index = known.size < MOST_REMEMBERED ? known.get(word) : undefined
    if (index === undefined) {
      index = words.push(word.includes(WORD_BREAK) ? word.replaceAll(WORD_BREAK, '') : word) - 1
      if (known.size < MOST_REMEMBERED) known.set(word, index)
    }
    values[at] = index
  }
  return words.join(WORD_BREAK)
}

const isBlank = (cell: RawCell): boolean => (typeof cell === 'string' ? cell.trim() === '' : (cell ?? null) === null)

function extentOf(row: RawCell[]): number {
  let extent = row.length
  while (extent > 0 && isBlank(row[extent - 1])) extent--
  return extent
}

export function buildBlock(allRows: RawCell[][], lineOf: (row: number) => number): CellBlock {
  const allExtents = allRows.map(extentOf)
  const filled = [...allRows.keys()].filter((row) => allExtents[row] > 0)
  const width = allExtents.reduce((widest, extent) => Math.max(widest, extent), 0)
  const [rows, cells] = [filled.length, filled.length * width]
  enforceLimit('columns', width)
  enforceLimit('cells', cells)
  const memory = new SharedArrayBuffer(9 * cells + 16 * rows)
  const [lines, gaps, lengths, extents] = [0, 1, 2, 3].map(
    (part) => new Int32Array(memory, 8 * cells + 4 * rows * part, rows)
  )
  const [values, forms] = [new Float64Array(memory, 0, cells).fill(NaN), new Uint8Array(memory, 8 * cells + 16 * rows)]
  const block: CellBlock = { rows, width, values, forms, words: [], lines, gaps, lengths, extents }
  const kept = filled.map((row, at) => {
    lines[at] = lineOf(row)
    gaps[at] = row - (at > 0 ? filled[at - 1] + 1 : 0)
    lengths[at] = allRows[row].length
    extents[at] = allExtents[row]
    return allRows[row]
  })
  for (let column = 0; column < width; column++) block.words.push(scanColumn(kept, column, block))
  return block
}

/** The text of a cell that is not a word. */
export function plainText(form: number, value: number): string {
  if (form === EMPTY) return ''
  if (form === DATE) return dateLabel(value)
  const decimals = form > POINT ? form % POINT : 0
  const text = decimals > 0 ? value.toFixed(decimals) : String(value)
  return form >= COMMA ? text.replace('.', ',') : text
}
