import { printable } from '@shared/document/printable'
import type { Analysis } from '@shared/recipe/analysis'
import { mightRead } from '@shared/recipe/might-read'
import type { Loaded } from '@main/host/jobs/data'

export function print(text: string): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe, which is no fault.
  process.stdout.once('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
  return new Promise((resolve) => process.stdout.write(`${printable(text)}\n`, () => resolve()))
}

/** NaN and the infinities become null. */
export const printJson = (value: unknown): Promise<void> => print(JSON.stringify(value, null, 2))

export function printError(text: string): void {
  process.stderr.write(`${printable(text)}\n`)
}

/** The width of a line: the terminal's, or a generous one for a file or a pipe. */
export const lineWidth = (): number => process.stdout.columns || 120

/** What was skipped or left unsettled in reading a file, less what concerns a column that no analysis can use. */
export function printDataNotes(notices: Loaded['notices'], analyses: Analysis[], settings?: unknown): void {
  const readers = analyses.map((analysis) => mightRead(analysis, settings))
  for (const { message, column } of notices)
    if (column === undefined || readers.some((isRead) => isRead(column))) printError(`Note on the data: ${message}`)
}
