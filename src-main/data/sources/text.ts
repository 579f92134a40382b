import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { chardet } from 'jschardet'
import type { FileReading } from '@shared/data/file-reading'
import type { ReadOptions } from '@shared/recipe/data-read'
import { refuse } from '@shared/refusal'
import type { Context } from '@main/engine/context'
import { requireRows, type Sheet } from '../sheet'
import { alignedToTabs } from './aligned'
import { findDialect } from './dialect'
import { linesOf, parseText, sampleOf } from './text-chunks'
import { enforceTextLimits } from './text-size'

function encodingOf(source: Uint8Array): string {
  // The library takes a first column such as BMI for the signature of a bitmap, unless a blank line comes before it.
  const text = source[0] < 0x80 ? Buffer.concat([Buffer.from('\n'), source]) : source
  const detection = { includeEncodings: ['ascii', 'utf-8', 'utf-16', 'windows-1252'], maxBytes: text.length || 1 }
  return (chardet.detect(text, detection).encoding ?? 'utf-8').toLowerCase()
}

export function readText(
  source: Uint8Array,
  options: ReadOptions,
  context: Context
): { sheet: Sheet; details: Pick<FileReading, 'format' | 'encoding' | 'separator'> } {
  enforceTextLimits(source, options.separator)
  const encoding = options.encoding ?? encodingOf(source)
  // Threads take their chunks from shared bytes, cut at line ends, which are single bytes in UTF-8.
  let bytes = ['ascii', 'utf-8'].includes(encoding) ? source : Buffer.from(legacyHookDecode(source, encoding))
  const sample = sampleOf(bytes)
  if (sample.slice(0, 2000).split('\0').length > Math.max(3, sample.slice(0, 2000).length / 20))
    refuse('The file is not text or a workbook. If it is UTF-16 text, choose that encoding.')
  if (/^\s*(?:<(?:!doctype|html|\?xml|table)|%PDF|[[{]\s*[{"])/i.test(sample))
    refuse('The file is a web page, XML, JSON or PDF, and not a table. Save the table as CSV or .xlsx.')

  let dialect = findDialect(sample, options.separator)
  const { separator } = dialect
  if (separator === ' ') [bytes, dialect] = [alignedToTabs(linesOf(bytes)), { separator: '\t' }]
  if (bytes !== source) enforceTextLimits(bytes, dialect.separator)
  const sheet: Sheet = { unit: 'line', blocks: parseText(bytes, dialect, sample, context) }
  requireRows(sheet, 'The file')
  return { sheet, details: { format: 'text', encoding, separator } }
}
