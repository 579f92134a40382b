// Wraps the engine's thread, and goes wrong on an analysis whose seed is 1000, 1001 or 1002, and on a column
// named "endless".
import { setFlagsFromString } from 'node:v8'
import { parentPort } from 'node:worker_threads'

const faults = {
  1000() {
    throw new Error('A planted fault')
  },
  1001() {
    // The threads that replace this one get a small heap, which is quick to fill.
    setFlagsFromString('--max-old-space-size=200')
    parentPort.postMessage({ progress: { stage: 'Stuck' } })
    for (;;);
  },
  1002() {
    for (const hoard = []; ;) hoard.push(new Array(10_000).fill(0.5))
  }
}

// The fault must come before the job, and no message may be taken before the thread listens.
const listen = parentPort.on.bind(parentPort)
parentPort.on = (event, runJob) =>
  listen(event, (request) => {
    if (request.name === 'analyse') faults[request.input.analysis.seed]?.()
    if (request.name === 'quartiles' && request.input.name === 'endless') for (;;);
    runJob(request)
  })
await import('./sound-thread.js')
