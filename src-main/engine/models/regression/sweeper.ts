// One pass over a regression's rows, which is where its fits and samplers spend their time.
import { CrossProducts } from '../../formula/cross-products'
import { Indicators } from '../../formula/indicators'
import { RowBlocks } from '../../formula/row-blocks'
import { arithmeticKernels } from '../../kernels/arithmetic'
import { BLOCK_ROWS, coreKernels } from '../../kernels/core'
import { scratchCopy, scratchFloats, withScratch } from '../../kernels/scratch'
import { LINKS } from '../../numeric/links'
import { FAMILIES, type RowLaw } from './families'
import { withColumns, type Glm } from './glm'
import { lossOf, lossRows, type Loss, type LossRows } from './loss'

export interface SweepRequest {
  /** Scaled. Without them, the pass only forms the cross products of the columns, with the rows' weights. */
  coefficients?: Float64Array
  extras?: Float64Array
  /** The information matrix, or its root by QR. */
  products?: 'matrix' | 'root'
  /** Of a large design, visit only this share of the rows, spread evenly. */
  share?: number
}

export interface Sweep {
  /** The log-likelihood, less the rows' constants. */
  value: number
  gradient: Float64Array
  products: Float64Array
}

/** `resident` keeps the design in scratch memory. `dense` writes out every indicator, as QR needs. */
export type Layout = 'resident' | 'streamed' | 'dense'

export class Sweeper {
  /** With respect to the scaled coefficients, after `score` or `project`. */
  readonly gradient: Float64Array
  private readonly blocks: RowBlocks
  private readonly indicators: Indicators
  /** For every column, with the indicators' spare place. */
  private readonly all: { coefficients: Float64Array; gradient: Float64Array }
  /** For the dense columns, in scratch memory. */
  private readonly dense: { coefficients: Float64Array; gradient: Float64Array }
  private readonly rows: LossRows[]
  private readonly whole: Pick<LossRows, 'response' | 'weights'>
  private readonly loss: Loss
  private weighted = false

  constructor(
    private glm: Glm,
    layout: Layout
  ) {
    const size = glm.columns.length
    this.indicators = new Indicators(glm.columns, glm.scaling.factors, layout !== 'dense')
    const { columns, scaling } = withColumns(glm, this.indicators.dense)
    this.blocks = new RowBlocks(columns, glm.rows, scaling, layout === 'resident')
    this.all = { coefficients: new Float64Array(size + 1), gradient: new Float64Array(size + 1) }
    this.dense = { coefficients: scratchFloats(this.blocks.width), gradient: scratchFloats(this.blocks.width) }
    this.gradient = this.all.gradient.subarray(0, size)
    this.loss = lossOf(FAMILIES[glm.family], LINKS[glm.link])
    this.whole = { response: scratchFloats(glm.rows), weights: scratchFloats(glm.rows).fill(1) }
    const shared = lossRows(Math.min(BLOCK_ROWS, glm.rows + (glm.rows % 2)))
    const precision = glm.precision && scratchCopy(glm.precision)
    this.rows = Array.from({ length: this.blocks.count }, (_, block) => {
      const from = (values: Float64Array): Float64Array => values.subarray(block * BLOCK_ROWS)
      return {
        ...shared,
        response: from(this.whole.response),
        weights: from(this.whole.weights),
        precision: precision ? from(precision) : shared.precision
      }
    })
    this.observe(glm)
  }

  /** Switches to another sample of the same rows. */
  observe(glm: Glm): void {
    this.glm = glm
    this.whole.response.set(glm.response)
    if (glm.weights) this.whole.weights.set(glm.weights)
    else if (this.weighted) this.whole.weights.fill(1)
    this.weighted = Boolean(glm.weights)
  }

  setCoefficients(scaled: Float64Array): void {
    const { dense } = this.indicators
    this.all.coefficients.set(scaled)
    for (let at = 0; at < dense.length; at++) this.dense.coefficients[at] = scaled[dense[at]]
  }

  /** The block's rows, with eta filled in. Valid until the next block is asked for. */
  predict(block: number, cells = this.load(block)): LossRows {
    const { blocks } = this
    const rows = this.rows[block]
    if (this.glm.offset) blocks.loadVector(block, this.glm.offset, rows.eta)
    else rows.eta.fill(0)
    coreKernels().addProducts(
      cells.byteOffset,
      blocks.rowsIn(block),
      blocks.width,
      this.dense.coefficients.byteOffset,
      rows.eta.byteOffset
    )
    this.indicators.addEffects(this.all.coefficients, rows.eta)
    return rows
  }

  /** The value at the coefficients that were set. `visit` sees each block's rows. See `Loss` for `extraScores`. */
  score(
    law: RowLaw,
    visit?: (rows: LossRows, count: number, cells: Float64Array) => void,
    extraScores?: Float64Array
  ): number {
    let value = 0
    this.sumOverRows((block, cells) => {
      const rows = this.predict(block, cells)
      const count = this.blocks.rowsIn(block)
      value += this.loss(rows, count, law, extraScores)
      if (count % 2) rows.score[count] = rows.curvature[count] = 0
      visit?.(rows, count, cells)
      return rows.score
    })
    return value
  }

  /** X′ · byRow, of the scaled columns. */
  project(byRow: Float64Array): Float64Array {
    this.sumOverRows((block) => {
      this.blocks.loadVector(block, byRow, this.rows[block].work)
      return this.rows[block].work
    })
    return this.gradient
  }

  /** Each row's sum of squared linear predictors, over the given sets of scaled coefficients. */
  squaredPredictions(sets: Float64Array[]): Float64Array {
    const { elementProducts } = arithmeticKernels()
    const { addMultiple } = coreKernels()
    return withScratch(() => {
      const sums = scratchFloats(this.glm.rows)
      for (let block = 0; block < this.blocks.count; block++) {
        const [cells, count] = [this.load(block), this.blocks.rowsIn(block)]
        for (const scaled of sets) {
          this.setCoefficients(scaled)
          const eta = this.predict(block, cells).eta.byteOffset
          elementProducts(eta, eta, count, eta)
          addMultiple(sums.byteOffset + 8 * block * BLOCK_ROWS, 1, eta, count)
        }
      }
      return sums.slice()
    })
  }

  sweep({ coefficients, extras, products }: SweepRequest): Sweep {
    const { blocks, glm, indicators } = this
    return withScratch(() => {
      const sums = products && new CrossProducts(blocks, indicators.dense.length, products === 'root')
      const sparseSums = products && indicators.emptySums(blocks.width)
      const add = (cells: Float64Array, count: number, weights: Float64Array, areUnit = false): void => {
        sums!.add(cells, count, areUnit ? undefined : weights)
        indicators.addProducts(sparseSums!, weights, cells, blocks.width)
      }
      let value = 0
      if (coefficients) {
        this.setCoefficients(coefficients)
        value = this.score(
          FAMILIES[glm.family].at(extras),
          sums && ((rows, count, cells) => add(cells, count, rows.curvature))
        )
      } else
        this.rows.forEach(({ weights }, block) => add(this.load(block), blocks.rowsIn(block), weights, !this.weighted))
      return {
        value,
        gradient: this.gradient.slice(),
        products: sums ? indicators.assemble(sums.matrix(), sparseSums!) : new Float64Array(0)
      }
    })
  }

  private load(block: number): Float64Array {
    this.indicators.select(block * BLOCK_ROWS, this.blocks.rowsIn(block))
    return this.blocks.load(block)
  }

  /** Sets `gradient` to X′ times a vector, which `vectorOf` gives in scratch memory a block at a time. */
  private sumOverRows(vectorOf: (block: number, cells: Float64Array) => Float64Array): void {
    const { blocks, indicators, all, dense } = this
    all.gradient.fill(0)
    dense.gradient.fill(0)
    for (let block = 0; block < blocks.count; block++) {
      const cells = this.load(block)
      const byRow = vectorOf(block, cells)
      coreKernels().addTransposedProducts(
        cells.byteOffset,
        blocks.rowsIn(block),
        blocks.width,
        byRow.byteOffset,
        dense.gradient.byteOffset
      )
      indicators.addSums(byRow, all.gradient)
    }
    for (let at = 0; at < indicators.dense.length; at++) all.gradient[indicators.dense[at]] = dense.gradient[at]
  }
}
