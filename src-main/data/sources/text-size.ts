// Decoding and parsing as far as a limit would take a minute and gigabytes. Counting bytes takes neither.
// These counts err only downwards, and the parser catches what they miss.
import type { Separator } from '@shared/recipe/data-read'
import { enforceLimit, exceedsLimit } from '../limits'
import { findDialect, SAMPLE_BYTES } from './dialect'

const [LINE_FEED, CARRIAGE_RETURN, SPACE, QUOTE] = [10, 13, 32, 34]

function enforceLines(bytes: Buffer): void {
  const next = (byte: number, from: number): number => bytes.indexOf(byte, from) + 1 || Infinity
  let [pastFeed, pastReturn] = [0, 0]
  for (let start = 0, lines = 1; start < bytes.length; lines++) {
    if (pastFeed <= start) pastFeed = next(LINE_FEED, start)
    if (pastReturn <= start) pastReturn = next(CARRIAGE_RETURN, start)
    const end = Math.min(pastFeed, pastReturn, bytes.length + 1)
    enforceLimit('lineBytes', end - 1 - start)
    enforceLimit('lines', lines)
    start = pastFeed === end + 1 ? pastFeed : end
  }
}

/** Where the quoted cell that opens at `start` closes. */
function closingQuote(bytes: Buffer, start: number): number {
  let at = start + 1
  while (at < bytes.length && (bytes[at] !== QUOTE || bytes[++at] === QUOTE)) at++
  return at - 1
}

/** Counts each row's cells up to the last that is filled. */
function enforceCells(bytes: Buffer, separator: number): void {
  // In a file with runs of spaces, a single one may lie inside a cell.
  const spaces = separator === SPACE && bytes.includes('  ') ? 2 : 1
  let cells = 0
  let column = 1
  let extent = 0
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]
    if (byte === separator) {
      if (byte !== SPACE || (extent === column && bytes[at + spaces - 1] === SPACE)) column++
    } else if (byte === LINE_FEED || byte === CARRIAGE_RETURN) {
      enforceLimit('cells', (cells += extent))
      column = 1
      extent = 0
    } else if (byte === QUOTE && extent < column) {
      const start = at
      at = closingQuote(bytes, start)
      if (at > start + 1 && bytes[start + 1] > SPACE) extent = column
    } else if (byte > SPACE) extent = column
  }
}

export function enforceTextLimits(source: Uint8Array, given?: Separator): void {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length)
  // The bytes of UTF-16, which has zeros among them, are not its characters. It is counted once it is decoded.
  if (!exceedsLimit('lines', bytes.length) || bytes.subarray(0, SAMPLE_BYTES).includes(0)) return
  enforceLines(bytes)
  if (!exceedsLimit('cells', bytes.length)) return
  const { separator } = findDialect(bytes.toString('latin1', 0, SAMPLE_BYTES).replace(/\r\n?/g, '\n'), given)
  enforceCells(bytes, separator.charCodeAt(0))
}
