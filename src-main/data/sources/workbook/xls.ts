// The binary format of Excel 2003 and earlier, which SheetJS reads whole.
import { CFB, read, set_cptable, type CellObject, type WorkSheet } from '@e965/xlsx'
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs'
import type { Context } from '@main/engine/context'
import type { RawCell } from '../../cells'
import { enforceLimit } from '../../limits'
import type { Sheet } from '../../sheet'
import { EPOCH_1900, EPOCH_1904 } from '../../values/date-column'
import { numberReader, type NumberReader } from './number-formats'
import { place, SheetBuilder, type Workbook } from './sheet-builder'

// Before Excel 97, text was stored in the computer's own code page.
set_cptable(codePages)

const [BEGIN_RECORD, END_RECORD] = [0x0809, 0x000a]
const HEADER_BYTES = 4
const BLANK = Buffer.alloc(16)

/**
 * The format has no checksum, and SheetJS steps over whatever it cannot read, so a blanked stretch would only lose
 * rows. The records of each sheet must lead from its beginning to its end ([MS-XLS] 2.1.4).
 */
function requireWhole(file: Buffer): void {
  const container = CFB.read(file, { type: 'buffer' })
  const stream = Buffer.from((CFB.find(container, '/Workbook') ?? CFB.find(container, '/Book'))?.content ?? [])
  let depth = 0
  for (let at = 0; at + HEADER_BYTES <= stream.length; at += HEADER_BYTES + stream.readUInt16LE(at + 2)) {
    const type = stream.readUInt16LE(at)
    if (type === BEGIN_RECORD) depth++
    else if (type === END_RECORD) depth--
    else if (type === 0 && BLANK.equals(stream.subarray(at, at + BLANK.length))) break
  }
  if (depth > 0) throw new Error('a sheet breaks off')
}

function sheetOf(cells: WorkSheet, epoch: number, context: Context): Sheet {
  const readers = new Map<CellObject['z'], NumberReader>()
  function cellValue({ t: type, v: value, z: format = '' }: CellObject): RawCell {
    if (type === 'e') return '#VALUE!'
    if (typeof value !== 'number') return value ?? null
    if (!readers.has(format)) readers.set(format, numberReader(String(format), epoch))
    return readers.get(format)!(value)
  }
  const builder = new SheetBuilder(context)
  const rows: CellObject[][] = cells['!data'] ?? []
  rows.forEach((objects, index) => {
    const row: RawCell[] = []
    objects.forEach((cell, column) => place(row, column, cellValue(cell)))
    builder.add(index + 1, row)
  })
  return builder.finish()
}

export function openXls(bytes: Uint8Array, context: Context): Workbook {
  enforceLimit('xlsBytes', bytes.length)
  const file = Buffer.from(bytes)
  requireWhole(file)
  const book = read(file, { dense: true, cellNF: true, cellText: false, cellFormula: false })
  const epoch = book.Workbook?.WBProps?.date1904 ? EPOCH_1904 : EPOCH_1900
  const sheets = book.SheetNames.flatMap((name, at) => {
    const [cells, hidden] = [book.Sheets[name], Boolean(book.Workbook?.Sheets?.[at]?.Hidden)]
    return cells['!type'] === 'chart' ? [] : { name, hidden, read: () => sheetOf(cells, epoch, context) }
  })
  return { format: 'xls', epoch, sheets }
}
