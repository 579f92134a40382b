import { analysisCalls } from '@shared/protocol/analysis'
import { exportFile, readRows } from '@main/wizard/calls'
import { chooseFile, DATA_FILTER } from '../dialogs'
import { handle, type ShellCall } from '../service'

const CSV = { name: 'CSV file', extensions: ['csv'] }
const WORKBOOK = { name: 'Excel workbook', extensions: ['xlsx'] }
const SUFFIXES = { columns: 'with results', predictions: 'predictions', draws: 'draws' }

function save(shell: ShellCall, id: string, what: keyof typeof SUFFIXES, file?: string): Promise<string | undefined> {
  return shell.saveFile(`${shell.window.open.title} ${SUFFIXES[what]}`, [CSV, WORKBOOK], (path) =>
    shell.host(exportFile, { id, what, file, isWorkbook: /\.xlsx$/i.test(path) })
  )
}

export default [
  handle(analysisCalls.export, ({ id, what }, shell) => save(shell, id, what)),
  handle(analysisCalls.predictFile, async ({ id }, shell) => {
    const file = await chooseFile(shell.window, DATA_FILTER)
    if (!file) return {}
    const rows = await shell.host(readRows, { id, file })
    return rows ? { rows } : { saved: await save(shell, id, 'predictions', file) }
  })
]
