// A category with many levels fills a design with zeros, so its columns are summed by level and never written out.
import { BLOCK_ROWS, coreKernels } from '../kernels/core'
import { scratchFloats } from '../kernels/scratch'
import { placeSubmatrix, sideOf } from '../numeric/matrix'
import { range } from '../numeric/statistics'
import type { DesignColumn } from './design'

/** With fewer columns than this, the dense kernels are quicker. */
const LEAST_COLUMNS = 8

/** The indicator columns that share one array of codes, or the slopes by level that also share their `values`. */
interface Family {
  codes: Int32Array
  values?: Float64Array
  /** Each code's column; the design's width for a code that has none, so arrays of sums need one spare place. */
  columnOf: Int32Array
}

function familiesOf(columns: readonly DesignColumn[]): Family[] {
  const members = new Map<Int32Array, Map<Float64Array | undefined, number[]>>()
  columns.forEach(({ codes, values }, index) => {
    if (!codes) return
    if (!members.has(codes)) members.set(codes, new Map())
    const byValues = members.get(codes)!
    if (!byValues.has(values)) byValues.set(values, [])
    byValues.get(values)!.push(index)
  })
  return [...members.values()]
    .flatMap((byValues) => [...byValues.values()])
    .flatMap((indices) => {
      if (indices.length < LEAST_COLUMNS) return []
      const { codes, values } = columns[indices[0]]
      const columnOf = new Int32Array(Math.max(...indices.map((index) => columns[index].code!)) + 1).fill(
        columns.length
      )
      for (const index of indices) columnOf[columns[index].code!] = index
      return { codes: codes!, values, columnOf }
    })
}

/** The columns that are left to the dense kernels. */
export function denseColumns(columns: readonly DesignColumn[], families = familiesOf(columns)): number[] {
  const isSparse = new Uint8Array(columns.length + 1)
  for (const { columnOf } of families) columnOf.forEach((index) => (isSparse[index] = 1))
  return range(columns.length).filter((index) => !isSparse[index])
}

/** The indicators' weighted products. */
export interface IndicatorSums {
  /** With the dense columns, in scratch memory: a row as wide as their block for every column and the spare place. */
  withDense: Float64Array
  /** For every column and the spare place. Two indicators of one family are never 1 together. */
  squares: Float64Array
  /** Between families, in the upper triangle of the whole X′WX. */
  whole: Float64Array
}

function addPairs(
  whole: Float64Array,
  first: Int32Array,
  second: Int32Array,
  weights: Float64Array,
  count: number
): void {
  const size = sideOf(whole)
  for (let row = 0; row < count; row++) {
    const later = Math.max(first[row], second[row])
    if (later < size) whole[Math.min(first[row], second[row]) * size + later] += weights[row]
  }
}

/** The sparse part of a design, for one block of rows at a time. */
export class Indicators {
  readonly dense: number[]
  private readonly families: Family[]
  /** For each family, the column that is 1 in each row of the current block. */
  private readonly active: Int32Array[]
  /** For each family of slopes, that column's scaled cell. */
  private readonly cells: (Float64Array | undefined)[]
  /** Room for a block's weights times the cells of one family, and of two. */
  private readonly weighted: Float64Array[]
  private readonly size: number
  private count = 0

  constructor(
    columns: readonly DesignColumn[],
    private readonly factors: Float64Array,
    enabled: boolean
  ) {
    this.size = columns.length
    this.families = enabled ? familiesOf(columns) : []
    this.active = this.families
      .map(() => scratchFloats(BLOCK_ROWS))
      .map((room) => new Int32Array(room.buffer, room.byteOffset, BLOCK_ROWS))
    this.cells = this.families.map(({ values }) => values && new Float64Array(BLOCK_ROWS))
    this.weighted = this.cells.some(Boolean) ? [BLOCK_ROWS, BLOCK_ROWS].map(scratchFloats) : []
    this.dense = denseColumns(columns, this.families)
  }

  select(first: number, count: number): void {
    this.count = count
    for (let family = 0; family < this.families.length; family++) {
      const { codes, values, columnOf } = this.families[family]
      const active = this.active[family]
      for (let row = 0; row < count; row++) {
        const code = codes[first + row]
        active[row] = code < columnOf.length ? columnOf[code] : this.size
      }
      const cells = this.cells[family]
      for (let row = 0; cells && row < count; row++)
        cells[row] = active[row] < this.size ? values![first + row] * this.factors[active[row]] : 0
    }
  }

  /** eta += X · coefficients */
  addEffects(coefficients: Float64Array, eta: Float64Array): void {
    for (let family = 0; family < this.active.length; family++) {
      const active = this.active[family]
      const cells = this.cells[family]
      if (cells) for (let row = 0; row < this.count; row++) eta[row] += coefficients[active[row]] * cells[row]
      else for (let row = 0; row < this.count; row++) eta[row] += coefficients[active[row]]
    }
  }

  /** sums += X′ · byRow */
  addSums(byRow: Float64Array, sums: Float64Array): void {
    for (let family = 0; family < this.active.length; family++) this.addSumsOf(family, byRow, sums)
  }

  emptySums(width: number): IndicatorSums {
    const size = this.families.length > 0 ? this.size : 0
    return {
      withDense: scratchFloats((size + 1) * width),
      squares: new Float64Array(size + 1),
      whole: new Float64Array(size * size)
    }
  }

  addProducts(sums: IndicatorSums, weights: Float64Array, cells: Float64Array, width: number): void {
    this.active.forEach((active, family) => {
      const own = this.timesCells(family, weights, this.weighted[0])
      coreKernels().addRowsByPlace(
        cells.byteOffset,
        this.count,
        width,
        own.byteOffset,
        active.byteOffset,
        sums.withDense.byteOffset
      )
      for (let other = 0; other < family; other++)
        addPairs(sums.whole, this.active[other], active, this.timesCells(other, own, this.weighted[1]), this.count)
      this.addSumsOf(family, own, sums.squares)
    })
  }

  /** The upper triangle of the whole X′WX, from its dense part and the sums of `addProducts`. */
  assemble(densePart: Float64Array, { withDense, squares, whole }: IndicatorSums): Float64Array {
    if (this.families.length === 0) return densePart
    const { size, dense } = this
    const width = withDense.length / (size + 1)
    for (let index = 0; index < size; index++) {
      whole[index * (size + 1)] = squares[index]
      for (let at = 0; at < dense.length; at++)
        whole[Math.min(index, dense[at]) * size + Math.max(index, dense[at])] = withDense[index * width + at]
    }
    return placeSubmatrix(whole, dense, densePart)
  }

  private timesCells(family: number, byRow: Float64Array, room: Float64Array): Float64Array {
    const cells = this.cells[family]
    if (!cells) return byRow
    for (let row = 0; row < this.count; row++) room[row] = byRow[row] * cells[row]
    return room
  }

  private addSumsOf(family: number, byRow: Float64Array, sums: Float64Array): void {
    const active = this.active[family]
    const terms = this.timesCells(family, byRow, this.weighted[1])
    for (let row = 0; row < this.count; row++) sums[active[row]] += terms[row]
  }
}
