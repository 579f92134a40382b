import { changeEntry } from '@shared/project/edit'
import { findEntry, type AnalysisEntry, type Project, type Run, type StoredResult } from '@shared/project/project'
import type { CallOptions, Handle } from '@shared/protocol/core/call'
import type { Analysis } from '@shared/recipe/analysis'
import { refuse } from '@shared/refusal'
import type { Table } from '@shared/table/table'
import type { Fit } from '@main/engine/fit'
import { inChunks, type Blobs } from '@main/project/blobs'
import { dataKey, entryKey } from '@main/project/keys'
import { pack, unpack } from '@main/project/packing'
import { readResult } from '@main/project/results'
import type { JobInput, JobModule, JobName, JobOutput } from './jobs'
import type { Loaded } from './jobs/data'
import { Tables, type ProjectData } from './tables'
import type { Team } from './team'

/** What a run's `fit` blob holds. */
export interface StoredFit {
  /** The key of the table that was fitted. */
  data: string
  analysis: Analysis
  fit: Fit
}

/** What outlasts a call. There are two teams, so that a long fit never blocks the grid. */
export class Resources {
  readonly tables: Tables

  constructor(
    readonly teams: { fits: Team; data: Team },
    /** Hands a finished run to whoever owns the project. */
    readonly onRun?: (id: string, run: Run) => void
  ) {
    this.tables = new Tables(teams.data)
  }
}

/** The project as it was when a call began, with its table and results. Whatever is started here ends with the call. */
export class Workspace {
  constructor(
    private readonly resources: Resources,
    private readonly blobs: Blobs,
    /** Changes only by the runs that are kept through this workspace. */
    public project: Project,
    readonly options: CallOptions = {}
  ) {}

  /** Runs a job on the team for long work (`fits`) or for quick work (`data`), with progress and cancellation. */
  run<Module extends JobModule, Name extends JobName<Module>>(
    team: 'fits' | 'data',
    module: Module,
    name: Name,
    input: JobInput<Module, Name>
  ): Promise<JobOutput<Module, Name>> {
    return this.resources.teams[team].run(module, name, input, this.options)
  }

  /** Ends whichever job has gone silent, whoever asked for it. */
  cancelSilent(): void {
    for (const team of Object.values(this.resources.teams)) team.cancelIfSilent()
  }

  /** The bytes of the project's source, or of another, such as the incoming one. */
  bytes(source = this.project.source): Promise<Uint8Array> {
    return this.resources.tables.bytes(this.blobs, (source ?? refuse('Open a data file first.')).blob)
  }

  /** The project's data, read and prepared; or other data, for a preview. */
  loaded(data: ProjectData = this.project): Promise<Loaded> {
    return this.resources.tables.load(this.blobs, data, this.options)
  }

  async table(): Promise<Table> {
    return (await this.loaded()).table
  }

  analysis(id: string): AnalysisEntry {
    return this.project.analyses.find((entry) => entry.id === id) ?? refuse('That analysis has been deleted.')
  }

  /** Whether the analysis or comparison has a result, and it came from the present recipe and data. */
  isCurrent(id: string): boolean {
    const entry = findEntry(this.project, id)
    return entry?.run !== undefined && entry.run.key === entryKey(this.project, entry)
  }

  /** The last result, which may be out of date. */
  async result(id: string): Promise<StoredResult | undefined> {
    const run = findEntry(this.project, id)?.run
    return run && readResult(this.blobs, run.result)
  }

  /** The last fit, which may be out of date. Its arrays are in shared memory. */
  async fit(id: string): Promise<StoredFit | undefined> {
    const blob = this.analysis(id).run?.fit
    return blob ? (unpack((await this.blobs.get(blob)).buffer) as StoredFit) : undefined
  }

  /** Stores the result of an analysis or comparison as it stood when the call began. */
  async keep<Stored extends StoredResult>(id: string, stored: Stored, fit?: StoredFit): Promise<Run> {
    const entry = findEntry(this.project, id) ?? refuse('That analysis has been deleted.')
    const put = async (value: unknown): Promise<string> => (await this.blobs.put(inChunks(pack(value)))).blob
    const [resultBlob, fitBlob] = await Promise.all([put(stored), fit && put(fit)])
    const run = {
      key: entryKey(this.project, entry),
      result: resultBlob,
      fit: fitBlob,
      trust: stored.presentation.blocks.find((block) => block.kind === 'verdict')?.trust
    }
    this.options.signal?.throwIfAborted()
    this.project = changeEntry(this.project, id, { run })
    this.resources.onRun?.(id, run)
    return run
  }

  /** Fits an analysis and keeps the result. */
  async runAnalysis(id: string): Promise<Run> {
    const { analysis } = this.analysis(id)
    if (typeof analysis.predict === 'string')
      refuse('A project reads no other file: type or paste the rows to predict.')
    const { table, seconds } = await this.loaded()
    const data = dataKey(this.project)
    const last = await this.fit(id)
    const input = { analysis, table, previous: last?.data === data ? last : undefined, withPresentation: true }
    const { fit, result, presentation } = await this.run('fits', 'analysis', 'analyse', input)
    const timed = { ...result, seconds: { ...result.seconds, read: seconds } }
    return this.keep(id, { analysis, result: timed, presentation: presentation! }, { data, analysis, fit })
  }
}

/** For the files in `host/services`, each of which default-exports a list of handlers. */
export const handle: Handle<Workspace> = (call, run) => ({ call, run })
