import type { Ambiguity, Convention } from '@shared/data/file-reading'
import type { ColumnOptions, Separator } from '@shared/recipe/data-read'
import type { ColumnCells } from '../gather'

export interface TypingOptions extends ColumnOptions {
  separator?: Separator
  /** What the file's other columns agree on, for a column that does not say. */
  usual?: Convention
  /** The day that a workbook's serial number 0 stands for. */
  epoch?: number
}

/** A column's cells with their words cleaned; a word that is missing is null. */
export interface Candidate extends Omit<ColumnCells, 'words'> {
  words: (string | null)[]
  /** How many cells are not missing. */
  present: number
}

/** One way to read a column. */
export interface Attempt {
  type: 'number' | 'date' | 'boolean'
  /** The value of a cell that is not missing, or NaN for a stray. A word's `value` is its index. */
  read(form: number, value: number): number
  /** Set when every cell that is not a word already has its value. */
  plainAsIs?: boolean
  convention?: Convention
  /** Whether the column's own cells prove the convention. */
  proven?: boolean
  /** Whether a convention that the other columns prove could change its values. */
  doubtful?: boolean
  ambiguity?: Omit<Ambiguity, 'source'>
  remark?: string
}

export function sumCounts(counts: Int32Array, start: number, end: number): number {
  return counts.subarray(start, end).reduce((sum, count) => sum + count, 0)
}

/** Whether `misfits` cells are few enough to be slips in a column of `present` cells. */
export function areFew(misfits: number, present: number): boolean {
  return misfits < present / 2 && misfits <= Math.max(3, present / 5)
}

const MOST_MISFIT_WORDS = 50

/**
 * Reads each word. Gives up (undefined) once so many fail that the column is
 * plainly of another type, so that free text is not put through every pattern.
 */
export function readWords<Reading>(
  { words, wordCounts, present }: Candidate,
  read: (word: string) => Reading | undefined,
  declared: boolean
): (Reading | undefined)[] | undefined {
  const readings: (Reading | undefined)[] = []
  let [misfits, misfitWords, fits] = [0, 0, present - wordCounts.reduce((sum, count) => sum + count, 0)]
  for (const [index, word] of words.entries()) {
    readings.push(word === null ? undefined : read(word))
    if (word === null) continue
    if (readings[index] !== undefined) fits += wordCounts[index]
    else {
      misfits += wordCounts[index]
      const hopeless = !areFew(misfits, present) || (fits <= 0 && misfitWords > 20 * MOST_MISFIT_WORDS)
      if (++misfitWords > MOST_MISFIT_WORDS && hopeless && !declared) return undefined
    }
  }
  return readings
}
