import { availableParallelism } from 'node:os'
import { MessageChannel, Worker } from 'node:worker_threads'
import { SILENCE_SECONDS } from '@shared/protocol/core/bridge'
import type { CallOptions } from '@shared/protocol/core/call'
import { Refusal } from '@shared/refusal'
import type { JobInput, JobModule, JobName, JobOutput } from './jobs'
import { fromFailure, type JobRequest, type Outcome, type ThreadMessage, type ThreadSetup } from './messages'

const MAX_THREADS = 8
const LOST = 'A thread of the engine stopped unexpectedly, perhaps for lack of memory.'
const CANCELLED = 'It was cancelled while the engine was silent. Your project is unharmed: try again.'

export interface TeamOptions {
  /** The built `thread.js`. */
  script: URL | string
  threads?: number
  /** Modules to load before any job asks for them. */
  preload?: JobModule[]
  /** Hears of each change of `isSilent`. */
  onSilence?: () => void
}

interface Running extends CallOptions {
  settle(outcome: Outcome | Error): void
}

function defaultThreads(): number {
  return Number(process.env.CREDENCE_THREADS) || Math.min(availableParallelism(), MAX_THREADS)
}

/**
 * Warm threads that run one job at a time, in order of arrival. Threads hold no locks and no state between jobs, so
 * cancelling a job, or losing a thread, ends them all and starts new ones.
 */
export class Team {
  /** Whether the job has long reported nothing. A long step looks like a hang, so only the user may end it. */
  isSilent = false
  private silenceTimer?: NodeJS.Timeout
  private workers: Worker[] = []
  private running?: Running
  private queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly options: TeamOptions) {
    this.start()
  }

  /** Rejects with a `Refusal` for bad input, and with the signal's reason when cancelled. */
  run<Module extends JobModule, Name extends JobName<Module>>(
    module: Module,
    name: Name,
    input: JobInput<Module, Name>,
    options: CallOptions = {}
  ): Promise<JobOutput<Module, Name>> {
    return new Promise((resolve, reject) => {
      const abandon = (): void => reject(options.signal?.reason)
      options.signal?.addEventListener('abort', abandon, { once: true })
      this.queue = this.queue
        .then(() => this.dispatch({ module, name, input, watched: Boolean(options.onProgress) }, options))
        .then((output) => resolve(output as JobOutput<Module, Name>), reject)
        .finally(() => options.signal?.removeEventListener('abort', abandon))
    })
  }

  /** Ends the threads and any running job. A later job starts new ones. */
  close(reason = new Error('The engine was stopped.')): void {
    for (const worker of this.workers.splice(0)) void worker.terminate()
    this.running?.settle(reason)
  }

  cancelIfSilent(): void {
    if (this.isSilent) this.restart(new Refusal(CANCELLED))
  }

  private restart(reason: Error): void {
    this.close(reason)
    this.start()
  }

  /** Starts the wait for the running job's next sign of life, if there is a job. */
  private listenAfresh(): void {
    clearTimeout(this.silenceTimer)
    this.setSilent(false)
    if (this.running) this.silenceTimer = setTimeout(() => this.setSilent(true), 1000 * SILENCE_SECONDS)
  }

  private setSilent(isSilent: boolean): void {
    if (isSilent === this.isSilent) return
    this.isSilent = isSilent
    this.options.onSilence?.()
  }

  private dispatch(request: JobRequest, options: CallOptions): Promise<unknown> {
    options.signal?.throwIfAborted()
    if (this.workers.length === 0) this.start()
    return new Promise((resolve, reject) => {
      const cancel = (): void => this.restart(options.signal!.reason)
      const settle = (outcome: Outcome | Error): void => {
        this.running = undefined
        this.listenAfresh()
        options.signal?.removeEventListener('abort', cancel)
        if ('output' in outcome) resolve(outcome.output)
        else reject('failure' in outcome ? fromFailure(outcome.failure) : outcome)
      }
      this.workers[0].postMessage(request)
      this.running = { ...options, settle }
      this.listenAfresh()
      options.signal?.addEventListener('abort', cancel)
    })
  }

  private start(): void {
    const { threads = defaultThreads(), preload = [] } = this.options
    const channels = Array.from({ length: threads - 1 }, () => new MessageChannel())
    const leader = { isLeader: true, preload, ports: channels.map(({ port1 }) => port1) }
    const helpers = channels.map(({ port2 }) => ({ isLeader: false, preload, ports: [port2] }))
    this.workers = [leader, ...helpers].map((setup) => this.spawn(setup))
  }

  private spawn(setup: ThreadSetup): Worker {
    const worker = new Worker(this.options.script, { workerData: setup, transferList: setup.ports })
    const lose = (error: Error): void => {
      if (this.workers.includes(worker)) this.close(error)
    }
    worker.on('message', (message: ThreadMessage) => {
      if (!this.workers.includes(worker)) return
      if (!('progress' in message)) return this.running?.settle(message)
      this.listenAfresh()
      this.running?.onProgress?.(message.progress)
    })
    // Node reports a full heap as an error, and Electron only as an exit.
    worker.on('error', (error: NodeJS.ErrnoException) => error.code === 'ERR_WORKER_OUT_OF_MEMORY' || lose(error))
    worker.on('exit', () => lose(new Refusal(LOST)))
    return worker
  }
}
