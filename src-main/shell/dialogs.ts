import { existsSync } from 'node:fs'
import { dirname, extname, join } from 'node:path'
import { dialog, type BrowserWindow, type FileFilter } from 'electron'
import type { ProjectWindow } from './window'

export const DATA_FILTER = { name: 'Data', extensions: ['csv', 'tsv', 'txt', 'dat', 'xlsx', 'xlsm', 'xls', 'ods'] }

/** Asks a question in a native box. The first button is the default, and the last is what Escape means. */
export async function choose<const Button extends string>(
  browser: BrowserWindow,
  question: { message: string; detail?: string },
  buttons: Button[]
): Promise<Button> {
  const options = { ...question, buttons, defaultId: 0, cancelId: buttons.length - 1, noLink: true }
  return buttons[(await dialog.showMessageBox(browser, { ...options, type: 'question', title: 'Credence' })).response]
}

/**
 * Where a file dialog starts, which Electron would make the Downloads folder every time. Only a project that has a file
 * can be someone else's, so the source's path is one that the user chose.
 */
function startingFolder({ open, desk }: ProjectWindow): string | undefined {
  const near = open.path ?? open.project.source?.path ?? desk.preferences.values.recent[0]
  return near && dirname(near)
}

/** The path that the user picked, or undefined if they cancelled. */
export async function chooseFile(window: ProjectWindow, filter: FileFilter): Promise<string | undefined> {
  const options = { filters: [filter, { name: 'All files', extensions: ['*'] }], defaultPath: startingFolder(window) }
  return (await dialog.showOpenDialog(window.browser, { ...options, properties: ['openFile'] })).filePaths[0]
}

/** A title made fit to suggest as a file's name. */
const fileName = (title: string): string => title.replace(/[\p{Cc}\\/:*?"<>|]+/gu, ' ').trim() || 'Untitled'

/** Where the user wants a file, with one of the filters' extensions; or undefined if they cancelled. */
export async function chooseTarget(
  window: ProjectWindow,
  title: string,
  filters: FileFilter[]
): Promise<string | undefined> {
  const { browser } = window
  const extensions = filters.flatMap((filter) => filter.extensions)
  const { filePath } = await dialog.showSaveDialog(browser, {
    filters,
    defaultPath: join(startingFolder(window) ?? '', `${fileName(title)}.${extensions[0]}`),
    properties: ['showOverwriteConfirmation', 'createDirectory']
  })
  if (!filePath || extensions.includes(extname(filePath).slice(1).toLowerCase())) return filePath || undefined
  // The dialog asked about replacing the name as typed, not this one.
  const path = `${filePath}.${extensions[0]}`
  const question = { message: `${path} already exists.` }
  return existsSync(path) && (await choose(browser, question, ['Replace', 'Cancel'])) === 'Cancel' ? undefined : path
}
