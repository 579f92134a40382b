// Finds Electron for whatever runs under plain Node: the command line, the set-up scripts and the tests.
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { refuse } from '@shared/refusal'

export interface Launcher {
  command: string
  /** To go before any other arguments. */
  args: string[]
}

/** Where `scripts/electron-runtime` puts the runtime that it takes from conda-forge. */
const FALLBACK = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'credence/electron-41.1.0')
const EXECUTABLES = ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron']

/** Importing the `electron` package would start a download, so its folder is only looked into. */
export function installedElectron(): Launcher | undefined {
  const packages = createRequire(import.meta.url).resolve.paths('electron') ?? []
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const folders = [
    ...(override ? [override] : []),
    ...packages.map((folder) => join(folder, 'electron/dist')),
    FALLBACK
  ]
  const command = folders.flatMap((folder) => EXECUTABLES.map((name) => join(folder, name))).find(existsSync)
  // Chromium refuses to start its operating-system sandbox as root.
  return command ? { command, args: process.getuid?.() === 0 ? ['--no-sandbox'] : [] } : undefined
}

export function findElectron(): Launcher {
  return (
    installedElectron() ??
    refuse(
      'This needs Electron, which is not installed. Run "npm install electron" and "npx install-electron" where ' +
        'Credence is installed, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron.'
    )
  )
}

/** Some editors' terminals set a variable that would make Electron act as plain Node. */
export function electronEnvironment(): NodeJS.ProcessEnv {
  const { ELECTRON_RUN_AS_NODE, ...rest } = process.env
  return rest
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}
