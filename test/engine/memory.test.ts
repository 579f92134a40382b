import { expect, test } from 'vitest'
import { recycling, sharedFloats, sharedIntegers } from '@shared/table/table'
import { sharedStore } from '@main/engine/methods/bagging/replicates'

test('recycled memory is zeroed for its next use, and spares the arrays that are still in use', () => {
  const before = sharedFloats(3).fill(1)
  recycling(() => {
    const outer = sharedIntegers(5).fill(2)
    const buffers = [9, 200_000, 7, 200_000, 11].map((length) =>
      recycling(() => {
        const inner = sharedFloats(length)
        expect(inner.every((value) => value === 0)).toBe(true)
        return inner.fill(3).buffer
      })
    )
    expect(new Set(buffers.slice(1)).size).toBe(1)
    expect([...outer]).toEqual([2, 2, 2, 2, 2])
  })
  expect(() => recycling(() => sharedFloats(-1))).toThrow()
  const after = sharedFloats(3).fill(4)
  recycling(() => sharedFloats(100).fill(5))
  expect([...before, ...after]).toEqual([1, 1, 1, 4, 4, 4])
})

test('a shared store copies arrays of any kind and length', () => {
  const given = [Int32Array.of(1, 2, 3), Float64Array.of(0.5), new Float32Array(3e6 + 1).fill(2), Float64Array.of(7)]
  given.map(sharedStore()).forEach((copy, at) => {
    expect(copy.buffer).toBeInstanceOf(SharedArrayBuffer)
    expect(copy.constructor).toBe(given[at].constructor)
    expect(copy.length === given[at].length && copy.every((value, cell) => value === given[at][cell])).toBe(true)
  })
})
