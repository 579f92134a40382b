import fc from 'fast-check'
import { expect, test } from 'vitest'
import { RowBlocks } from '@main/engine/formula/row-blocks'
import { BLOCK_ROWS } from '@main/engine/kernels/core'
import { withScratch } from '@main/engine/kernels/scratch'
import { createRandom, shuffle } from '@main/engine/numeric/random'
import { range } from '@main/engine/numeric/statistics'

test('blocks hold the scaled cells and a zero padding row, in whatever order they are loaded', () => {
  const shapes = [fc.integer({ min: 1, max: 12 * BLOCK_ROWS }), fc.constantFrom(1, 3, 30, 170), fc.boolean()] as const
  const property = fc.property(...shapes, (rows, width, resident) =>
    withScratch(() => {
      const random = createRandom(rows, width)
      const vector = (length) => Float64Array.from(range(length), random.uniform)
      const columns = range(width).map((term) => ({ name: '', term, values: vector(rows) }))
      const [centres, factors] = [vector(width), vector(width)]
      const blocks = new RowBlocks(columns, rows, { centres, factors }, resident)
      for (const block of shuffle([...range(blocks.count), ...range(blocks.count)], random)) {
        const [cells, count, at] = [blocks.load(block), blocks.rowsIn(block), random.index(width)]
        const own = columns[at].values.subarray(block * BLOCK_ROWS, block * BLOCK_ROWS + count)
        const expected = [...own.map((value) => (value - centres[at]) * factors[at]), ...(count % 2 ? [0] : [])]
        expect([...cells.subarray(at * BLOCK_ROWS, at * BLOCK_ROWS + expected.length)]).toEqual(expected)
      }
    })
  )
  fc.assert(property, { seed: 1, numRuns: 40 })
})
