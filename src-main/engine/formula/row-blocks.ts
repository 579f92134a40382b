import { BLOCK_ROWS, coreKernels, paddedColumns } from '../kernels/core'
import { scratchFloats } from '../kernels/scratch'
import { range } from '../numeric/statistics'
import { copyCells, type DesignColumn } from './design'

const SAMPLED_ROWS = 64
const SAMPLED_CELLS = 20_000
/** Blocks are filled in runs, since long copies are quicker. A run has about this many columns in all, to stay in cache. */
const RUN_COLUMNS = 256

/** A block holds (cell − centre) × factor. */
export interface Scaling {
  centres: Float64Array
  factors: Float64Array
}

/**
 * Brings columns near 0 and 1 in size, judging by a sample of rows: enough to keep cross products accurate and finite.
 * Columns are centred only when an intercept can absorb the shift, and indicators are left alone.
 */
export function roughScaling(columns: readonly DesignColumn[], rows: number, centred: boolean): Scaling {
  const scaling = { centres: new Float64Array(columns.length), factors: new Float64Array(columns.length).fill(1) }
  const step = Math.ceil(rows / Math.max(8, Math.min(SAMPLED_ROWS, SAMPLED_CELLS / columns.length)))
  columns.forEach(({ values, codes }, index) => {
    if (!values) return
    let centre = 0
    let reach = 0
    for (let row = 0, seen = 0; centred && !codes && row < rows; row += step) centre += (values[row] - centre) / ++seen
    for (let row = 0; row < rows; row += step) reach = Math.max(reach, Math.abs(values[row] - centre))
    scaling.centres[index] = centre
    // A power of two scales without rounding.
    if (reach > 1e-305) scaling.factors[index] = 2 ** -Math.floor(Math.log2(reach))
  })
  return scaling
}

/** A design's rows as column-major blocks in scratch memory, padded with zeros as the kernels need. */
export class RowBlocks {
  readonly count: number
  /** The padded number of columns. */
  readonly width: number
  private readonly runLength: number
  /** One column of a run. */
  private readonly staged: Float64Array
  /** The blocks that there is room for, and the run that each stretch of them holds. */
  private readonly places: Float64Array[]
  private readonly held: number[] = []

  /** A `resident` design keeps every block once loaded; otherwise one run of them is refilled. */
  constructor(
    private readonly columns: readonly DesignColumn[],
    readonly rows: number,
    private readonly scaling: Scaling,
    resident = false
  ) {
    this.count = Math.ceil(rows / BLOCK_ROWS)
    this.width = paddedColumns(columns.length)
    this.runLength = Math.max(1, Math.min(this.count, Math.floor(RUN_COLUMNS / this.width)))
    this.staged = scratchFloats(BLOCK_ROWS * this.runLength)
    const length = BLOCK_ROWS * this.width
    const room = resident ? this.count : this.runLength
    const storage = scratchFloats(length * room)
    this.places = range(room).map((place) => storage.subarray(place * length, (place + 1) * length))
  }

  rowsIn(block: number): number {
    return Math.min(BLOCK_ROWS, this.rows - block * BLOCK_ROWS)
  }

  load(block: number): Float64Array {
    const { places, runLength, held } = this
    const place = block % places.length
    const run = Math.floor(block / runLength)
    const stretch = Math.floor(place / runLength)
    if (held[stretch] !== run) this.fill((held[stretch] = run), places[stretch * runLength])
    return places[place]
  }

  /** Copies the block's part of an array that has a value for each row, and zeroes the padding row. */
  loadVector(block: number, values: Float64Array, out: Float64Array): void {
    const count = this.rowsIn(block)
    out.set(values.subarray(block * BLOCK_ROWS, block * BLOCK_ROWS + count))
    if (count % 2) out[count] = 0
  }

  private fill(run: number, cells: Float64Array): void {
    const { columns, staged, width } = this
    const { centres, factors } = this.scaling
    const { spreadColumn } = coreKernels()
    const first = run * staged.length
    const count = Math.min(staged.length, this.rows - first)
    const source = staged.byteOffset
    for (let index = 0, out = cells.byteOffset; index < columns.length; index++, out += 8 * BLOCK_ROWS) {
      copyCells(columns[index], first, count, staged)
      spreadColumn(source, count, centres[index], factors[index], width, out)
    }
  }
}
