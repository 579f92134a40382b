import Papa from 'papaparse'
import type { Value } from '@shared/document/blocks'
import { refuse } from '@shared/refusal'
import { cellLabel, dateLabel, hasTimes, MILLISECONDS_PER_DAY } from '@shared/table/columns'
import type { CategoryColumn, Column, Table } from '@shared/table/table'

type SheetCell = Value | boolean | Date

/** A table, with the text of the cells that its columns could not read. */
export type Exportable = Table & { strays?: (CategoryColumn | undefined)[] }

/** What a spreadsheet would take for the start of a formula. It gets a leading apostrophe. */
const FORMULA_START = /^[=+\-@\t\r\n＝＋－＠]/
const BATCH_ROWS = 5000
const MOST_SHEET_ROWS = 1_048_575
/** Without it, Excel takes a CSV file for Windows-1252. */
const BYTE_ORDER_MARK = '\ufeff'

const finiteOrNull = (cell: SheetCell): SheetCell => (typeof cell === 'number' && !Number.isFinite(cell) ? null : cell)

function csvLines(rows: SheetCell[][]): string {
  // A line with nothing on it would be skipped as empty, so a lone missing cell is spelt out.
  const filled = rows
    .map((row) => row.map(finiteOrNull))
    .map((row) => (row.some((cell) => cell !== null) ? row : row.map(() => 'NA')))
  return rows.length > 0 ? `${Papa.unparse(filled, { escapeFormulae: FORMULA_START })}\r\n` : ''
}

export function rowsToCsv(header: string[], rows: Iterable<Value[]>): string {
  return BYTE_ORDER_MARK + csvLines([header, ...rows])
}

function cellReader(
  column: Column,
  asDate: (days: number, withTime: boolean) => SheetCell
): (row: number) => SheetCell {
  if (!('values' in column)) return (row) => cellLabel(column, row)
  const { values, type } = column
  const withTime = type === 'date' && hasTimes(values)
  return (row) => {
    if (Number.isNaN(values[row])) return null
    return type === 'number' ? values[row] : type === 'date' ? asDate(values[row], withTime) : values[row] === 1
  }
}

function rowReader(
  { columns, strays }: Exportable,
  asDate: Parameters<typeof cellReader>[1]
): (row: number) => SheetCell[] {
  const readers = columns.map((column) => cellReader(column, asDate))
  return (row) => readers.map((read, at) => read(row) ?? (strays?.[at] ? cellLabel(strays[at], row) : null))
}

const namesOf = ({ columns }: Table): string[] => columns.map(({ name }) => name)

/** Leave it unmarked for programs that would read the mark as part of the first name. */
export function tableToCsv(table: Exportable, { marked = true } = {}): Uint8Array {
  const rowAt = rowReader(table, dateLabel)
  const parts = [Buffer.from((marked ? BYTE_ORDER_MARK : '') + csvLines([namesOf(table)]))]
  for (let start = 0; start < table.rows; start += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, table.rows - start)
    parts.push(Buffer.from(csvLines(Array.from({ length }, (_, row) => rowAt(start + row)))))
  }
  return Buffer.concat(parts)
}

/** Text is stored as text, which a spreadsheet never takes for a formula. */
export async function rowsToXlsx(title: string, header: string[], rows: Value[][]): Promise<Uint8Array> {
  const { writeSheet } = await import('./sources/workbook/write')
  return writeSheet(
    title,
    header,
    rows.map((row) => row.map(finiteOrNull))
  )
}

export async function tableToXlsx(table: Exportable): Promise<Uint8Array> {
  if (table.rows > MOST_SHEET_ROWS)
    refuse('A sheet holds at most 1,048,575 rows under its header. Export to CSV instead.')
  // A workbook has no dates before March 1900, so those are written as text.
  const asDate = (days: number, withTime: boolean): SheetCell =>
    days < Date.UTC(1900, 2, 1) / MILLISECONDS_PER_DAY
      ? dateLabel(days, withTime)
      : new Date(Math.round(days * MILLISECONDS_PER_DAY))
  const rowAt = rowReader(table, asDate)
  function* rows(): Generator<SheetCell[]> {
    for (let row = 0; row < table.rows; row++) yield rowAt(row)
  }
  const formats = table.columns.map((column) =>
    column.type === 'date' ? `yyyy-mm-dd${hasTimes(column.values) ? ' hh:mm:ss' : ''}` : undefined
  )
  return (await import('./sources/workbook/write')).writeSheet('Data', namesOf(table), rows(), formats)
}

export async function exportTable({
  table,
  format
}: {
  table: Exportable
  format: 'csv' | 'xlsx'
}): Promise<Uint8Array> {
  return format === 'csv' ? tableToCsv(table) : tableToXlsx(table)
}
