import { describe, expect, test } from 'vitest'
import { FAMILY_LINKS } from '@shared/recipe/models/regression'
import { createRandom } from '@main/engine/numeric/random'
import { curvatureAt } from '@main/engine/numeric/newton'
import { outerSquare } from '@main/engine/numeric/matrix'
import { sum } from '@main/engine/numeric/statistics'
import { gradientError, modelOf, times } from '../support'
import { simulate } from './data'

const pairs = Object.entries(FAMILY_LINKS).flatMap(([family, links]) => links.map((link) => [family, link]))
const GROUPED = 'y ~ x + (1 + x | g) + (1 | h)'

/** Near the start but off it, so that no gradient is zero. */
function jittered(model, start, seed) {
  const random = createRandom(seed)
  return start.map((value, index) =>
    model.parameters[index].role === 'correlation' ? random.uniform() - 0.5 : value * (1 + 0.02 * random.normal())
  )
}

describe.each(pairs)('%s with the %s link', (family, link) => {
  const bind = (formula, seed, extra = {}) => {
    const { columns, model } = simulate({ family, link, seed, rows: 61, spread: 0.5 })
    return modelOf(columns, { ...model, formula, ...extra })
  }

  test('the gradient matches finite differences, and the rows add up to the whole', () => {
    for (const seed of [1, 2, 3]) {
      const model = bind('y ~ x * h + offset(x / 100)', seed, { weights: 'count', weightKind: 'frequency' })
      const likelihood = model.likelihood()
      const values = jittered(model, likelihood.start(), seed)
      expect(gradientError(likelihood, values)).toBeLessThan(1e-4)
      const rows = new Float64Array(61)
      likelihood.pointwise(values, rows)
      expect(sum(rows)).toBeCloseTo(likelihood.evaluate(values), 8)
    }
  })

  test('so does the gradient with the groups integrated out', () => {
    const model = bind(GROUPED, 4)
    const likelihood = model.likelihood()
    const start = likelihood
      .start()
      .map((value, index) => (model.parameters[index].role === 'groupScale' ? value / 5 : value))
    expect(gradientError(likelihood, jittered(model, start, 4))).toBeLessThan(1e-3)
  })

  test("so does the gradient in a sampler's coordinates", () => {
    const model = bind(GROUPED, 5)
    const hierarchy = model.hierarchy()
    const random = createRandom(5)
    const start = hierarchy
      .start()
      .values.map((value, index) => (model.parameters[index].role === 'groupScale' ? value / 5 : value))
    const count = start.length
    const joint = {
      evaluate: (point, gradient = new Float64Array(point.length)) =>
        hierarchy.evaluate(
          point.subarray(0, count),
          point.subarray(count),
          gradient.subarray(0, count),
          gradient.subarray(count)
        )
    }
    const point = Float64Array.from([
      ...jittered(model, start, 5),
      ...times(hierarchy.size, () => 0.3 * random.normal())
    ])
    expect(gradientError(joint, point)).toBeLessThan(1e-4)
  })
})

test.each(['binomial', 'poisson'])('the quadratic near a %s likelihood has its curvature', (family) => {
  const { columns, model } = simulate({ family, link: FAMILY_LINKS[family][0], seed: 6, rows: 301, spread: 0.5 })
  const bound = modelOf(columns, { ...model, formula: 'y ~ x + g + offset(x / 100)', weights: 'count' })
  const likelihood = bound.likelihood()
  const values = jittered(bound, likelihood.start(), 6)
  const scales = values.map(() => 0.1)
  const [slow, quick] = [likelihood.evaluate, likelihood.near(values)].map((objective) =>
    outerSquare(curvatureAt(objective, values, scales).basis)
  )
  slow.forEach((covariance, at) => expect(quick[at]).toBeCloseTo(covariance, 6))
})
