// Stands in for the engine's thread, with jobs that go wrong in each way that one can.
import { parentPort } from 'node:worker_threads'

const jobs = {
  works: () => parentPort.postMessage({ output: 'done' }),
  throws: () => JSON.parse('{'),
  exits: () => process.exit(1),
  hangs() {
    parentPort.postMessage({ progress: { stage: 'Stuck' } })
    for (;;);
  },
  pauses(step) {
    parentPort.postMessage({ progress: { stage: 'A long step' } })
    while (Atomics.load(step, 0) === 0);
    jobs.hangs()
  },
  fills() {
    for (const hoard = []; ;) hoard.push(new Array(10_000).fill(0.5))
  }
}

parentPort.on('message', ({ name, input }) => jobs[name](input))
