// What passes between main and the host, beside the calls themselves.
import { projectSchema, type Project, type Run } from '@shared/project/project'
import { call } from '@shared/protocol/core/call'
import type { Reply, Request } from '@shared/protocol/core/channel'

export type ToHost = Request | { type: 'project'; folder: string; project: Project }
export type FromHost = Reply | { type: 'run'; id: string; run: Run } | { type: 'silence'; isSilent: boolean }

/** Refuses data that cannot be read and prepared, and tells of each step that had to be skipped. */
export const checkData = call('host.checkData', projectSchema.pick({ source: true, reading: true })).returns<string[]>()
