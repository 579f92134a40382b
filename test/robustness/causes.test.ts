// Awkward data whose right answer, or whose true cause, is known.
import { expect, test } from 'vitest'
import { numericColumn } from '@shared/table/columns'
import { tableFromRows } from '@shared/table/from-rows'
import { conformRows } from '@main/engine/new-rows'
import { lbfgsMaximum } from '@main/engine/numeric/lbfgs'
import { createRandom } from '@main/engine/numeric/random'
import { readColumns, regression, run, tableOf, times } from '../engine/support'
import { faultsOf, outcomeOf } from './outcome'
import { ORDINARY } from './pairs'
import { changed } from './tables'

const distribution = (family) => ({ kind: 'distribution', column: 'y', family })
const cars = readColumns('test/reference/data/mtcars.csv')

// SciPy's gamma.fit(y, floc=0).
test.each([distribution('gamma'), regression('y ~ 1', { family: 'gamma' })])(
  'a gamma whose values barely vary: $kind',
  (model) => {
    const { named, codes } = run({ y: cars.mpg.map((value) => 50_000 + value) }, { model })
    expect(codes).not.toContain('not-converged')
    expect(named.shape.estimate / 71105701.44385344).toBeCloseTo(1, 5)
    // A large shape is as uncertain as a normal's variance.
    expect(named.shape.se / named.shape.estimate).toBeCloseTo(Math.sqrt(2 / 32), 3)
  }
)

test.each([distribution('student'), regression('y ~ x', { family: 'student' })])(
  'ties leave a Student $kind no maximum',
  (model) => {
    const y = ORDINARY.y.map((value, row) => (row % 4 === 0 ? value : 5))
    const said = (() => {
      try {
        return run({ ...ORDINARY, y }, { model }).warnings[0].message
      } catch (error) {
        return error.message
      }
    })()
    expect(said).toMatch(/tied/)
  }
)

test.each(['poisson', 'negbinomial'])('a group of zero counts is separation under the %s family', (family) => {
  const count = ORDINARY.count.map((value, row) => (row % 2 ? 0 : value))
  const { codes, named } = run({ ...ORDINARY, count }, { model: regression('count ~ x + arm', { family }) })
  expect([codes[0], named['arm[b]'].estimate]).toEqual(['separation', NaN])
})

test('a Student fit that ends as the normal is still checked for its shape', () => {
  const y = times(200, (row) => 10 * (row % 2) + Math.sin(row))
  expect(run({ y }, { model: distribution('student') }).codes).toEqual(['degenerate', 'poor-fit'])
})

test('a Student regression is checked for the shape of its errors, at any nu', () => {
  const x = times(400, Math.cos)
  const codesWith = (error) =>
    run({ x, y: x.map((value, row) => value + error(row)) }, { model: regression('y ~ x', { family: 'student' }) })
      .codes
  const random = createRandom('errors')
  expect(codesWith((row) => 10 * (row % 2) + random.normal())).toEqual(['degenerate', 'poor-fit'])
  expect(codesWith(() => Math.exp(random.normal()))).toEqual(['poor-fit'])
  expect(codesWith(() => random.normal() / Math.sqrt(random.gamma(2) / 2))).toEqual([])
})

test('cross-validation refuses a response whose squared errors would all vanish', () => {
  const data = { ...ORDINARY, y: ORDINARY.y.map((value) => value * 1e-300) }
  expect(() => run(data, { model: { kind: 'tree', formula: 'y ~ x' }, method: { kind: 'cv' } })).toThrow(
    /"y" has values too small/
  )
})

test('bagging does not leave predictions that overflow out of its score', () => {
  const data = changed('y', (value, row) => (row === 0 ? 1e-300 : value))
  expect(() => run(data, { model: distribution('lognormal'), method: { kind: 'bagging' } })).toThrow(/too large/)
})

test('trials that all fail have no ROC curve', () => {
  const model = regression('count ~ x', { family: 'binomial', trials: 'trials' })
  const outcome = outcomeOf({ model, method: { kind: 'map' } }, tableOf(changed('count', () => 0)))
  expect([outcome.refusal, faultsOf(outcome)]).toEqual([undefined, []])
})

test('a slope that varies by group is refused far from 0', () => {
  const data = changed('x', (value) => value + 1e9)
  expect(() => run(data, { model: regression('y ~ x + (1 + x | site)') })).toThrow(/x lies over 20,000 SDs from 0/)
})

test.each([
  [regression('y ~ x', { family: 'student' }), 'mle'],
  [regression('count ~ x + (1 | site)', { family: 'poisson' }), 'mle'],
  [regression('y ~ x + z + (1 | site)'), 'imputation'],
  [regression('count ~ x + z', { family: 'poisson' }), 'imputation']
])('a prediction keeps its intervals when a predictor lies far from 0: %j by %s', (model, kind) => {
  const [near, far] = [0, 1e9].map((shift) => {
    const method = kind === 'mle' ? { kind } : { kind, copies: 4 }
    return run(
      changed('x', (value) => value + shift),
      { model, method, predict: [{ x: 5 + shift, z: 7 }] }
    ).predictions[0]
  })
  for (const key of ['se', 'upper', 'predictiveUpper']) expect(far[key] / near[key]).toBeCloseTo(1, 1)
})

// With so little spread a gamma is a normal, whose profile interval for a mean has a closed form.
test('a profile interval is found when rounding error outweighs the usual tolerance', () => {
  const { y } = ORDINARY
  const mean = y.reduce((total, value) => total + value) / y.length
  const variance = y.reduce((total, value) => total + (value - mean) ** 2, 0) / y.length
  const reach = Math.sqrt(variance * Math.expm1(1.959964 ** 2 / y.length))
  const analysis = { model: regression('y ~ 1', { family: 'gamma' }), method: { kind: 'mle', interval: 'profile' } }
  const [{ lower, upper }] = run(
    changed('y', (value) => value + 1e9),
    analysis
  ).parameters
  expect(Math.exp(lower) - 1e9).toBeCloseTo(mean - reach, 3)
  expect(Math.exp(upper) - 1e9).toBeCloseTo(mean + reach, 3)
})

test('a prior that dwarfs the likelihood does not break the search for the mode', () => {
  const method = { kind: 'map', priors: { sigma: 'exponential(1e300)' } }
  expect(faultsOf(outcomeOf({ model: regression('y ~ x'), method }, tableOf(ORDINARY)))).toEqual([])
})

test('a search ends once its steps round to nothing', () => {
  let calls = 0
  // A peak at 1e8 whose gradient, as rounding error can, promises more to the right.
  const objective = ([x], gradient) => {
    calls++
    gradient[0] = 1
    return 1e6 - 1e3 * Math.abs(x - 1e8)
  }
  expect(lbfgsMaximum(objective, Float64Array.of(1e8), Float64Array.of(1)).converged).toBe(false)
  expect(calls).toBeLessThan(100)
})

test.each(['mle', 'map', 'bayes'])('counts that vary too much are named under %s', (kind) => {
  const model = regression('count ~ x', { family: 'poisson' })
  expect(run(ORDINARY, { model, method: { kind } }).codes).toContain('overdispersion')
})

test('one huge cell among many is named', () => {
  const x = times(50_000, (row) => (row === 1 ? 1e300 : Math.sin(row)))
  const data = { x, y: x.map((_, row) => Math.cos(row)) }
  expect(() => run(data, { model: regression('y ~ x'), method: { kind: 'bayes' } })).toThrow(/"x" has values too large/)
})

// R's lm(I(mpg - hp/20) ~ wt).
test('an offset is no part of what R² explains', () => {
  expect(run(cars, { model: regression('mpg ~ wt + offset(hp / 20)') }).measures.rSquared).toBeCloseTo(0.6994987, 6)
})

test('a day that does not exist is not predicted as one in the next month', () => {
  const fitted = [numericColumn('day', [19_700, 19_800], 'date')]
  const conformed = (day) => conformRows(tableFromRows([{ day }]), fitted).columns[0].values[0]
  expect(conformed('2024-02-29')).toBe(19_782)
  expect(() => conformed('2023-02-30')).toThrow(/must be a date/)
})
