import type { Progress } from '@shared/result/progress'

/**
 * Work that can be shared among threads. Each thread calls `prepare` once, then its result for the indices that it
 * claims. Input and output are plain data; arrays in shared memory cross without a copy.
 */
export interface Task<Input, Output> {
  name: string
  prepare(input: Input, context: Context): (index: number) => Output
  /** Work that one thread ends sooner, since each further one would first have to compile the code for itself. */
  isBrief?(input: Input): boolean
}

/** What a computation may ask of the thread that runs it. */
export interface Context {
  /**
   * Runs indices 0 to `count` − 1 on all cores and returns the outputs in order. Inside a task it runs on the same
   * thread. Split work by the data alone, so that the number of cores never changes an answer.
   */
  map<Input, Output>(task: Task<Input, Output>, input: Input, count: number): Output[]
  /** Whether the outputs of `map` and of the job are copied from thread to thread, unless in shared memory. */
  posts?: boolean
  /** True when a report would be shown now. Cheap, so ask before building one. */
  due(): boolean
  report(progress: Progress): void
}

const tasks = new Map<string, Task<never, unknown>>()

/** Call at the top level of a module, so that every thread that loads the module knows the task. */
export function defineTask<Input, Output>(
  name: string,
  prepare: Task<Input, Output>['prepare'],
  isBrief?: (input: Input) => boolean
): Task<Input, Output> {
  const task = { name, prepare, isBrief }
  tasks.set(name, task)
  return task
}

export function findTask(name: string): Task<never, unknown> {
  const task = tasks.get(name)
  if (!task) throw new Error(`The task ${name} is not loaded on this thread`)
  return task
}

/** Runs everything on the calling thread and reports nothing. */
export const serialContext: Context = {
  map(task, input, count) {
    const run = task.prepare(input, serialContext)
    return Array.from({ length: count }, (_, index) => run(index))
  },
  due: () => false,
  report: () => undefined
}
