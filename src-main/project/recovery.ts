// Each open project has a private folder with its blobs and, while it has unsaved work, a journal of its document.
import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { explainFileError } from '@main/disk/errors'
import { replaceFile } from '@main/disk/replace'

const JOURNAL = 'journal.json'

const journalSchema = z.object({
  title: z.string(),
  time: z.number(),
  /** The file that the project was last opened from or saved to, and how it then looked. */
  file: z.object({ path: z.string(), stamp: z.string() }).optional(),
  manifest: z.string()
})
export type Journal = z.output<typeof journalSchema>

export class Recovery {
  /** The folders of the projects that are open. Only one process uses a root, so any other was left by a crash. */
  private readonly inUse = new Set<string>()

  constructor(private readonly root: string) {}

  folder(id: string): string {
    return join(this.root, id)
  }

  claim(id: string = randomUUID()): string {
    try {
      mkdirSync(this.folder(id), { recursive: true, mode: 0o700 })
    } catch (error) {
      throw explainFileError(error, `Credence cannot keep its working copy in ${this.root}`)
    }
    this.inUse.add(id)
    return id
  }

  async record(id: string, journal?: Journal): Promise<void> {
    const path = join(this.folder(id), JOURNAL)
    await (journal ? replaceFile(path, JSON.stringify(journal), 0o600) : rm(path, { force: true }))
  }

  async discard(id: string): Promise<void> {
    await this.record(id)
    await rm(this.folder(id), { recursive: true, force: true, maxRetries: 3 })
    this.inUse.delete(id)
  }

  /** The unsaved work that crashes left, newest first. Folders that hold none are removed. */
  async abandoned(): Promise<(Journal & { id: string })[]> {
    const found = []
    for (const id of await readdir(this.root).catch(() => [])) {
      if (this.inUse.has(id) || !z.uuid().safeParse(id).success) continue
      try {
        found.push({ ...journalSchema.parse(JSON.parse(await readFile(join(this.folder(id), JOURNAL), 'utf8'))), id })
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') await this.discard(id).catch(console.error)
      }
    }
    return found.sort((a, b) => b.time - a.time)
  }
}
