// Loaded on first use, like the reader beside it.
import { writeXlsxStream, type CellValue } from 'hucre'
import { refuse } from '@shared/refusal'

const LONGEST_SHEET_NAME = 31
const LONGEST_TEXT = 32_767
const widthFor = (title: string): number => Math.min(40, Math.max(12, title.length + 2))
const codeOf = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')

/** What the library leaves unescaped: an underscore that would make `_x0041_` an "A", and two characters that XML bans. */
function escaped(text: string): string {
  if (text.length > LONGEST_TEXT) refuse('A cell of a workbook holds at most 32,767 characters. Export to CSV instead.')
  return text.replace(/_(?=x[\da-f]{4}_)|[\ufffe\uffff]/gi, (unsafe) => `_x${codeOf(unsafe)}_`)
}

function* escapedRows(rows: Iterable<CellValue[]>): Iterable<CellValue[]> {
  for (const row of rows) yield row.map((cell) => (typeof cell === 'string' ? escaped(cell) : cell))
}

/** Excel keeps the name "History" for itself. */
function sheetName(title: string): string {
  const name = title
    .replace(/[[\]:*?/\\'\p{Cc}]/gu, ' ')
    .slice(0, LONGEST_SHEET_NAME)
    .trim()
  return name.toLowerCase() === 'history' ? `${name} 1` : name || 'Sheet'
}

/** Streamed, so that the rows need never be in memory together, and text such as `#N/A` is not made an error. */
export async function writeSheet(
  title: string,
  header: string[],
  rows: Iterable<CellValue[]>,
  formats: (string | undefined)[] = []
): Promise<Uint8Array> {
  const columns = header.map((name, at) => ({
    header: escaped(name),
    numFmt: formats[at],
    width: Math.max(widthFor(name), widthFor(formats[at] ?? ''))
  }))
  const stream = writeXlsxStream(escapedRows(rows), { name: sheetName(title), columns, freezePane: { rows: 1 } })
  return new Uint8Array(await new Response(stream).arrayBuffer())
}
