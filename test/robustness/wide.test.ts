// A category with too many levels for an information matrix. Demeaning within levels gives the answers.
import { expect, test } from 'vitest'
import { serialContext } from '@main/engine/context'
import { overdispersionNotices } from '@main/engine/methods/bayes/checks'
import { createRandom } from '@main/engine/numeric/random'
import { modelOf, regression, run, times } from '../engine/support'

const [LEVELS, EACH] = [2100, 4]
const ROWS = LEVELS * EACH
const random = createRandom('many levels')
const levelOf = (row) => Math.floor(row / EACH)
const x = times(ROWS, random.normal)
const y = x.map((value, row) => 2 * value + Math.sin(levelOf(row)) + random.normal())
const data = { x, y, id: times(ROWS, (row) => `${levelOf(row)}`), size: times(ROWS, (row) => Math.cos(levelOf(row))) }

const total = (values) => values.reduce((sum, value) => sum + value)
const within = (values) =>
  values.map((value, row) => value - total(values.slice(EACH * levelOf(row), EACH * (levelOf(row) + 1))) / EACH)
const [xWithin, yWithin] = [x, y].map(within)
const slope = total(xWithin.map((value, row) => value * yWithin[row])) / total(xWithin.map((value) => value ** 2))
const squares = total(yWithin.map((value, row) => (value - slope * xWithin[row]) ** 2))

test('least squares has the unbiased sigma, and the likelihood at its maximum', () => {
  const { named, measures } = run(data, { model: regression('y ~ x + id') }, true)
  expect(named.x.estimate).toBeCloseTo(slope, 6)
  expect(named.sigma.estimate).toBeCloseTo(Math.sqrt(squares / (ROWS - LEVELS - 1)), 6)
  expect(measures.logLik).toBeCloseTo((-ROWS / 2) * (Math.log((2 * Math.PI * squares) / ROWS) + 1), 4)
})

test('a column that the levels reproduce is left out and named', () => {
  const { parameters, named, codes } = run(data, { model: regression('y ~ id + size + x') })
  expect(codes).toEqual(['collinear', 'no-standard-errors'])
  expect(parameters.filter(({ estimate }) => Number.isNaN(estimate)).map(({ name }) => name)).toEqual(['size'])
  expect(named.x.estimate).toBeCloseTo(slope, 6)
})

test('regions that the levels reproduce are left out, up to a limit', () => {
  const fitWith = (regions) =>
    run(
      { ...data, region: times(ROWS, (row) => `${levelOf(row) % regions}`) },
      { model: regression('y ~ x + id + region') }
    )
  const { parameters, named } = fitWith(60)
  expect(parameters.filter(({ estimate }) => Number.isNaN(estimate))).toHaveLength(59)
  expect(named.sigma.estimate).toBeCloseTo(Math.sqrt(squares / (ROWS - LEVELS - 1)), 6)
  expect(() => fitWith(1000)).toThrow(/limit is 500 that are redundant/)
})

test.each([
  [7, 1],
  [0, LEVELS]
])('zero counts in level %i leave %i coefficients infinite', (empty, infinite) => {
  const count = times(ROWS, (row) => (levelOf(row) === empty ? 0 : 1 + random.poisson(3)))
  const { parameters, named, codes } = run(
    { ...data, count },
    { model: regression('count ~ x + id', { family: 'poisson' }) }
  )
  expect(codes[0]).toBe('separation')
  expect(parameters.filter(({ estimate }) => Number.isNaN(estimate))).toHaveLength(infinite)
  expect([named['id[7]'].estimate, Math.abs(named.x.estimate) < 0.05]).toEqual([NaN, true])
})

test('the posterior mode under flat priors is least squares', () => {
  const priors = { coefficients: 'flat', '(Intercept)': 'flat', sigma: 'fixed(1)' }
  const { named } = run(data, { model: regression('y ~ x + id'), method: { kind: 'map', priors } })
  expect(named.x.estimate).toBeCloseTo(slope, 5)
})

test('the quick sampler explores what only the reference level fixes', () => {
  const count = times(320 * EACH, () => random.poisson(30))
  const { named, fit } = run(
    { count, id: data.id.slice(0, count.length) },
    {
      model: regression('count ~ id', { family: 'poisson' }),
      method: { kind: 'bayes', chains: 1, draws: 500, loo: false, start: { 'id[9]': 0 } }
    }
  )
  expect(fit.details.sampling.plan.sampler).toBe('split')
  expect(named['(Intercept)'].se * Math.sqrt(total(count.slice(0, EACH)))).toBeCloseTo(1, 0.7)
})

test.each([
  ['gaussian', 12],
  ['poisson', 12],
  ['gaussian', 1050]
])('%s slopes for %i levels are those of separate fits', (family, levels) => {
  const id = times(ROWS, (row) => `${row % levels}`)
  const columns = { x: x.map((value) => 100 * value + 30), y: y.map((value) => Math.round(Math.abs(3 * value))) }
  const { named } = run({ ...columns, id }, { model: regression('y ~ id + x:id', { family }) })
  for (const level of [0, 7]) {
    const own = (values) => values.filter((_, row) => row % levels === level)
    const alone = run({ x: own(columns.x), y: own(columns.y) }, { model: regression('y ~ x', { family }) }).named.x
    const found = named[`id[${level}]:x`]
    expect(found.estimate).toBeCloseTo(alone.estimate, 7)
    if (family === 'poisson') expect(found.se / alone.se).toBeCloseTo(1, 5)
  }
})

test('the check for overdispersion passes over a design that only priors can fit', () => {
  const counts = {
    ...data,
    y: times(ROWS, () => random.poisson(3)),
    region: times(ROWS, (row) => `${levelOf(row) % 1000}`)
  }
  const model = modelOf(counts, regression('y ~ x + id + region', { family: 'poisson' }))
  expect(() => model.estimator(serialContext)()).toThrow(/redundant/)
  expect(overdispersionNotices(model, serialContext)).toEqual([])
})
