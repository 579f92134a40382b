// What may be a slip in a column that reads cleanly. The analyst decides.
import type { Query } from '@shared/data/profile'
import type { CategoryColumn, Column } from '@shared/table/table'
import { extent } from '@main/engine/numeric/statistics'

const MOST_FEW_VALUES = 7
const USUAL_CODES = /^(?:-?9{2,}8?|-9|-1|-?8{3,}|-?7{3,}|-99\.9+|999\.9+)$/

/** The distinct values, when they are a few whole numbers that repeat. Two values fit the same either way, but read differently. */
function fewIntegers(values: Float64Array, present: number): number[] | undefined {
  const seen = new Set<number>()
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue
    if (!Number.isInteger(values[row]) || seen.add(values[row]).size > MOST_FEW_VALUES) return undefined
  }
  const isIndicator = [...seen].every((value) => value === 0 || value === 1)
  return seen.size > 1 && present >= 2 * seen.size && !isIndicator ? [...seen].sort((a, b) => a - b) : undefined
}

/** The ends and the number of the values that are neither missing nor one of the two given. */
function spanWithout(values: Float64Array, first: number, second: number): { min: number; max: number; count: number } {
  const span = { min: Infinity, max: -Infinity, count: 0 }
  for (let row = 0; row < values.length; row++) {
    const value = values[row]
    if (Number.isNaN(value) || value === first || value === second) continue
    if (value < span.min) span.min = value
    if (value > span.max) span.max = value
    span.count++
  }
  return span
}

/** Extremes that look like 99 or -999, and stand well apart from all other values. */
function suspectCodes(values: Float64Array): number[] {
  const codes = extent(values).filter((value) => USUAL_CODES.test(String(value)))
  if (codes.length === 0) return []
  const { min, max, count } = spanWithout(values, codes[0], codes.at(-1)!)
  const isApart = (code: number): boolean => {
    const gap = Math.max(min - code, code - max)
    // -1 and -9 are ordinary numbers unless the rest are far from them and positive.
    if (code === -1 || code === -9) return min > 0 && gap > (max - min) / 2 && gap > 2
    return gap > (code < 0 && min >= 0 ? 0 : (max - min) / 3)
  }
  return count >= 3 ? codes.filter(isApart) : []
}

export function levelCounts({ codes, levels }: CategoryColumn): number[] {
  const counts = new Int32Array(levels.length)
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) counts[codes[row]]++
  return [...counts]
}

/** Groups of levels that differ only by case, spacing or a final full stop, the commonest first. */
function similarLevels(column: CategoryColumn): string[][] {
  const groups = new Map<string, number[]>()
  column.levels.forEach((level, at) => {
    const key = level.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '')
    groups.set(key, [...(groups.get(key) ?? []), at])
  })
  const similar = [...groups.values()].filter((group) => group.length > 1)
  const counts = similar.length > 0 ? levelCounts(column) : []
  return similar.map((group) => group.sort((a, b) => counts[b] - counts[a]).map((at) => column.levels[at]))
}

export function queriesOf(column: Column): Query[] {
  if (column.type === 'category') {
    const groups = similarLevels(column)
    return groups.length > 0 ? [{ kind: 'levels', groups }] : []
  }
  if (column.type !== 'number') return []
  const codes = suspectCodes(column.values)
  const values = fewIntegers(column.values, column.values.length - column.missing)
  return [
    ...(codes.length > 0 ? [{ kind: 'code' as const, codes }] : []),
    ...(values ? [{ kind: 'number' as const, values }] : [])
  ]
}
