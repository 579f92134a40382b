import { execFile } from 'node:child_process'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { refuse } from '@shared/refusal'
import { electronEnvironment, findElectron } from './electron'
import { inPrivateFolder } from './private-folder'

/** Linux alone may have no display, and Electron there needs telling. */
const HEADLESS = process.platform === 'linux' ? ['--ozone-platform=headless', '--disable-gpu'] : []

/** Prints in an Electron process of its own, whose entry is `script`. */
export async function printWithElectron(html: string, script: string): Promise<Uint8Array> {
  const { command, args } = findElectron()
  const env = electronEnvironment()
  return inPrivateFolder(async (folder) => {
    await writeFile(join(folder, 'report.html'), html)
    await promisify(execFile)(command, [...args, ...HEADLESS, script, folder], { env }).catch(({ stderr, message }) =>
      refuse(
        `Electron could not print the report. An .html report does not need it.\n${(stderr || message).trim().slice(-600)}`
      )
    )
    return await readFile(join(folder, 'report.pdf'))
  })
}
