import { closest, distance } from 'fastest-levenshtein'
import { refuse } from '../refusal'

export const COLUMN_TYPES = ['number', 'category', 'text', 'date', 'boolean'] as const
export type ColumnType = (typeof COLUMN_TYPES)[number]

interface ColumnBase {
  name: string
  /** How many rows have no value. */
  missing: number
  /** Why no model may use the column yet (stray cells, an unsettled convention), as a sentence for the analyst. */
  problem?: string
}

/** Finite values, or NaN where missing. A date counts days from 1970-01-01, and a boolean is 0 or 1. */
export interface NumericColumn extends ColumnBase {
  type: 'number' | 'date' | 'boolean'
  values: Float64Array
}

/** Codes index `levels`, whose first is the reference; -1 is missing. */
export interface CategoryColumn extends ColumnBase {
  type: 'category'
  codes: Int32Array
  levels: string[]
}

/** Row i is the UTF-16 units from `ends[i - 1]` to `ends[i]`; empty text is missing. Packed so that threads share it. */
export interface TextColumn extends ColumnBase {
  type: 'text'
  units: Uint16Array
  ends: Uint32Array
}

export type Column = NumericColumn | CategoryColumn | TextColumn

/** Immutable. Its arrays live in shared memory, so handing a table to another thread copies no cells. */
export interface Table {
  rows: number
  columns: readonly Column[]
}

const SLAB_BYTES = 1 << 19
const MAX_ARENA_BYTES = 1 << 29
const CACHE_LINE = 64
const slab = { buffer: undefined as SharedArrayBuffer | undefined, used: 0 }

/** The memory of `recycling` work, while there is any. */
let arena: { buffer: SharedArrayBuffer; used: number } | undefined

/**
 * Every shared array made during the work is overwritten by later work inside the outermost call, so none may outlive
 * it. The collector does not count shared memory, and would let that of a long loop pile up.
 */
export function recycling<Output>(work: () => Output): Output {
  const mark = arena?.used
  const own = (arena ??= { buffer: new SharedArrayBuffer(SLAB_BYTES), used: 0 })
  try {
    return work()
  } finally {
    if (mark === undefined) arena = undefined
    else own.used = mark
  }
}

/** Small arrays share a buffer, since the time to post a message grows with the square of the buffers in it. */
function reserve(bytes: number): [buffer: SharedArrayBuffer, byteOffset: number] {
  if (arena && arena.used + bytes <= MAX_ARENA_BYTES) {
    const start = arena.used
    arena.used += CACHE_LINE * Math.ceil(bytes / CACHE_LINE)
    if (arena.used > arena.buffer.byteLength) arena.buffer = new SharedArrayBuffer(2 * arena.used)
    else new Int32Array(arena.buffer, start, bytes / 4).fill(0)
    return [arena.buffer, start]
  }
  if (bytes > SLAB_BYTES / 8) return [new SharedArrayBuffer(bytes), 0]
  if (!slab.buffer || slab.used + bytes > SLAB_BYTES) [slab.buffer, slab.used] = [new SharedArrayBuffer(SLAB_BYTES), 0]
  const start = slab.used
  slab.used += CACHE_LINE * Math.ceil(bytes / CACHE_LINE)
  return [slab.buffer, start]
}

export function sharedFloats(length: number): Float64Array {
  return new Float64Array(...reserve(8 * length), length)
}

export function sharedIntegers(length: number): Int32Array {
  return new Int32Array(...reserve(4 * length), length)
}

/** The values in shared memory, copied only if they are not there already. */
export function toShared(values: ArrayLike<number>): Float64Array {
  if (values instanceof Float64Array && values.buffer instanceof SharedArrayBuffer) return values
  const copy = sharedFloats(values.length)
  copy.set(values)
  return copy
}

/** " Did you mean …?" for a near miss, or nothing. */
export function suggestion(name: string, candidates: string[]): string {
  if (candidates.length === 0) return ''
  const best = candidates.find((other) => other.toLowerCase() === name.toLowerCase()) ?? closest(name, candidates)
  const near = distance(name.toLowerCase(), best.toLowerCase()) <= Math.max(1, name.length / 2.5)
  return near ? ` Did you mean "${best}"?` : ''
}

/** Searching thousands of columns for each of their names would take quadratic time. */
const indexes = new WeakMap<readonly Column[], Map<string, Column>>()

function indexOf(columns: readonly Column[]): Map<string, Column> {
  const index = new Map<string, Column>()
  columns.forEach((column) => index.set(column.name, column))
  indexes.set(columns, index)
  return index
}

export function findColumn(table: Table, name: string): Column {
  const column = (indexes.get(table.columns) ?? indexOf(table.columns)).get(name)
  if (column) return column
  const names = table.columns.map((candidate) => candidate.name)
  return refuse(`There is no column "${name}".${suggestion(name, names)}`)
}

/** The column for a computation, which must not run on cells that may have been misread. */
export function usableColumn(table: Table, name: string): Column {
  const column = findColumn(table, name)
  return column.problem ? refuse(column.problem) : column
}
