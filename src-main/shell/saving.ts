import { PROJECT_EXTENSION } from '@main/project/sources'
import { choose, chooseTarget } from './dialogs'
import type { ProjectWindow } from './window'

const PROJECT_FILTER = { name: 'Credence project', extensions: [PROJECT_EXTENSION] }

const chooseProjectFile = (window: ProjectWindow): Promise<string | undefined> =>
  chooseTarget(window, window.open.title, [PROJECT_FILTER])

async function targetOf(window: ProjectWindow, saveAs: boolean): Promise<string | undefined> {
  const { browser, open } = window
  if (saveAs || !open.path) return chooseProjectFile(window)
  if (!(await open.changedOnDisk())) return open.path
  const question = {
    message: `"${open.title}" has been changed by something else since it was opened here.`,
    detail: 'Replacing it loses those changes.'
  }
  const choice = await choose(browser, question, ['Save As…', 'Replace', 'Cancel'])
  if (choice === 'Cancel') return undefined
  return choice === 'Replace' ? open.path : chooseProjectFile(window)
}

/** False if the user cancelled. */
export async function saveProject(window: ProjectWindow, saveAs: boolean): Promise<boolean> {
  await window.unfinished.collect()
  const path = await targetOf(window, saveAs)
  if (!path) return false
  await window.chores.show('Saving', () => window.open.save(path))
  await window.desk.addRecent(path)
  return true
}

export async function mayClose(window: ProjectWindow): Promise<boolean> {
  if (!(await window.unfinished.collect())) return false
  if (!window.open.unsaved) return true
  const question = { message: `Save the changes to "${window.open.title}"?`, detail: 'Otherwise they will be lost.' }
  const choice = await choose(window.browser, question, ['Save', "Don't Save", 'Cancel'])
  // More may have been done while a large project was being written.
  return choice === 'Save' ? (await saveProject(window, false)) && mayClose(window) : choice === "Don't Save"
}
