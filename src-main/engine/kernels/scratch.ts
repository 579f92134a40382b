// Each thread has one WebAssembly memory, used as a stack. A kernel takes an array as its `byteOffset`.
import base64 from 'virtual:kernels'
import { refuse } from '@shared/refusal'

/** The `byteOffset` of an array from `scratchFloats`. */
export type Address = number

const PAGE_BYTES = 65_536
const MAX_PAGES = 65_536
const KEPT_BYTES = 64 << 20
const ALIGNMENT = 64
/** Below this lie the constants of `assembly/elementary.ts`. */
const PASSING_BYTE = 4096
const PASSING_FLOATS = 256
const FIRST_BYTE = PASSING_BYTE + 8 * PASSING_FLOATS + ALIGNMENT

const compiled = new WebAssembly.Module(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)))

function instantiate(): { memory: WebAssembly.Memory; exports: WebAssembly.Exports; passing: Float64Array[] } {
  // Marked as shared only because growing such a memory leaves earlier views intact.
  const memory = new WebAssembly.Memory({ initial: 16, maximum: MAX_PAGES, shared: true })
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } })
  ;(exports.prepareConstants as () => void)()
  return { memory, exports, passing: [] }
}

let current = instantiate()
let top = FIRST_BYTE

/** The exports of `assembly/*.ts`. Fetch them within a job, since the instance may be replaced between jobs. */
export function kernels<Exports>(): Exports {
  return current.exports as Exports
}

/**
 * Zeros that kernels can reach, padded so that a vector may overrun the end. They are valid until the enclosing
 * `withScratch`, task or job ends: `slice()` whatever is to be returned or kept.
 */
export function scratchFloats(length: number): Float64Array {
  const start = top
  const end = start + (Math.ceil((8 * length) / ALIGNMENT) + 1) * ALIGNMENT
  if (end > PAGE_BYTES * MAX_PAGES) refuse('This analysis needs more than 4 GB of working memory, which is the limit.')
  const available = current.memory.buffer.byteLength
  if (end > available) current.memory.grow(Math.ceil((end - available) / PAGE_BYTES))
  // New pages are zero already, and touching them would cost memory that may never be used.
  new Float64Array(current.memory.buffer, start, (Math.min(end, available) - start) / 8).fill(0)
  top = end
  return new Float64Array(current.memory.buffer, start, length)
}

export function scratchCopy(values: ArrayLike<number>): Float64Array {
  const copy = scratchFloats(values.length)
  copy.set(values)
  return copy
}

/** A copy that is valid only until scratch memory is next asked for. A short one allocates nothing, so it suits a loop. */
export function passingCopy(values: Float64Array): Float64Array {
  const { length } = values
  if (length > PASSING_FLOATS) return withScratch(() => scratchCopy(values))
  const copy = (current.passing[length] ??= new Float64Array(current.memory.buffer, PASSING_BYTE, length))
  copy.set(values)
  return copy
}

/** Frees what `work` allocates. */
export function withScratch<Output>(work: () => Output): Output {
  const mark = top
  try {
    return work()
  } finally {
    top = mark
  }
}

/** Between jobs: frees everything, and returns a large memory to the system. */
export function resetScratch(): void {
  top = FIRST_BYTE
  if (current.memory.buffer.byteLength > KEPT_BYTES) current = instantiate()
}
