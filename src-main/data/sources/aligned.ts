// Text whose columns are set apart by spaces. It is rewritten with tabs, line for line, and then read like any other.
import Papa from 'papaparse'
import { refuse } from '@shared/refusal'
import { readNumber } from '../values/numbers'
import { commonest } from './commonest'

/** The cells of the line at an index. They are made when asked for, since all of them would not fit in memory. */
type Splitter = (at: number) => string[]

const BATCH_CHARACTERS = 1 << 16
const WORDS = /"(?:[^"]|"")*"(?=\s|$)|\S+/g
const PHRASES = /\S+(?: \S+)*/g

const unquote = (token: string): string => (/^".*"$/.test(token) ? token.slice(1, -1).replaceAll('""', '"') : token)
const tokens = (line: string, pattern: RegExp): string[] => (line.match(pattern) ?? []).map(unquote)
const countTokens = (line: string, pattern: RegExp): number => line.match(pattern)?.length ?? 0
const isRule = (line: string): boolean => /^[-=_+ ]+$/.test(line) && /[-=_]{3}/.test(line)
const isRemark = (line: string): boolean => /^\s*(?:#|$)/.test(line)

/** Whether the lines are a table, and not one column of names or dates that have spaces in them. */
export function looksAligned(lines: string[]): boolean {
  const most = (test: (line: string) => boolean): boolean => lines.filter(test).length >= lines.length / 2
  if (most((line) => /\S {2,}\S/.test(line))) return true
  const rows = lines.map((line) => tokens(line, WORDS))
  const { value: width } = commonest(rows.map((row) => row.length))
  const full = rows.filter((row) => row.length === width || row.length === width - 1)
  const hasNames = full.some((row) => row.length > 1 && row.every((cell) => !/^[-+.]?\d/.test(cell)))
  const numbers = (row: string[]): number => row.filter((cell) => readNumber(cell)).length
  const numeric = full.filter((row) => (hasNames ? numbers(row) > 0 : numbers(row) === row.length))
  return (
    width > 1 &&
    numeric.length >= lines.length / 2 &&
    !most((line) => readNumber(line.trim()) !== undefined && !hasNames)
  )
}

/** Splits by `pattern` if that gives the same cells in every line of the table, titles and footnotes aside. */
function splitEvenly(lines: string[], pattern: RegExp): Splitter | undefined {
  const lengths = lines.map((line) => countTokens(line, pattern))
  const { value: width } = commonest(lengths.filter(Boolean))
  const isFull = (length: number, at: number): boolean => length === width && !isRemark(lines[at])
  const [first, last] = [lengths.findIndex(isFull), lengths.findLastIndex(isFull)]
  const hasNumber = (at: number): boolean => tokens(lines[at], pattern).some((cell) => readNumber(cell))
  const uneven = (length: number, at: number): boolean =>
    !isFull(length, at) && !isRemark(lines[at]) && at > first && (at < last || (length < width && hasNumber(at)))
  if (width < 2 || first < 0 || lengths.some(uneven)) return undefined
  const split: Splitter = (at) => (isFull(lengths[at], at) ? tokens(lines[at], pattern) : [lines[at]])
  const above = tokens(lines[first - 1] ?? '', pattern)
  if (hasNumber(first) && above.length > 0) {
    // R leaves the column of row names without a name, and NumPy writes the names as a comment.
    if (above[0] === '#') above.shift()
    else if (above.length === width - 1) above.unshift('')
    if (above.length === width) return (at) => (at === first - 1 ? above : split(at))
    if (pattern === WORDS && / {2}/.test(lines[first - 1].trim())) return undefined
  }
  return split
}

/** Cuts at the positions that are blank in every line, which keeps an empty cell in its place. */
function splitAtGutters(lines: string[]): Splitter | undefined {
  const isTable = (line: string): boolean => !isRemark(line) && /\S {2,}\S/.test(line)
  const [first, last] = [lines.findIndex(isTable), lines.findLastIndex(isTable)]
  if (first < 0) return undefined
  const body = lines.slice(first, last + 1).filter((line) => !isRemark(line))
  const inked = new Uint8Array(body.reduce((longest, line) => Math.max(longest, line.length), 0))
  for (const line of body) for (let at = 0; at < line.length; at++) if (line[at] !== ' ') inked[at] = 1
  const starts = [...inked.keys()].filter((at) => inked[at] && !inked[at - 1])
  // A stretch with no name above it, after a single space, is the second word of the cells before it.
  const cuts = starts.filter((at, n) => n === 0 || !inked[at - 2] || body[0].slice(at, starts[n + 1]).trim())
  const cut = (line: string): string[] => cuts.map((at, n) => unquote(line.slice(n && at, cuts[n + 1]).trim()))
  const fits = (line: string): boolean => cuts.every((at, n) => n === 0 || (line[at - 1] ?? ' ') === ' ')
  if (cuts.length < 2 || body.some((line) => cut(line).some((cell) => / {2}/.test(cell)))) return undefined
  return (at) => (at >= first && !isRemark(lines[at]) && fits(lines[at]) ? cut(lines[at]) : [lines[at]])
}

function refuseUneven(lines: string[]): never {
  const lengths = lines.map((line) => (isRemark(line) ? 0 : countTokens(line, WORDS)))
  const { value: width } = commonest(lengths.filter(Boolean))
  const odd = lengths.findIndex((length, at) => length > 0 && length !== width && at > lengths.indexOf(width))
  if (odd < 0) refuse('Spaces do not divide this file into columns. Choose another separator.')
  return refuse(
    `Line ${odd + 1} has ${lengths[odd]} cells where the others have ${width}, and the spaces do not show which column ` +
      'each belongs to. Write NA in empty cells, and put quotes around text that has spaces.'
  )
}

/** As UTF-8. `text` ends in a line break. */
export function alignedToTabs(text: string): Uint8Array {
  const lines = text
    .slice(0, -1)
    .split('\n')
    .map((line) => (isRule(line) ? '' : line))
  const split = splitEvenly(lines, WORDS) ?? splitEvenly(lines, PHRASES) ?? splitAtGutters(lines) ?? refuseUneven(lines)
  const batches: Buffer[] = []
  for (let at = 0; at < lines.length;) {
    const rows: string[][] = []
    for (let size = 0; at < lines.length && size < BATCH_CHARACTERS; size += lines[at++].length + 1)
      rows.push(split(at))
    batches.push(Buffer.from(`${Papa.unparse(rows, { delimiter: '\t', newline: '\n' })}\n`))
  }
  return Buffer.concat(batches)
}
