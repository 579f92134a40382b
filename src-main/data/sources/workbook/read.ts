// Loaded on first use, so that reading text starts quickly.
import { listed } from '@shared/document/format'
import { messageOf } from '@shared/protocol/core/channel'
import { Refusal, refuse } from '@shared/refusal'
import { suggestion } from '@shared/table/table'
import type { Context } from '@main/engine/context'
import { enforceLimit } from '../../limits'
import { countRows, requireRows, widthOf } from '../../sheet'
import type { Source } from '../../source'
import { openOds } from './ods'
import { Parts } from './parts'
import type { Workbook } from './sheet-builder'
import { openXlsx } from './xlsx'

const MOST_NOTE_ROWS = 10

async function open(bytes: Uint8Array, context: Context): Promise<Workbook> {
  if (bytes[0] !== 'P'.charCodeAt(0)) return (await import('./xls')).openXls(bytes, context)
  const parts = await Parts.open(bytes)
  return parts.has('mimetype') ? openOds(parts, context) : openXlsx(parts, context)
}

/** The named sheet, or else the first visible one that has more than a note on it. */
async function readSheet({ format, epoch, sheets }: Workbook, wanted: string | undefined): Promise<Source> {
  enforceLimit('sheets', sheets.length)
  const names = sheets.map(({ name }) => name)
  if (wanted !== undefined && !names.includes(wanted))
    refuse(`There is no sheet "${wanted}".${suggestion(wanted, names)} The sheets are ${listed(names, 20)}.`)
  let best: Source | undefined
  for (const { name, read } of sheets.filter(({ name, hidden }) =>
    wanted === undefined ? !hidden : name === wanted
  )) {
    const sheet = await read()
    if (!best || countRows(sheet) > countRows(best.sheet))
      best = { sheet, epoch, details: { format, sheets: names, sheet: name } }
    if (countRows(sheet) > (widthOf(sheet) > 1 ? 1 : MOST_NOTE_ROWS)) break
  }
  if (!best) refuse('The workbook is empty: it has no sheet with cells.')
  requireRows(best.sheet, `The sheet "${best.details.sheet}"`)
  return best
}

export async function readWorkbook(bytes: Uint8Array, sheet: string | undefined, context: Context): Promise<Source> {
  try {
    return await readSheet(await open(bytes, context), sheet)
  } catch (error) {
    if (error instanceof Refusal) throw error
    // SheetJS also throws plain text.
    const message = messageOf(error)
    if (/password|encrypt/i.test(message)) refuse('The workbook is protected by a password. Save a copy without one.')
    return refuse(`The file is damaged, incomplete or not a workbook. Save or download it again. (${message})`)
  }
}
