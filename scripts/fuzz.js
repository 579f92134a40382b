// The long version of the fuzzers, and every model and method on every awkward table, on all cores.
// npm run fuzz [RUNS] [SEED] [PATTERN], where the pattern picks tests by name, such as "^tree" or "by bayes".
import { availableParallelism } from 'node:os'
import { startVitest } from 'vitest/node'

/** Vitest gives a whole file to one worker, so the awkward tables are run as many projects, each with a share of pairs. */
const SHARES = 12
const SLOWEST_SHOWN = 5

const [runs = '5000', seed = '1', testNamePattern] = process.argv.slice(2)
Object.assign(process.env, { FUZZ_RUNS: runs, FUZZ_SEED: seed })

const TABLES = ['test/robustness/awkward-tables.test.ts']
const INPUT = ['test/robustness/parsers.test.ts', 'test/project/archive.test.ts']
const project = (name, exclude, env) => ({
  extends: 'vitest.config.ts',
  test: { name, exclude, env, testTimeout: 0, setupFiles: ['test/robustness/tally.ts'] }
})
const projects = [
  project('input', TABLES),
  ...Array.from({ length: SHARES }, (_, share) =>
    project(`tables ${share + 1}`, INPUT, { FUZZ_SHARE: `${share}/${SHARES}` })
  )
]
// Each test is reported as it ends, and Vitest sets the exit code to 1 if any fails.
const options = {
  watch: false,
  reporters: ['verbose'],
  hideSkippedTests: true,
  testNamePattern,
  projects,
  maxWorkers: availableParallelism()
}
const vitest = await startVitest('test', [...INPUT, ...TABLES], options)
const tests = vitest.state
  .getTestModules()
  .flatMap((module) => [...module.children.allTests()])
  .map((test) => ({ name: test.fullName, ...test.meta() }))
  .filter(({ seconds }) => seconds !== undefined)
  .sort((a, b) => b.seconds - a.seconds)
await vitest.close()

const total = (key) => Math.round(tests.reduce((sum, test) => sum + test[key], 0))
console.log(`${tests.length} tests made ${total('runs')} runs in ${total('seconds')} processor seconds.`)
for (const { name, seconds } of tests.slice(0, SLOWEST_SHOWN))
  console.log(`${seconds.toFixed(0).padStart(5)} s  ${name}`)
if (tests.length === 0) process.exitCode = 1
