import { printable } from '@shared/document/printable'
import { refuse } from '@shared/refusal'
import { checkData } from '@main/host/link'
import type { OpenProject } from '@main/project/open-project'
import { takeSource } from '@main/project/sources'
import { choose, chooseFile, DATA_FILTER } from './dialogs'
import type { ProjectWindow } from './window'

/** The data file that the user picked for each project. A path that only a project's file names is not one. */
export const picked = new WeakMap<OpenProject, string>()

async function newerFile(window: ProjectWindow, another: boolean): Promise<string | undefined> {
  const { browser, open } = window
  const { path } = open.project.source ?? refuse('Open a data file first.')
  if (path && !another) {
    if (picked.get(open) === path) return path
    const question = { message: 'Reload the data from this file?', detail: printable(path) }
    const choice = await choose(browser, question, ['Reload', 'Choose Another…', 'Cancel'])
    if (choice !== 'Choose Another…') return choice === 'Reload' ? path : undefined
  }
  return chooseFile(window, DATA_FILTER)
}

/** Takes a newer file through the same preparation. The project changes only if that succeeds. */
export async function reload(window: ProjectWindow, another: boolean): Promise<void> {
  const { open, host } = window
  const path = await newerFile(window, another)
  if (!path) return
  picked.set(open, path)
  await window.chores.offerCancel('Reloading the data', async (options) => {
    const source = await takeSource(path, open.blobs)
    const skipped = await host.ask(checkData, { source, reading: open.project.reading }, options)
    await open.setData({ source, reading: open.project.reading })
    if (skipped.length > 0)
      window.report(`The data were reloaded, but check their preparation. ${skipped.slice(0, 3).join(' ')}`)
  })
}
