// For `npm run fuzz`: notes on each test how many runs it made, and their processor time.
import { beforeEach } from 'vitest'
import { runsSoFar } from './outcome'

beforeEach(({ task }) => {
  const [runs, usage] = [runsSoFar(), process.cpuUsage()]
  return () => {
    const { user, system } = process.cpuUsage(usage)
    Object.assign(task.meta, { runs: runsSoFar() - runs, seconds: (user + system) / 1e6 })
  }
})
