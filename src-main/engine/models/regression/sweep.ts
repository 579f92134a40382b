// Passes over a regression's rows: on one thread for a small design, and in chunks on all of them for a large one.
import { defineTask, type Context } from '../../context'
import { denseColumns } from '../../formula/indicators'
import { BLOCK_ROWS } from '../../kernels/core'
import { withScratch } from '../../kernels/scratch'
import { addScaled } from '../../numeric/matrix'
import { withRows, type Glm } from './glm'
import { Sweeper, type Sweep, type SweepRequest } from './sweeper'

/** A design of up to this many cells stays in one thread's memory; a larger one is streamed through all threads. */
const LOCAL_CELLS = 1 << 20
/** Chunks come in batches that divide evenly among threads, and are long, since setting one up is slow in a new thread. */
const BATCH = 8
const BATCH_ROWS = 1024 * BLOCK_ROWS
const MAX_CHUNKS = 64
/** Describing a column to the chunks costs about as much as a pass over this many cells. */
const CELLS_PER_COLUMN = 2000

/** Wide designs get few chunks, since each returns a matrix. */
function chunkRows({ rows, columns }: Glm): number {
  const most = Math.max(4, Math.min(MAX_CHUNKS, Math.floor(4e6 / columns.length ** 2)))
  return Math.ceil(rows / Math.min(most, BATCH * Math.ceil(rows / BATCH_ROWS)))
}

const sweepChunk = defineTask(
  'regression-sweep',
  ({ glm, request }: { glm: Glm; request: SweepRequest }) =>
    (chunk: number): Sweep => {
      const length = chunkRows(glm)
      const last = Math.min(glm.rows, chunk * length + Math.ceil(length * (request.share ?? 1)))
      return new Sweeper(withRows(glm, chunk * length, last), 'streamed').sweep(request)
    }
)

export const isLarge = (glm: Glm): boolean => glm.rows * glm.columns.length > LOCAL_CELLS

/** Columns that are summed by level take no room, and cost more to describe to other threads than to pass over. */
export function isStreamed(glm: Glm): boolean {
  if (!isLarge(glm)) return false
  const written = denseColumns(glm.columns).length
  return glm.rows * written > LOCAL_CELLS + CELLS_PER_COLUMN * (glm.columns.length - written)
}

/** Sweeps samples of one design: `glm` may differ from call to call in its response and weights only. */
export type Sweeps = (glm: Glm, request: SweepRequest) => Sweep

export function sweepsOf(design: Glm, context: Context): Sweeps {
  const local = isStreamed(design) ? undefined : new Sweeper(design, 'resident')
  return (glm, request) => {
    // Roots do not add, so the rare precise pass stays on one thread.
    if (request.products === 'root') return withScratch(() => new Sweeper(glm, 'dense').sweep(request))
    local?.observe(glm)
    return (
      local?.sweep(request) ??
      context.map(sweepChunk, { glm, request }, Math.ceil(glm.rows / chunkRows(glm))).reduce((total, part) => {
        addScaled(total.gradient, 1, part.gradient)
        addScaled(total.products, 1, part.products)
        return { ...total, value: total.value + part.value }
      })
    )
  }
}
