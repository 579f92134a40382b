import { expect, test } from 'vitest'
import { createRandom } from '@main/engine/numeric/random'
import { added, allBlocks, clouds, density, expectClose, modelOf, readColumns, run, times, total } from './support'

const mixture = (columns, components, rest) => ({ model: { kind: 'mixture', columns, components, ...rest } })

test('the log-likelihood and responsibilities are those of the plain formulas', () => {
  const data = clouds(301, createRandom('plain'), 2)
  data.a[7] = NaN
  const analysis = mixture(['a', 'b'], 3)
  const { named, measures, fit } = run(data, analysis)
  const joint = data.a.map((a, row) =>
    [1, 2, 3].map((group) => {
      const value = (name, columns) => named[`${name}[${[group, ...columns].join()}]`].estimate
      const [z, r] = [(a - value('mean', 'a')) / value('sd', 'a'), value('cor', 'ab')]
      const given = density(
        data.b[row],
        value('mean', 'b') + r * value('sd', 'b') * z,
        value('sd', 'b') * Math.sqrt(1 - r * r)
      )
      return value('weight', '') * density(a, value('mean', 'a'), value('sd', 'a')) * given
    })
  )
  const kept = (cells) => cells.toSpliced(7, 1)
  expect(measures.logLik).toBeCloseTo(total(kept(joint).map((row) => Math.log(total(row)))), 8)
  const columns = added(data, analysis, fit)
  expectClose(
    kept(columns.group_2_probability),
    kept(joint).map((row) => row[1] / total(row)),
    1e-10
  )
  expect(columns.group).toEqual(joint.map((row) => row.indexOf(Math.max(...row))))
})

test('every seed finds the maximum that mclust finds for iris', () => {
  const iris = readColumns('test/reference/data/iris.csv')
  for (let seed = 0; seed < 5; seed++)
    expect(run(iris, { ...mixture(Object.keys(iris).slice(0, 4), 3), seed }).measures.logLik).toBeCloseTo(-180.1855, 3)
})

test('new rows are classified, and one with a gap is not', () => {
  const predict = [
    { a: 10, b: 5 },
    { a: 0, b: 5 },
    { a: 3, b: null }
  ]
  const { predictions } = run(clouds(150, createRandom('new')), { ...mixture(['a', 'b'], { min: 1, max: 4 }), predict })
  expect(predictions.map(({ estimate }) => estimate)).toEqual(['Group 3', 'Group 1', NaN])
  expect(predictions[0].shares[2].share).toBeGreaterThan(0.99)
})

test('a collapsed component is reported, and never wins on BIC', () => {
  const random = createRandom('ties')
  const data = { a: [...times(30, () => 20), ...times(60, random.normal)] }
  expect(run(data, mixture(['a'], 2), true).warnings).toMatchObject([
    { code: 'degenerate', message: expect.stringMatching(/Group 2 .* 30 rows/) }
  ])
  const ranged = run(data, mixture(['a'], { min: 1, max: 3 }), true)
  expect(ranged.measures.components).toBe(1)
  expect(ranged.fit.state.sizes.map(({ collapsed }) => collapsed)).toEqual([false, true, true])
  expect(ranged.warnings).toMatchObject([{ code: 'collapsed-sizes', message: expect.stringContaining('2 or more') }])
})

test('tight groups far apart are not mistaken for collapses', () => {
  const random = createRandom('tight')
  const { measures, named, codes } = run(
    { a: times(80, (row) => 1e4 * (row % 2) + random.normal()) },
    mixture(['a'], { min: 1, max: 3 })
  )
  expect([measures.components, codes]).toEqual([2, []])
  expect(named['sd[1,a]'].estimate).toBeCloseTo(1, 0)
})

test('a small, distant group among many rows survives the sampling of starts', () => {
  const random = createRandom('rare')
  const centres = times(30_000, (row) => (row < 30 ? 40 : 5 * (row % 2)))
  const { named, fit } = run({ a: centres.map((centre) => centre + random.normal()) }, mixture(['a'], 3))
  expect(fit.state.sample.rows).toBeLessThan(3000)
  expect(named['weight[3]'].estimate).toBeCloseTo(0.001, 6)
})

test.each(['full', 'tied', 'diagonal', 'spherical'])(
  'Gibbs sampling with %s covariance has the large-sample posterior',
  (covariance) => {
    const data = clouds(450, createRandom('gibbs'), 100)
    const analysis = mixture(['a', 'b'], 3, { covariance })
    const em = run(data, analysis)
    const { named, presentation } = run(data, { ...analysis, method: { kind: 'bayes', draws: 300 } }, true)
    const sd = em.named['sd[2,a]'].estimate
    expect(Math.abs(named['mean[2,a]'].estimate - em.named['mean[2,a]'].estimate)).toBeLessThan(0.02)
    expect(named['mean[2,a]'].se / (sd / Math.sqrt(150))).toBeCloseTo(1, 0.7)
    expect(named['sd[2,a]'].estimate / sd).toBeCloseTo(1, 1)
    expect(named['weight[1]'].se / Math.sqrt(2 / 9 / 450)).toBeCloseTo(1, 0.7)
    expect(allBlocks(presentation.blocks).map(({ id }) => id)).toContain('em-beside-gibbs')
  }
)

test('alignment undoes a relabelling', () => {
  const model = modelOf({ a: [1, 2, 3, 4, 5, 6] }, mixture(['a'], 3).model)
  const values = Float64Array.of(0.5, 0.2, 0.3, 9, 1, 0.1, 1, -0.1, 8)
  model.align(values, Float64Array.of(0.2, 0.3, 0.5, 0, 1, 0, 9, 10, 1))
  expect([...values]).toEqual([0.2, 0.3, 0.5, 0.1, 1, -0.1, 8, 9, 1])
})

test('a range is settled by BIC before another method runs', () => {
  const analysis = {
    ...mixture(['a', 'b'], { min: 2, max: 4 }),
    method: { kind: 'bootstrap', replicates: 20, interval: 'normal' }
  }
  expect(run(clouds(150, createRandom('range')), analysis).named['weight[3]'].se).toBeGreaterThan(0.01)
})

test.each([
  [{ a: [1, 2, 3] }, 2, /too few data/],
  [{ a: [4, 4, 4, 4] }, 1, /"a" has the same value/],
  [{ a: [1, 2, 1, 2, 1, 2, 1, 2] }, 3, /only 2 rows differ/],
  [{ a: ['x', 'y', 'z'] }, 1, /needs numbers/],
  [{ a: [1, 2, 3, 4, 6] }, { min: 2, max: 1 }, /above the largest/],
  [{ a: [1, 2, 3, 4, 6], b: [3, 5, 7, 9, 13] }, 1, /"b" can be worked out/]
])('awkward data %j are refused by cause', (data, components, message) => {
  expect(() => run(data, mixture(Object.keys(data), components))).toThrow(message)
})

test('a few outlying rows with an ordinary spread are a group, not a spike', () => {
  const random = createRandom('few')
  const a = [...times(80, (row) => (row < 8 ? -6 : 0) + random.normal()), 5.2, 6, 6.9]
  expect(run({ a }, mixture(['a'], 3)).named['mean[3,a]'].estimate).toBeCloseTo(6, 0)
})

test.each([
  { kind: 'bayes', draws: 50 },
  { kind: 'bootstrap', replicates: 20 }
])('$kind classifies new rows too', (method) => {
  const analysis = { ...mixture(['a', 'b'], 3), method, predict: [{ a: 10, b: 5 }] }
  expect(run(clouds(150, createRandom('new')), analysis).predictions[0].estimate).toBe('Group 3')
})

test('Gibbs sampling names a group that collapses onto repeated values', () => {
  const data = { a: [...times(30, () => 20), ...times(60, createRandom('ties').normal)] }
  expect(run(data, { ...mixture(['a'], 2), method: { kind: 'bayes', draws: 50 } }).codes).toContain('degenerate')
})

test.each([1, 2, 3, 4])('a tight group of 1 row in 100 is found inside a broad one, with seed %i', (seed) => {
  const random = createRandom('tight', seed)
  const names = ['a', 'b', 'c']
  const cell = (row) => (row % 100 === 0 ? 0.5 + 0.1 * random.normal() : 5 * (row % 2) + random.normal())
  const data = Object.fromEntries(names.map((name) => [name, times(20_000, cell)]))
  for (const components of [3, { min: 2, max: 4 }]) {
    const { named, measures } = run(data, mixture(names, components))
    expect(measures.components).toBe(3)
    expectClose([named['weight[2]'].estimate], [0.01], 0.002)
    expectClose([named['mean[2,b]'].estimate, named['sd[2,b]'].estimate], [0.5, 0.1], 0.03)
  }
})
