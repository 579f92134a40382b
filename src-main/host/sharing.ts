import { parentPort, receiveMessageOnPort, type MessagePort } from 'node:worker_threads'
import { findTask, type Context, type Task } from '@main/engine/context'
import { withScratch } from '@main/engine/kernels/scratch'
import { sharedIntegers } from '@shared/table/table'
import { fromFailure, NEXT_INDEX, REPLIES, toFailure, type Failure, type Invitation, type JobRequest } from './messages'

const REPORT_MILLISECONDS = 60

/** What one thread made of the indices that it claimed. */
interface Share {
  indices: number[]
  outputs: unknown[]
  /** Belongs to the last index. */
  failure?: Failure
}

/** The context inside a task, or of a thread with no helpers. */
function soloContext(watched: boolean): Context {
  let lastReport = 0
  const context: Context = {
    map: (task, input, count) =>
      withScratch(() => {
        const run = task.prepare(input, context)
        return Array.from({ length: count }, (_, index) => withScratch(() => run(index)))
      }),
    due: () => watched && performance.now() - lastReport >= REPORT_MILLISECONDS,
    report(progress) {
      if (!watched) return
      lastReport = performance.now()
      parentPort!.postMessage({ progress })
    }
  }
  return context
}

/** Claims indices until none is left. A failure stops the other threads from claiming more. */
function work(task: Task<never, unknown>, { input, count, counters, watched }: Invitation): Share {
  const share: Share = { indices: [], outputs: [] }
  const claim = (): number => Atomics.add(counters, NEXT_INDEX, 1)
  withScratch(() => {
    let run: ((index: number) => unknown) | undefined
    for (let index = claim(); index < count; index = claim()) {
      share.indices.push(index)
      try {
        run ??= task.prepare(input as never, soloContext(watched))
        share.outputs.push(withScratch(() => run!(index)))
      } catch (error) {
        share.failure = toFailure(error)
        for (let rest = claim(); rest < count; rest = claim()) share.indices.unshift(rest)
      }
    }
  })
  return share
}

export function acceptInvitation(invitation: Invitation, leader: MessagePort): void {
  const share = work(findTask(invitation.name), invitation)
  if (share.indices.length === 0) return
  leader.postMessage(share)
  Atomics.add(invitation.counters, REPLIES, 1)
  Atomics.notify(invitation.counters, REPLIES)
}

/** Blocks until every index is accounted for. Helpers that claimed nothing, or have yet to start, are not waited for. */
function gather(own: Share, { count, counters }: Invitation, helpers: MessagePort[]): Share[] {
  const shares = [own]
  while (shares.reduce((sum, share) => sum + share.indices.length, 0) < count) {
    const replies = Atomics.load(counters, REPLIES)
    const arrived = helpers.flatMap((port) => (receiveMessageOnPort(port)?.message as Share | undefined) ?? [])
    shares.push(...arrived)
    if (arrived.length === 0) Atomics.wait(counters, REPLIES, replies)
  }
  return shares
}

/** The context of a job: its `map` blocks, so that engine code needs no promises. */
export function leaderContext({ module, watched }: JobRequest, helpers: MessagePort[]): Context {
  const solo = soloContext(watched)
  return {
    ...solo,
    posts: true,
    map<Input, Output>(task: Task<Input, Output>, input: Input, count: number): Output[] {
      if (count < 2 || helpers.length === 0 || task.isBrief?.(input)) return solo.map(task, input, count)
      const invitation = { module, name: task.name, input, count, counters: sharedIntegers(2), watched }
      for (const port of helpers.slice(0, count - 1)) port.postMessage(invitation)
      const shares = gather(work(task, invitation), invitation, helpers)
      // The lowest index speaks, as it would on one thread.
      const failed = shares.filter((share) => share.failure).sort((a, b) => a.indices.at(-1)! - b.indices.at(-1)!)
      if (failed.length > 0) throw fromFailure(failed[0].failure!)
      const outputs = new Array<Output>(count)
      for (const share of shares) share.indices.forEach((index, at) => (outputs[index] = share.outputs[at] as Output))
      return outputs
    }
  }
}
