import { refuse } from '@shared/refusal'
import { plainText, WORD, WORD_BREAK, type CellBlock } from './cells'
import { cleanText } from './values/words'

/** The filled rows of a text file or of one sheet. */
export interface Sheet {
  blocks: CellBlock[]
  /** What a position is called in messages. */
  unit: 'line' | 'row'
  /** How many cells hold a formula but not its result. */
  uncalculated?: number
}

/** One row as text, for working out where the table is. */
export interface TextRow {
  /** Its position among the filled rows. */
  index: number
  line: number
  followsGap: boolean
  length: number
  cells: string[]
}

export const countRows = ({ blocks }: Sheet): number => blocks.reduce((sum, { rows }) => sum + rows, 0)
export const widthOf = ({ blocks }: Sheet): number => blocks.reduce((widest, { width }) => Math.max(widest, width), 0)

/** One number for each filled row. */
export function perRow(sheet: Sheet, part: 'lines' | 'gaps' | 'lengths' | 'extents'): Int32Array {
  const all = new Int32Array(countRows(sheet))
  let offset = 0
  for (const block of sheet.blocks) {
    all.set(block[part], offset)
    offset += block.rows
  }
  return all
}

export function textRows(sheet: Sheet, start: number, end: number): TextRow[] {
  const found: TextRow[] = []
  let offset = 0
  for (const { rows, values, forms, lines, gaps, lengths, extents, words } of sheet.blocks) {
    const [first, last] = [Math.max(start - offset, 0), Math.min(end - offset, rows)]
    const lists = first < last ? words.map((joined) => joined.split(WORD_BREAK)) : []
    for (let row = first; row < last; row++) {
      const cells = Array.from({ length: extents[row] }, (_, column) => {
        const at = column * rows + row
        return forms[at] === WORD ? cleanText(lists[column][values[at]]) : plainText(forms[at], values[at])
      })
      found.push({ index: offset + row, line: lines[row], followsGap: gaps[row] > 0, length: lengths[row], cells })
    }
    offset += rows
  }
  return found
}

export function requireRows(sheet: Sheet, what: string): void {
  if (countRows(sheet) === 0) refuse(`${what} is empty: it has no data.`)
}
