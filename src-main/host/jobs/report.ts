import type { NumberFormat } from '@shared/document/format'
import { printable } from '@shared/document/printable'
import { composeReport, type ReportContent, type ReportData } from '@shared/document/report'
import type { TableFile } from '@shared/protocol/report'
import type { Table } from '@shared/table/table'
import { rowsToCsv, rowsToXlsx } from '@main/data/export'
import { columnsBlock, rowsBlock } from '@main/report/data-blocks'
import { version } from '../../../package.json'

/** Adds the table's columns to the description of a file and, if they are asked for, its rows. */
export function data({ table, withRows, ...file }: ReportData & { table: Table; withRows: boolean }): ReportData {
  return {
    ...file,
    description: [...file.description, columnsBlock(table)],
    rows: withRows ? rowsBlock(table) : undefined
  }
}

export async function html(input: Omit<ReportContent, 'date' | 'version'> & { format: NumberFormat }): Promise<string> {
  // Vue and ECharts take a while to load, and the other jobs need neither.
  const { reportHtml } = await import('@main/report/html')
  const report = composeReport({ ...input, date: new Date(), version })
  return printable(await reportHtml(report, input.layout.paper, input.format))
}

export function tableFile({ kind, name, header, rows }: TableFile): string | Promise<Uint8Array> {
  return kind === 'csv' ? rowsToCsv(header, rows) : rowsToXlsx(name, header, rows)
}
