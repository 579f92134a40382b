import { stat } from 'node:fs/promises'
import { parse } from 'node:path'
import { applyEdit, labelOf, subjectOf, type Edit } from '@shared/project/edit'
import { emptyProject, findEntry, type Project, type Run, type Source } from '@shared/project/project'
import type { ProjectState } from '@shared/protocol/project'
import { refuse } from '@shared/refusal'
import { readArchive, writeArchive } from './archive'
import { Blobs, blobsOf } from './blobs'
import { History } from './history'
import { dataKey, hashOf, outOfDate } from './keys'
import { fromManifest, toManifest } from './manifest'
import type { Journal, Recovery } from './recovery'
import { keepUntouchedResults } from './untouched'

/** Differs when a file has been written to or replaced, and is empty when there is no file. */
const stampOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ size, mtimeMs }) => `${size} ${mtimeMs}`,
    () => ''
  )

/** A project in use: its history, its blobs, its file and its journal. A change is finished once it is journalled. */
export class OpenProject {
  readonly blobs: Blobs
  /** A file that waits in the import preview. */
  incoming?: Source
  onChange?: () => void
  /** The journal could not be written. The work is still in memory, and can be saved. */
  onJournalError?: (error: unknown) => void
  private history = new History(emptyProject())
  private file?: Journal['file']
  private savedHash = this.hash()
  private writing: Promise<unknown> = Promise.resolve()
  private nextJournal?: Promise<void>
  private closed = false

  constructor(
    private readonly recovery: Recovery,
    private readonly id = recovery.claim()
  ) {
    this.blobs = new Blobs(recovery.folder(id))
  }

  static recover(recovery: Recovery, { id, file, manifest }: Journal & { id: string }): OpenProject {
    const history = new History(fromManifest(manifest))
    return Object.assign(new OpenProject(recovery, recovery.claim(id)), { history, file })
  }

  get project(): Project {
    return this.history.project
  }

  get path(): string | undefined {
    return this.file?.path
  }

  get title(): string {
    return parse(this.path ?? this.project.source?.name ?? 'Untitled').name
  }

  get unsaved(): boolean {
    return this.hash() !== this.savedHash
  }

  /** Nothing would be lost by showing another project in its place. */
  get isBlank(): boolean {
    return !this.project.source && !this.file && !this.unsaved
  }

  get state(): ProjectState {
    const { project, title, path, unsaved, incoming } = this
    const derived = { dataKey: dataKey(project), outOfDate: outOfDate(project), ...this.history.labels }
    return { project, title, path, unsaved, incoming, ...derived }
  }

  async load(path: string): Promise<void> {
    this.file = { path, stamp: await stampOf(path) }
    this.begin(await readArchive(path, this.blobs))
  }

  /** Starts from a project that holds none of the user's work: one from a file, or an example. */
  begin(project: Project): void {
    this.history = new History(project)
    this.savedHash = this.hash()
  }

  /** Holds a file for the import preview, or lets it go. */
  offer(source?: Source): void {
    this.incoming = source
    this.onChange?.()
  }

  /** The first data are where the history starts; later ones are a step in it. */
  setData(data: Pick<Project, 'source' | 'reading'>): Promise<void> {
    const project = { ...this.project, ...data }
    if (this.project.source) this.history.push(project, 'Reload data')
    else this.history = new History(project)
    this.incoming = undefined
    return this.changed()
  }

  edit(edit: Edit): Promise<void> {
    const adds = edit.kind === 'add-analysis' || edit.kind === 'add-comparison' || edit.kind === 'duplicate'
    if (adds && findEntry(this.project, edit.id)) refuse('That id is in use.')
    const edited = keepUntouchedResults(this.project, applyEdit(this.project, edit))
    this.history.push(edited, labelOf(edit), subjectOf(edit))
    return this.changed()
  }

  /** -1 undoes and 1 redoes. */
  move(direction: -1 | 1): Promise<void> {
    this.history.move(direction)
    return this.changed()
  }

  attach(id: string, run: Run): Promise<void> {
    this.history.attach(id, run)
    return this.changed()
  }

  /** Whether something else has written to the project's file since it was opened or saved here. */
  changedOnDisk(): Promise<boolean> {
    return this.inTurn(async () => !!this.file && ![this.file.stamp, ''].includes(await stampOf(this.file.path)))
  }

  async save(path: string): Promise<void> {
    await this.inTurn(async () => {
      const { project } = this
      await writeArchive(path, project, this.blobs)
      this.file = { path, stamp: await stampOf(path) }
      this.savedHash = this.hash(project)
    })
    await this.changed()
  }

  /** Removes the working folder, and with it any unsaved work. */
  close(): Promise<void> {
    this.closed = true
    return this.inTurn(() => this.recovery.discard(this.id))
  }

  /** Running an example's analyses is not work to be saved, so results count only once there is a file. */
  private hash(project = this.project): string {
    if (this.file) return hashOf(project)
    return hashOf({ ...project, analyses: project.analyses.map(({ run, ...entry }) => entry) })
  }

  private inTurn<Output>(write: () => Promise<Output>): Promise<Output> {
    const done = this.writing.then(write)
    this.writing = done.catch(() => undefined)
    return done
  }

  private async changed(): Promise<void> {
    if (this.closed) return
    this.onChange?.()
    // Changes that come faster than the disk share one write.
    this.nextJournal ??= this.inTurn(() => this.writeJournal()).catch((error) => this.onJournalError?.(error))
    await this.nextJournal
  }

  private async writeJournal(): Promise<void> {
    this.nextJournal = undefined
    const { title, file, project, unsaved } = this
    const journal = unsaved ? { title, file, time: Date.now(), manifest: toManifest(project) } : undefined
    await this.recovery.record(this.id, journal)
    const needed = [project, ...this.history.versions].flatMap(blobsOf).concat(this.incoming?.blob ?? [])
    await this.blobs.sweep(new Set(needed))
  }
}
