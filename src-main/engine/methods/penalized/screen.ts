import { arithmeticKernels } from '../../kernels/arithmetic'
import type { CoreKernels } from '../../kernels/core'
import { kernels, scratchCopy, scratchFloats } from '../../kernels/scratch'

/** The kernels in `assembly/screening.ts`. */
export interface ScreeningKernels extends CoreKernels {
  quantise(source: number, length: number, factor: number, out: number): void
  loosenBounds(bounds: number, limits: number, columns: number, growth: number, level: number, out: number): number
  renewBounds(
    matrix: number,
    rows: number,
    listed: number,
    count: number,
    vector: number,
    slack: number,
    bounds: number,
    limits: number,
    level: number
  ): number
}

/** Every vector is scaled to this length, so a cell fits 16 bits and, by Cauchy and Schwarz, a product fits 32. */
const LENGTH = 32_000

/** A 16-bit copy of a design's columns, which finds all that could have a large product with a vector. */
export class Screen {
  private readonly kernels = kernels<ScreeningKernels>()
  private readonly padded: number
  private readonly cells: Float64Array
  private readonly factors: Float64Array

  constructor(design: Float64Array, stride: number, columns: number) {
    this.padded = 16 * Math.ceil(stride / 16)
    this.cells = scratchFloats((this.padded * columns) / 4)
    this.factors = scratchFloats(columns)
    for (let column = 0; column < columns; column++) {
      const out = this.cells.byteOffset + 2 * column * this.padded
      this.factors[column] = this.quantise(design.byteOffset + 8 * column * stride, stride, out)
    }
  }

  /**
   * Lists the columns whose product with the vector, as it is at the call, may reach `level` times their penalty.
   * A product grows by no more than the vector has turned, so most columns need no second look for several calls.
   */
  against(vector: Float64Array, penalties: Float64Array): (level: number) => Int32Array {
    const { padded, cells, factors, kernels } = this
    const size = factors.length
    const [rough, bounds, room, last] = [padded / 4, size, size, vector.length].map(scratchFloats)
    const limits = scratchCopy(penalties)
    const found = new Int32Array(room.buffer, room.byteOffset, size)
    arithmeticKernels().elementProducts(limits.byteOffset, factors.byteOffset, size, limits.byteOffset)
    // Rounding moves each of the two vectors by at most half the root of its rows.
    const slack = LENGTH * Math.sqrt(padded) + padded / 4
    const [boundsAt, limitsAt, list] = [bounds.byteOffset, limits.byteOffset, found.byteOffset]
    return (level) => {
      const factor = this.quantise(vector.byteOffset, vector.length, rough.byteOffset)
      const growth = LENGTH * this.turn(last, vector, factor)
      const stale = kernels.loosenBounds(boundsAt, limitsAt, size, growth, level * factor, list)
      const kept = kernels.renewBounds(
        cells.byteOffset,
        padded,
        list,
        stale,
        rough.byteOffset,
        slack,
        boundsAt,
        limitsAt,
        level * factor
      )
      return found.subarray(0, kept)
    }
  }

  /** Moves `last` to the vector times the factor, and returns the distance. */
  private turn(last: Float64Array, vector: Float64Array, factor: number): number {
    const { addMultiple, dotProduct, standardise } = this.kernels
    addMultiple(last.byteOffset, -factor, vector.byteOffset, last.length)
    const distance = Math.sqrt(dotProduct(last.byteOffset, last.byteOffset, last.length))
    last.set(vector)
    standardise(last.byteOffset, last.length, 0, factor)
    return distance
  }

  private quantise(source: number, length: number, out: number): number {
    const factor = LENGTH / (Math.sqrt(this.kernels.dotProduct(source, source, length)) || 1)
    this.kernels.quantise(source, length, factor, out)
    return factor
  }
}
