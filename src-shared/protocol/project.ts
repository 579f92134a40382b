import { z } from 'zod'
import { editSchema } from '../project/edit'
import { blobId, readingSchema, type Project, type Source, type StoredResult } from '../project/project'
import { call } from './core/call'

export interface ProjectState {
  project: Project
  /** The name of the project's file or, until it is saved, of its data. */
  title: string
  /** Where the project is saved. */
  path?: string
  unsaved: boolean
  /** What Undo and Redo would do, when there is something. */
  undo?: string
  redo?: string
  /** Changes exactly when the prepared table does. */
  dataKey: string
  /** The analyses and comparisons whose result came from another recipe or other data. */
  outOfDate: string[]
  /** A file that has been chosen and awaits the import preview. */
  incoming?: Source
}

const nothing = z.void()
const finishingSchema = z.enum(['begun', 'done', 'refused'])

/** How far the page is with the edits that were unfinished when main asked for them. */
export type Finishing = z.output<typeof finishingSchema>

/** Calls that open something use this window if it is empty, and otherwise a new one. */
export const projectCalls = {
  state: call('project.state', nothing).returns<ProjectState>(),
  edit: call('project.edit', editSchema),
  undo: call('project.undo', nothing),
  redo: call('project.redo', nothing),
  open: call('project.open', nothing),
  openRecent: call('project.openRecent', z.strictObject({ path: z.string() })),
  openExample: call('project.openExample', z.strictObject({ id: z.string() })),
  recover: call('project.recover', z.strictObject({ id: z.uuid() })),
  paste: call('project.paste', nothing),
  acceptIncoming: call('project.acceptIncoming', readingSchema),
  dismissIncoming: call('project.dismissIncoming', nothing),
  reload: call('project.reload', z.strictObject({ choose: z.boolean() })),
  save: call('project.save', nothing),
  finishing: call('project.finishing', finishingSchema),
  cancelBusy: call('project.cancelBusy', nothing),
  cancelSilent: call('project.cancelSilent', nothing),
  result: call('project.result', z.strictObject({ blob: blobId })).returns<StoredResult>()
}
