// The entry of the utility process that serves one window. It hands all computing to threads, so it always answers.
import { join } from 'node:path'
import type { Project } from '@shared/project/project'
import { byName, type Handler } from '@shared/protocol/core/call'
import { Responder } from '@shared/protocol/core/channel'
import { Blobs } from '@main/project/blobs'
import type { FromHost, ToHost } from './link'
import { Team } from './team'
import { Resources, Workspace } from './workspace'

interface ParentPort {
  postMessage(message: FromHost): void
  on(event: 'message', listener: (event: { data: ToHost }) => void): void
}

const parent = (process as unknown as { parentPort: ParentPort }).parentPort
const script = join(import.meta.dirname, 'thread.js')
const onSilence = (): void => parent.postMessage({ type: 'silence', isSilent: data.isSilent || fits.isSilent })
const data = new Team({ script, preload: ['data'], onSilence })
const fits = new Team({ script, preload: ['analysis'], onSilence })
const resources = new Resources({ data, fits }, (id, run) => parent.postMessage({ type: 'run', id, run }))
const handlers = byName(import.meta.glob<Handler<Workspace>[]>('./services/*.ts', { eager: true, import: 'default' }))

let open: { folder: string; project: Project }
const responder = new Responder(
  (reply) => parent.postMessage(reply),
  (name, input, options) => {
    const handler = handlers.get(name)
    if (!handler) throw new Error(`No service answers "${name}".`)
    return handler.run(input, new Workspace(resources, new Blobs(open.folder), open.project, options))
  },
  console.error
)

parent.on('message', ({ data: message }) => {
  if (message.type === 'project') open = message
  else void responder.receive(message)
})

// Electron would only warn, and leave a call waiting for ever. Main fails the calls of a host that has ended.
process.on('unhandledRejection', (reason) => {
  console.error(reason)
  process.exit(1)
})
