import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { refuse } from '@shared/refusal'
import { electronEnvironment, findElectron, hasDisplay } from './electron'

/** Starts the app, and returns when it ends. */
export async function openWindow(files: string[]): Promise<void> {
  if (!hasDisplay()) refuse('There is no display for the window. "credence run" writes reports without one.')
  const { command, args } = findElectron()
  const root = dirname(createRequire(import.meta.url).resolve('credence/package.json'))
  const env = electronEnvironment()
  const [status, signal] = await once(spawn(command, [...args, root, ...files], { stdio: 'inherit', env }), 'exit')
  if (status !== 0) refuse(`The window ended with ${signal ?? `status ${status}`}.`)
}
