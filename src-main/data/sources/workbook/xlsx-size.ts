// Parsing a sheet as far as the limit on cells would take minutes and gigabytes, and its stated dimension can lie.
// A glance at the last cell of each row takes seconds. It errs only downwards, and the parser catches what it misses.
import { enforceLimit } from '../../limits'
import type { Parts } from './parts'
import { columnOf } from './xlsx-cells'

const BATCH_CHARACTERS = 1 << 16
const LONGEST_ROW = 4_000_000
/** Its attributes, and its value or its text. */
const FILLED_CELL = /^<c( [^<>]*)?>(?:<f[^<>]*>(?:[^<]*<\/f>)?)?(?:<v>|<is><t[^<>]*>)(\s*[^\s<&][^<]*)</

function countCells(row: string): number {
  let count = 0
  for (let at = row.indexOf('<c'); at >= 0; at = row.indexOf('<c', at + 3)) if (row[at + 2] < 'A') count++
  return count
}

/** How far the row reaches, or 0 where its last cell does not plainly show it. */
function extentOf(row: string, strings: string[]): number {
  const start = row.lastIndexOf('<c', row.lastIndexOf('</c>'))
  const [, attributes = '', value] = FILLED_CELL.exec(row.slice(start)) ?? []
  if (!value || (/ t=["']s["']/.test(attributes) && !strings[Number(value)]?.trim())) return 0
  const reference = / r=["'](\w+)/.exec(attributes)?.[1]
  const extent = reference ? columnOf(reference) + 1 : countCells(row.slice(0, start)) + 1
  enforceLimit('columns', extent)
  return extent
}

export async function enforceSheetLimits(
  parts: Parts,
  path: string,
  strings: string[],
  onProgress: (fraction: number) => void
): Promise<void> {
  const size = parts.size(path)
  let [cells, done, pending, due] = [0, 0, '', BATCH_CHARACTERS]
  for await (const piece of parts.pieces(path)) {
    pending += piece.toString('latin1')
    done += piece.length
    if (pending.length < due && done < size) continue
    // What looks like a row inside a comment or CDATA is none.
    if (pending.length > LONGEST_ROW || pending.includes('!--') || pending.includes('![')) return
    const rows = pending.split('</row>')
    pending = rows.pop()!
    due = 2 * pending.length + BATCH_CHARACTERS
    for (const row of rows) enforceLimit('cells', (cells += extentOf(row, strings)))
    onProgress(done / size)
  }
}
