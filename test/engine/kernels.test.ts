import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { BLOCK_ROWS, coreKernels, paddedColumns } from '@main/engine/kernels/core'
import { scratchCopy, scratchFloats, withScratch } from '@main/engine/kernels/scratch'
import { FAMILIES } from '@main/engine/models/regression/families'
import { lossOf } from '@main/engine/models/regression/loss'
import { LINKS } from '@main/engine/numeric/links'
import {
  cholesky,
  invertSymmetric,
  invertUpper,
  logDeterminant,
  multiplyMatrices,
  outerSquare,
  transpose
} from '@main/engine/numeric/matrix'
import { createRandom } from '@main/engine/numeric/random'
import { SparseCholesky } from '@main/engine/numeric/sparse-cholesky'
import { range } from '@main/engine/numeric/statistics'

const total = (length, term) => range(length).reduce((sum, index) => sum + term(index), 0)

/** Runs a check on seeded blocks of many shapes, zero-padded as the kernels require. */
function forBlocks(check) {
  const shapes = [fc.integer({ min: 1, max: BLOCK_ROWS }), fc.integer({ min: 1, max: 11 }), fc.nat()] as const
  const property = fc.property(...shapes, (rows, columns, seed) =>
    withScratch(() => {
      const random = createRandom(seed)
      const width = paddedColumns(columns)
      const vector = (length, draw = random.normal) =>
        scratchCopy(range(BLOCK_ROWS).map((at) => (at < length ? draw() : 0)))
      const matrix = scratchFloats(BLOCK_ROWS * width)
      for (const column of range(columns)) matrix.set(vector(rows), column * BLOCK_ROWS)
      check({ rows, columns, width, matrix, vector, random, cell: (row, column) => matrix[column * BLOCK_ROWS + row] })
    })
  )
  fc.assert(property, { seed: 1, numRuns: 60 })
}

describe('kernels agree with plain loops', () => {
  const kernel = coreKernels()

  test('weighted cross products', () =>
    forBlocks(({ rows, columns, width, matrix, vector, cell }) => {
      const [weights, scaled, out] = [vector(rows), scratchFloats(matrix.length), scratchFloats(width ** 2)]
      kernel.scaleRows(matrix.byteOffset, rows, width, weights.byteOffset, scaled.byteOffset)
      kernel.addCrossProducts(scaled.byteOffset, matrix.byteOffset, rows, width, out.byteOffset)
      for (const first of range(columns))
        for (const second of range(columns).slice(first))
          expect(out[first * width + second]).toBeCloseTo(
            total(rows, (row) => weights[row] * cell(row, first) * cell(row, second)),
            11
          )
    }))

  test('products with vectors', () =>
    forBlocks(({ rows, columns, width, matrix, vector, cell }) => {
      const [right, left, down, across] = [vector(columns), vector(rows), vector(0), vector(0)]
      kernel.addProducts(matrix.byteOffset, rows, width, right.byteOffset, down.byteOffset)
      kernel.addTransposedProducts(matrix.byteOffset, rows, width, left.byteOffset, across.byteOffset)
      for (const row of range(rows))
        expect(down[row]).toBeCloseTo(
          total(columns, (column) => cell(row, column) * right[column]),
          12
        )
      for (const column of range(columns))
        expect(across[column]).toBeCloseTo(
          total(rows, (row) => cell(row, column) * left[row]),
          12
        )
      expect(kernel.dotProduct(matrix.byteOffset, left.byteOffset, rows)).toBeCloseTo(across[0], 12)
      const before = left.slice()
      kernel.addMultiple(left.byteOffset, 3, matrix.byteOffset, rows)
      expect([...left]).toEqual([...before.map((value, row) => value + 3 * cell(row, 0))])
    }))

  test('sums of rows by place', () =>
    forBlocks(({ rows, columns, width, matrix, vector, random, cell }) => {
      const [weights, room, out] = [vector(rows), vector(0), scratchFloats(3 * width)]
      const places = new Int32Array(room.buffer, room.byteOffset, rows)
      places.set(range(rows).map(() => random.index(3)))
      kernel.addRowsByPlace(matrix.byteOffset, rows, width, weights.byteOffset, places.byteOffset, out.byteOffset)
      for (const place of range(3))
        for (const column of range(columns))
          expect(out[place * width + column]).toBeCloseTo(
            total(rows, (row) => (places[row] === place ? weights[row] * cell(row, column) : 0)),
            12
          )
    }))

  test.each([0, 1, 2, 5, 16, 17, 43])('the root of a matrix of side %i, its inverse and its square', (size) => {
    const random = createRandom(size)
    const expectEqual = (got, want) => want.forEach((value, at) => expect(got[at]).toBeCloseTo(value, 9))
    const sparse = new Float64Array(size * size).map(() => random.index(2) * random.normal())
    const square = multiplyMatrices(sparse, transpose(sparse))
    expectEqual(outerSquare(sparse), square)
    const matrix = square.map((value, at) => value + Number(at % (size + 1) === 0))
    const root = cholesky(matrix.map((value, at) => (at % size < Math.floor(at / size) ? NaN : value)))
    expectEqual(multiplyMatrices(transpose(root), root), matrix)
    expectEqual(
      multiplyMatrices(root, invertUpper(root, 3)),
      root.map((_, at) => (at % (size + 1) ? 0 : 3))
    )
    if (size > 0) for (const last of [-1, NaN, Infinity]) expect(cholesky(matrix.with(-1, last))).toBeUndefined()
  })

  test.each([
    [30, 5],
    [30, 17],
    [0, 14]
  ])('a sparse root of %i columns and a dense corner of %i', (lead, corner) => {
    const [size, random] = [lead + corner, createRandom(corner)]
    const isFilled = (row, column) => row > column && row >= lead && (column >= lead || random.uniform() < 0.2)
    const below = range(size).map((column) => range(size).filter((row) => isFilled(row, column)))
    const sparse = new SparseCholesky(below)
    const dense = new Float64Array(size * size).map((_, at) => (at % (size + 1) ? 0 : size))
    below.forEach((rows, column) => {
      for (const row of rows) dense[column * size + row] = sparse.values[sparse.position(row, column)] = random.normal()
    })
    expect(2 * sparse.factor(size)).toBeCloseTo(logDeterminant(cholesky(dense)), 10)
    sparse.pullBack(1)
    const inverse = invertSymmetric(dense)
    below.forEach((rows, column) => {
      for (const row of [column, ...rows])
        expect(sparse.adjoint[sparse.position(row, column)] * (row === column ? 2 : 1)).toBeCloseTo(
          inverse[column * size + row],
          12
        )
    })
  })

  test('exp and log', () =>
    forBlocks(({ rows, vector, random }) => {
      const source = vector(rows, () => 1400 * (random.uniform() - 0.5) * random.uniform() ** 8)
      const [raised, logged] = [vector(0), vector(0)]
      kernel.exponentials(source.byteOffset, rows, raised.byteOffset)
      kernel.logarithms(raised.byteOffset, rows, logged.byteOffset)
      for (const row of range(rows)) {
        expect(Math.abs(raised[row] / Math.exp(source[row]) - 1)).toBeLessThan(1e-15)
        expect(Math.abs(logged[row] - Math.log(raised[row]))).toBeLessThanOrEqual(1e-15 * Math.abs(logged[row]))
      }
    }))

  test.each([
    ['gamma', 'log', [2.5]],
    ['negbinomial', 'log', [0.7]],
    ['negbinomial', 'log', [1e7]],
    ['student', 'identity', [1.5, 3]],
    ['student', 'identity', [0.5, 1e7]]
  ])('the %s loss with the %s link at %j', (family, link, extras) =>
    forBlocks(({ rows, columns, vector, random }) => {
      const eta = vector(rows)
      const response = vector(rows, () => (family === 'negbinomial' ? random.index(9) : random.gamma(2)))
      const precision = vector(rows, family === 'negbinomial' ? () => 1 : random.uniform)
      const weights = scratchCopy(precision.map((value) => value * random.index(3)))
      // Beyond the range of the kernels.
      if (columns === 1 && extras.at(-1) < 10) eta[0] = link === 'log' ? 705 : 1e151
      const [quick, plain] = [link, 'plain'].map((name) => {
        const [score, curvature, work, scores] = [vector(0), vector(0), vector(0), new Float64Array(extras.length)]
        const loss = lossOf(FAMILIES[family], { ...LINKS[link], name })
        const cells = { eta, response, precision, weights, score, curvature, work }
        const value = loss(cells, rows, FAMILIES[family].at(extras), scores)
        return [value, ...scores, ...score.subarray(0, rows), ...curvature.subarray(0, rows)]
      })
      plain.forEach((want, at) => {
        if (Number.isFinite(want)) expect(Math.abs(quick[at] - want)).toBeLessThan(1e-12 * (1 + Math.abs(want)))
        else expect(quick[at]).toBe(want)
      })
    })
  )

  const losses = {
    logisticLoss: {
      cumulant: (eta) => Math.log1p(Math.exp(eta)),
      mean: (eta) => 1 / (1 + Math.exp(-eta)),
      variance: (mean) => mean * (1 - mean)
    },
    poissonLoss: { cumulant: Math.exp, mean: Math.exp, variance: (mean) => mean }
  }
  test.each(Object.entries(losses))('%s', (name, { cumulant, mean, variance }) =>
    forBlocks(({ rows, columns, vector, random }) => {
      const [eta, response] = [vector(rows), vector(rows, () => random.index(2))]
      const weights = vector(rows, [() => 1, () => 0.3 * random.index(2), random.uniform][columns % 3])
      const outputs = [vector(0), vector(0), vector(0)]
      const value = kernel[name](
        eta.byteOffset,
        response.byteOffset,
        weights.byteOffset,
        rows,
        ...outputs.map((array) => array.byteOffset)
      )
      expect(value).toBeCloseTo(
        total(rows, (row) => weights[row] * (response[row] * eta[row] - cumulant(eta[row]))),
        11
      )
      for (const row of range(rows)) {
        expect(outputs[0][row]).toBeCloseTo(weights[row] * (response[row] - mean(eta[row])), 12)
        expect(outputs[1][row]).toBeCloseTo(weights[row] * variance(mean(eta[row])), 12)
      }
    })
  )
})
