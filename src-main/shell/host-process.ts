import { utilityProcess, type UtilityProcess } from 'electron'
import type { Run } from '@shared/project/project'
import { Caller } from '@shared/protocol/core/channel'
import { Refusal } from '@shared/refusal'
import type { FromHost, ToHost } from '@main/host/link'
import type { OpenProject } from '@main/project/open-project'
import { bundled } from './paths'

const STOPPED = 'The engine stopped unexpectedly, perhaps for lack of memory. Your project is unharmed: try again.'

/** The utility process of one window. It holds nothing that cannot be rebuilt, so a lost one is simply replaced. */
export class HostProcess {
  private readonly caller = new Caller((request) => this.send(request))
  readonly ask = this.caller.ask
  private child?: UtilityProcess
  private known?: OpenProject['project']
  private closed = false

  constructor(
    private readonly current: () => OpenProject,
    private readonly onRun: (id: string, run: Run) => void,
    private readonly onSilence: (isSilent: boolean) => void
  ) {}

  /** Gets the engine ready before its first call. */
  wake(): void {
    if (!this.child && !this.closed) this.start()
  }

  close(): void {
    this.closed = true
    this.child?.kill()
  }

  /** Messages keep their order, so a call sees the project as it was when the call was made. */
  private send(message: ToHost): void {
    if (this.closed) return
    const child = this.child ?? this.start()
    const { project, blobs } = this.current()
    if (project !== this.known) child.postMessage({ type: 'project', folder: blobs.folder, project } satisfies ToHost)
    this.known = project
    child.postMessage(message)
  }

  private start(): UtilityProcess {
    const child = utilityProcess.fork(bundled('out/main/host.js'), [], { serviceName: 'Credence engine' })
    child.on('message', (message: FromHost) => {
      if (message.type === 'run') this.onRun(message.id, message.run)
      else if (message.type === 'silence') this.onSilence(message.isSilent)
      else this.caller.receive(message)
    })
    child.on('spawn', () => this.closed && child.kill())
    // An exit follows. Unheard, this event would be thrown in main.
    child.on('error', (type, location) => console.error(type, location))
    child.on('exit', () => {
      this.child = this.known = undefined
      this.onSilence(false)
      this.caller.abandon(new Refusal(STOPPED))
    })
    return (this.child = child)
  }
}
