// Parses delimited UTF-8 into cells, a chunk of lines at a time, on every thread.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import Papa from 'papaparse'
import { refuse } from '@shared/refusal'
import { sharedIntegers } from '@shared/table/table'
import { defineTask, type Context } from '@main/engine/context'
import { buildBlock, type CellBlock } from '../cells'
import { enforceLimit, exceedsLimit } from '../limits'
import { SAMPLE_BYTES, statedSeparator, type Dialect } from './dialect'

/** Small enough that a chunk's strings stay in the processor's cache and die young. */
const CHUNK_BYTES = 1 << 16
/** Each chunk costs something for every column, so those of a wide file are longer. */
const LEAST_CHUNK_ROWS = 48
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13]

interface Chunks {
  /** UTF-8, in shared memory. */
  bytes: Uint8Array
  /** Chunk i runs from `bounds[i]` to `bounds[i + 1]`, which are starts of lines. */
  bounds: number[]
  dialect: Dialect
}

interface Parsed {
  /** Its lines count from the start of the chunk. */
  block: CellBlock
  lines: number
  /** The start of a row whose quote is still open where the chunk ends. */
  unfinished: string
  /** The first line with a quote in the wrong place. */
  misquoted?: number
}

function sharedBytes(bytes: Uint8Array): Uint8Array {
  if (bytes.buffer instanceof SharedArrayBuffer) return bytes
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length))
  copy.set(bytes)
  return copy
}

function chunkBounds(bytes: Uint8Array, length: number): number[] {
  const bounds = [0]
  for (let at = length, from = at; at < bytes.length - 1; at++) {
    enforceLimit('lineBytes', at - from)
    if (bytes[at] !== LINE_FEED && (bytes[at] !== CARRIAGE_RETURN || bytes[at + 1] === LINE_FEED)) continue
    bounds.push(at + 1)
    from = at += length
  }
  return [...bounds, bytes.length]
}

/** Whole lines, each ending in \n. */
export function linesOf(bytes: Uint8Array): string {
  const decoded = legacyHookDecode(bytes, 'utf-8')
  const text = decoded.includes('\r') ? decoded.replace(/\r\n?/g, '\n') : decoded
  return text.endsWith('\n') ? text : `${text}\n`
}

export const sampleOf = (bytes: Uint8Array): string => linesOf(bytes.subarray(0, chunkBounds(bytes, SAMPLE_BYTES)[1]))

function countBreaks(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}

/** Rows are taken one by one, since a result that the library keeps outlives its chunk and doubles the time. */
function splitRows(text: string, { separator, unquoted }: Dialect): { rows: string[][]; misplaced?: Papa.ParseError } {
  const rows: string[][] = []
  let misplaced: Papa.ParseError | undefined
  const step = ({ data, errors }: Papa.ParseStepResult<string[]>): void => {
    rows.push(data)
    if (errors.length > 0) misplaced ??= errors.find(({ code }) => code === 'InvalidQuotes')
  }
  Papa.parse(text, { delimiter: separator, newline: '\n', fastMode: unquoted, step })
  return { rows: rows.splice(0), misplaced }
}

function parseChunk({ bytes, bounds, dialect }: Chunks, index: number, carried = ''): Parsed {
  const { separator, padded } = dialect
  let text = carried + linesOf(bytes.subarray(bounds[index], bounds[index + 1]))
  if (index === 0 && statedSeparator(text)) text = text.slice(text.indexOf('\n'))
  if (padded) text = text.replace(new RegExp(`(^|[${separator}]) +"`, 'gm'), '$1"')
  const { rows, misplaced } = splitRows(text, dialect)
  // The last row is the nothing after the last line break, unless a quote is still open there.
  const openLines = countBreaks(rows.pop()!.join(''))
  const lines = countBreaks(text) - openLines
  const starts = [1]
  if (lines > rows.length) for (const row of rows) starts.push(starts.at(-1)! + 1 + countBreaks(row.join('')))
  return {
    block: buildBlock(rows, (row) => starts[row] ?? row + 1),
    lines,
    unfinished: openLines > 0 ? text.split('\n').slice(lines).join('\n') : '',
    misquoted: misplaced && countBreaks(text.slice(0, misplaced.index)) + 1
  }
}

const parseTask = defineTask('data.parse', (chunks: Chunks & { counts: Int32Array }, context) => (index) => {
  if (context.due()) context.report({ stage: 'Reading rows', fraction: index / (chunks.bounds.length - 1) })
  const parsed = parseChunk(chunks, index)
  const [cells, lines] = [parsed.block.forms.length, parsed.lines]
  enforceLimit('cells', Atomics.add(chunks.counts, 0, cells) + cells)
  enforceLimit('lines', Atomics.add(chunks.counts, 1, lines) + lines)
  return parsed
})

/**
 * Chunks are parsed side by side on the bet that each starts a row. One that starts inside a quoted cell is parsed
 * again, after the rest of that cell. Gives the line of a misplaced quote in place of the rows.
 */
function parseAll(chunks: Chunks, context: Context): CellBlock[] | number {
  const counts = sharedIntegers(2)
  const bets = context.map(parseTask, { ...chunks, counts }, chunks.bounds.length - 1)
  const blocks: CellBlock[] = []
  let [offset, carried] = [0, '']
  for (const [index, bet] of bets.entries()) {
    const { block, lines, unfinished, misquoted } = carried ? parseChunk(chunks, index, carried) : bet
    if (misquoted) return offset + misquoted
    for (let row = 0; row < block.rows; row++) block.lines[row] += offset
    blocks.push(block)
    offset += lines
    carried = unfinished
    if (exceedsLimit('cellCharacters', carried.length)) break
  }
  return carried ? offset + 1 : blocks
}

/** Some programs quote nothing, so a cell may begin with a quote. That reading stands only if it splits no cell. */
function parseUnquoted(chunks: Chunks, line: number, context: Context): CellBlock[] {
  const blocks = parseAll({ ...chunks, dialect: { ...chunks.dialect, unquoted: true } }, context) as CellBlock[]
  const lengths = new Set(blocks.flatMap((block) => [...new Set(block.lengths)]))
  const hasQuotedCells = blocks.some(({ words }) => words.some((joined) => /(?:^|\0)"[^"\0]*"(?:\0|$)/.test(joined)))
  if (lengths.size === 1 && !hasQuotedCells) return blocks
  return refuse(`A quote (") on line ${line} is never closed, or has text after it. Write a quote inside a cell as "".`)
}

/** `sample` shows how long the lines are. */
export function parseText(bytes: Uint8Array, dialect: Dialect, sample: string, context: Context): CellBlock[] {
  const lineBytes = Math.min(SAMPLE_BYTES, Math.ceil(sample.length / countBreaks(sample)))
  const chunkBytes = Math.max(CHUNK_BYTES, LEAST_CHUNK_ROWS * lineBytes)
  const chunks = { bytes: sharedBytes(bytes), bounds: chunkBounds(bytes, chunkBytes), dialect }
  const parsed = parseAll(chunks, context)
  return Array.isArray(parsed) ? parsed : parseUnquoted(chunks, parsed, context)
}
