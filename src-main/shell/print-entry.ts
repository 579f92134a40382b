// The Electron process that the command line starts in order to print. Its last argument is a private folder, in which
// it turns report.html into report.pdf.
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { app } from 'electron'
import { printToPdf } from './print'
import { lockDown } from './security'

const folder = process.argv.at(-1)!

async function print(): Promise<void> {
  await writeFile(join(folder, 'report.pdf'), await printToPdf(await readFile(join(folder, 'report.html'), 'utf8')))
}

lockDown()
app.setPath('userData', folder)
app.disableHardwareAcceleration()
app.dock?.hide()
// Closing the window would otherwise end the process before the file is written.
app.on('window-all-closed', () => undefined)
app
  .whenReady()
  .then(print)
  .then(
    () => app.exit(0),
    (error) => {
      console.error(error)
      app.exit(1)
    }
  )
