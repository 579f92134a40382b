// Whatever the input, an analysis ends in a sound result or a refusal that names a cause. Anything else is a fault.
import { createContext, runInContext } from 'node:vm'
import { serialContext } from '@main/engine/context'
import { resetScratch } from '@main/engine/kernels/scratch'
import { analyse } from '@main/host/jobs/analysis'
import { analysisSchema } from '@shared/recipe/analysis'
import { parseOrRefuse } from '@shared/recipe/parse'
import { Refusal } from '@shared/refusal'

/** How many cases each fuzzer tries. `npm run fuzz` sets it, and then every pair meets every table too. */
export const FUZZ_RUNS = Number(process.env.FUZZ_RUNS) || undefined

const HANG_MILLISECONDS = 60_000
/** What a value that does not exist looks like in a sentence. */
const DEBRIS = /\bNaN\b|\bundefined\b|Infinity\b|\[object |(^|[\s(])–(?=$|[\s).,;%])/

const sandbox = createContext()
let runs = 0
export const runsSoFar = () => runs

/** A test's own timeout could not end a loop that never yields. Work that a busy machine kept waiting is tried again. */
function unlessHung(work, timeout = HANG_MILLISECONDS) {
  const before = process.cpuUsage()
  try {
    return runInContext('work()', Object.assign(sandbox, { work }), { timeout, displayErrors: false })
  } catch (error) {
    const wasStarved = process.cpuUsage(before).user / 1000 < HANG_MILLISECONDS / 2
    if (error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' || !wasStarved) throw error
    resetScratch()
    return unlessHung(work, 4 * timeout)
  }
}

/** The value, or the message of a refusal. */
export function attempt(work) {
  runs++
  try {
    return { value: unlessHung(work) }
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message }
    return { crash: String(error.stack).slice(0, 600) }
  } finally {
    resetScratch()
  }
}

export const outcomeOf = (analysis, table, withPresentation = true) =>
  attempt(() => analyse({ analysis: parseOrRefuse(analysisSchema, analysis), table, withPresentation }, serialContext))

function textsIn(value) {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}

const blocksIn = (blocks) => blocks.flatMap((block) => (block.kind === 'section' ? blocksIn(block.blocks) : block))

function resultFaults({ parameters, predictions, warnings }) {
  const estimates = [...parameters, ...predictions]
  const reversed = estimates.filter(({ se, lower, upper }) => se < 0 || lower > upper)
  const absent = estimates.filter(({ estimate }) => typeof estimate === 'number' && !Number.isFinite(estimate))
  return [
    ...reversed.map(({ name = 'a prediction' }) => `the interval of ${name} is reversed`),
    ...(warnings.length > 0 ? [] : absent.map(({ name = 'a prediction' }) => `${name} is absent, with no warning`))
  ]
}

function presentationFaults({ blocks }) {
  const shown = blocksIn(blocks)
  const cells = (block) => block.rows?.flat() ?? block.facts?.map(({ value }) => value) ?? []
  return shown.filter((block) => cells(block).includes(undefined)).map(({ id }) => `${id} has an undefined cell`)
}

/** What is wrong with an outcome; nothing, it is hoped. */
export function faultsOf({ value, refusal, crash }) {
  if (crash) return [crash]
  const debris = textsIn([refusal, value?.result, value?.presentation]).filter((text) => DEBRIS.test(text))
  if (refusal) return debris
  return [...new Set(debris), ...resultFaults(value.result), ...presentationFaults(value.presentation)]
}
