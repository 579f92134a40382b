import Papa from 'papaparse'
import { SEPARATORS, type Separator } from '@shared/recipe/data-read'
import { readNumber } from '../values/numbers'
import { looksAligned } from './aligned'
import { commonest } from './commonest'

export interface Dialect {
  separator: Separator
  /** Spaces come between a separator and an opening quote. */
  padded?: boolean
  /** Quotes are ordinary characters. */
  unquoted?: boolean
}

export const SAMPLE_BYTES = 1 << 18
const SAMPLE_ROWS = 300
/** On a tie the comma loses, because it also turns up inside numbers and names. */
const CANDIDATES = ['\t', ';', '|', ','] as const

/** Excel's `sep=;` line. */
export function statedSeparator(sample: string): Separator | undefined {
  const stated = /^"?sep=(.)"?[,;\t]*\n/i.exec(sample)?.[1]
  return SEPARATORS.find((separator) => separator === stated)
}

function split(sample: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS, skipEmptyLines: true })
}

/** Rewards lines that the separator divides, and again those that it divides alike. */
function score(sample: string, separator: string): number {
  const { data, errors } = split(sample, separator)
  const lengths = data.map((row) => row.length).filter((length) => length > 1)
  const brokenRows = new Set(errors.map(({ row }) => row)).size
  return lengths.length + commonest(lengths).count - brokenRows / 2
}

/** A name above numbers such as 1,5: their commas separate nothing. */
function isOneColumn([first, ...rest]: string[]): boolean {
  const withCommas = rest.filter((line) => line.includes(','))
  return !first.includes(',') && withCommas.length > 0 && withCommas.every((line) => readNumber(line.trim()))
}

function findSeparator(sample: string): Separator {
  const lines = sample.split('\n', SAMPLE_ROWS).filter((line) => line.trim())
  if (lines.length === 0) return ','
  const scores = CANDIDATES.map((separator) => score(sample, separator))
  const best = Math.max(...scores)
  const separator = best > 0 ? CANDIDATES[scores.indexOf(best)] : ','
  if (separator === ',' && isOneColumn(lines)) return ';'
  const commasAreDecimal = separator === ',' && lines.slice(-20).every((line) => !/\D,|,\D|,\d+,/.test(line))
  const doubtful = best < lines.length || (commasAreDecimal && !lines[0].includes(','))
  return doubtful && looksAligned(lines) ? ' ' : separator
}

/** `sample` is the start of the file, in whole lines that end in \n. */
export function findDialect(sample: string, given?: Separator): Dialect {
  const separator = given ?? statedSeparator(sample) ?? findSeparator(sample)
  const padded = split(sample, separator).data.some((row) => row.some((cell) => /^ +"/.test(cell)))
  return { separator, padded }
}
