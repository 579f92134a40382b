import { resolve } from 'node:path'
import { clipboard } from 'electron'
import type { Source } from '@shared/project/project'
import { refuse } from '@shared/refusal'
import { inChunks, type Blobs } from '@main/project/blobs'
import { exampleProject } from '@main/project/examples'
import { OpenProject } from '@main/project/open-project'
import { isProjectFile, PROJECT_EXTENSION, takeSource } from '@main/project/sources'
import type { Desk } from './desk'
import { choose, chooseFile, DATA_FILTER } from './dialogs'
import { bundled } from './paths'
import { picked } from './reloading'
import type { ProjectWindow } from './window'

/** Fills a new project and shows it. If that fails, the windows stay as they were. */
async function startProject(from: ProjectWindow, fill: (project: OpenProject) => Promise<void>): Promise<void> {
  const project = new OpenProject(from.desk.recovery)
  try {
    await from.chores.show('Opening', () => fill(project))
  } catch (error) {
    await project.close()
    throw error
  }
  from.desk.show(project, from)
}

function offerData(from: ProjectWindow, take: (blobs: Blobs) => Promise<Source>): Promise<void> {
  return startProject(from, async (project) => {
    const source = await take(project.blobs)
    if (source.path) picked.set(project, source.path)
    project.offer(source)
  })
}

function findAbandoned(desk: Desk, id: string): Desk['abandoned'][number] {
  return desk.abandoned.find((journal) => journal.id === id) ?? refuse('That work has been recovered or discarded.')
}

export function recover(from: ProjectWindow, id: string): void {
  const { desk } = from
  desk.show(OpenProject.recover(desk.recovery, findAbandoned(desk, id)), from)
  desk.setAbandoned(desk.abandoned.filter((journal) => journal.id !== id))
}

export async function discardRecovery({ desk, browser }: ProjectWindow, id: string): Promise<void> {
  const question = { message: `Discard the unsaved work on "${findAbandoned(desk, id).title}"?` }
  if ((await choose(browser, question, ['Discard', 'Cancel'])) === 'Cancel') return
  // Another window may have recovered it meanwhile.
  const journal = findAbandoned(desk, id)
  desk.setAbandoned(desk.abandoned.filter((other) => other !== journal))
  await desk.recovery.discard(id)
}

async function openProject(from: ProjectWindow, path: string): Promise<void> {
  const { desk } = from
  const showing = [...desk.windows].find(({ open }) => open.path === path)
  if (showing) return showing.comeForward()
  const left = desk.abandoned.find(({ file }) => file?.path === path)
  if (left) {
    const question = { message: `Credence stopped while "${left.title}" had unsaved changes.` }
    const choice = await choose(from.browser, question, ['Recover Changes', 'Open Saved Version', 'Cancel'])
    if (choice === 'Cancel') return
    if (choice === 'Recover Changes') return recover(from, left.id)
  }
  await startProject(from, (project) => project.load(path))
}

/** Opens a project or a data file that the user chose. */
export async function openPath(from: ProjectWindow, chosen: string): Promise<void> {
  const path = resolve(chosen)
  await (isProjectFile(path) ? openProject(from, path) : offerData(from, (blobs) => takeSource(path, blobs)))
  await from.desk.addRecent(path)
}

export async function openByDialog(from: ProjectWindow): Promise<void> {
  const filter = { name: 'Data and projects', extensions: [...DATA_FILTER.extensions, PROJECT_EXTENSION] }
  const path = await chooseFile(from, filter)
  if (path) await openPath(from, path)
}

export function openExample(from: ProjectWindow, id: string): Promise<void> {
  return startProject(from, async (open) => open.begin(await exampleProject(id, bundled('examples'), open.blobs)))
}

export async function pasteData(from: ProjectWindow): Promise<void> {
  const text = await clipboard.readText()
  if (!text.trim()) refuse('The clipboard holds no text. Copy some cells in a spreadsheet first.')
  await offerData(from, async (blobs) => ({
    name: 'Pasted data.tsv',
    ...(await blobs.put(inChunks(Buffer.from(text))))
  }))
}
