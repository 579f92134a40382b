// The entry of Electron's main process.
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app, dialog, Menu } from 'electron'
import { messageOf } from '@shared/protocol/core/channel'
import { Desk } from './desk'
import { listen } from './ipc'
import { updateMenu } from './menu'
import { openPath } from './opening'
import { lockDown, servePage } from './security'

/**
 * The files among a command's arguments, which begin with the executable and, unless it is packaged, the app. A Linux
 * file manager may give them as URLs.
 */
function filesIn(argv: string[], folder: string): string[] {
  const plain = argv.filter((argument) => !argument.startsWith('-'))
  return plain
    .slice(process.defaultApp ? 2 : 1)
    .map((path) => (path.startsWith('file:///') ? fileURLToPath(path) : resolve(folder, path)))
}

const LAUNCH = { files: filesIn(process.argv, process.cwd()) }

async function start(): Promise<Desk> {
  await app.whenReady()
  servePage()
  const desk: Desk = new Desk(() => updateMenu(desk))
  listen(desk)
  desk.setAbandoned(await desk.recovery.abandoned())
  desk.show()
  return desk
}

/** Electron would only warn, and leave a process with no window that keeps any other from starting. */
function abandonStart(error: unknown): never {
  dialog.showErrorBox('Credence could not start', messageOf(error))
  process.exit(1)
}

function run(): void {
  lockDown()
  // Electron would otherwise build a menu of its own first.
  Menu.setApplicationMenu(null)
  const started = start().catch(abandonStart)
  const open = async (paths: string[]): Promise<void> => {
    const window = (await started).active
    for (const path of paths) window.attempt(() => openPath(window, path))
  }
  void open(LAUNCH.files)
  app.on('open-file', (event, path) => {
    event.preventDefault()
    void open([path])
  })
  app.on('second-instance', async (_event, _argv, _folder, launch) => {
    ;(await started).active.comeForward()
    await open((launch as typeof LAUNCH).files)
  })
  app.on('window-all-closed', () => app.quit())
}

// A second launch hands its files to the first, so that one process owns the recovery folder.
if (app.requestSingleInstanceLock(LAUNCH)) run()
else app.quit()
