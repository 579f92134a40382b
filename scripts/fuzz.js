// The long version of the fuzzers, and every model and method on every awkward table.
// npm run fuzz [RUNS] [SEED] [PATTERN], where the pattern picks tests by name, such as "^tree" or "by bayes".
import { startVitest } from 'vitest/node'

const [runs = '5000', seed = '1', testNamePattern] = process.argv.slice(2)
Object.assign(process.env, { FUZZ_RUNS: runs, FUZZ_SEED: seed })
// Each test is reported as it ends, and Vitest sets the exit code to 1 if any fails.
const options = { watch: false, testTimeout: 0, reporters: ['verbose'], testNamePattern }
const vitest = await startVitest('test', ['test/robustness', 'test/project/archive.test.ts'], options)
await vitest.close()
