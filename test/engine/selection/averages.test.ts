// Expected values are R's: lm for each member or subset, then the weights by their definitions.
import fc from 'fast-check'
import { determinant, Matrix } from 'ml-matrix'
import { expect, test } from 'vitest'
import { dot } from '@main/engine/numeric/matrix'
import { createRandom } from '@main/engine/numeric/random'
import { likeliestBlend, shortestBlend } from '@main/engine/numeric/simplex'
import { fit, reference, regression, tableOf, times } from './support'

const cars = await reference('mtcars-folds')
const average = (weights, ...members) => ({
  kind: 'average',
  weights,
  members: members.map((member, at) => ({ name: `m${at}`, ...(member.model ? member : { model: member }) }))
})

const columns = fc
  .integer({ min: 2, max: 5 })
  .chain((count) =>
    fc.array(fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 12, maxLength: 12 }), {
      minLength: count,
      maxLength: count
    })
  )
  .map((all) => all.map((values) => Float64Array.from(values, (value) => value / 10)))
const mix = (all, weights) =>
  all[0].map((_, row) =>
    dot(
      weights,
      all.map((column) => column[row])
    )
  )

test('stacking weights lie on the simplex, and no member could improve on them', () => {
  fc.assert(
    fc.property(columns, (all) => {
      const densities = all.map((logs) => logs.map(Math.exp))
      const [shortest, likeliest] = [shortestBlend(all), likeliestBlend(all)]
      for (const weights of [shortest, likeliest]) {
        expect(Math.min(...weights)).toBeGreaterThanOrEqual(0)
        expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 10)
      }
      const [errors, mixture] = [mix(all, shortest), mix(densities, likeliest)]
      for (const column of all) expect(dot(column, errors)).toBeGreaterThan(dot(errors, errors) - 1e-8)
      for (const density of densities)
        expect(
          dot(
            density,
            mixture.map((value) => 1 / value)
          )
        ).toBeLessThan(12 + 1e-4)
    }),
    { seed: 1 }
  )
})

const predict = [{ wt: 2, hp: 300 }]

test("an average's intervals include the disagreement between its members", () => {
  const [found] = fit(cars, {
    model: average('equal', regression('mpg ~ wt + hp'), regression('mpg ~ wt')),
    predict
  }).predictions
  expect(found).toMatchObject({ estimate: expect.closeTo(23.2679537794, 8), se: expect.closeTo(3.67640578764, 8) })
  expect(found.lower).toBeLessThan(19.9397)
  expect(found.upper).toBeGreaterThan(26.5962)
})

test('members that agree give their own intervals', () => {
  const [found] = fit(cars, {
    model: average('aic', regression('mpg ~ wt + hp'), regression('mpg ~ hp + wt')),
    predict
  }).predictions
  const ends = [15.7860394497, 24.0934096242, 13.2027506766, 26.6766983974]
  expect([found.lower, found.upper, found.predictiveLower, found.predictiveUpper]).toEqual(
    ends.map((end) => expect.closeTo(end, 7))
  )
})

test('members with no intervals of their own still give one for a new case', () => {
  const model = average('equal', { kind: 'tree', formula: 'mpg ~ wt' }, { kind: 'neighbours', formula: 'mpg ~ hp' })
  const [found] = fit(cars, { model, predict }).predictions
  expect(found.se).toBeNaN()
  expect(found.predictiveUpper - found.predictiveLower).toBeGreaterThan(12)
})

test('a lesser member does not lend the average an interval for the mean', () => {
  const learners = [
    { kind: 'tree', formula: 'mpg ~ wt' },
    { kind: 'neighbours', formula: 'mpg ~ hp' }
  ]
  const [half, third] = [1, 2].map(
    (count) =>
      fit(cars, { model: average('equal', regression('mpg ~ wt'), ...learners.slice(0, count)), predict })
        .predictions[0]
  )
  expect([half.se > 0, third.se, third.lower, third.predictiveLower > 0]).toEqual([true, NaN, NaN, true])
})

test('probabilities are averaged for the same event, however each member states it', async () => {
  const [pima, rows] = [await reference('pima.tr'), [{ glu: 180 }]]
  const members = [
    regression('type ~ glu', { family: 'binomial', event: 'No' }),
    regression('type ~ glu', { family: 'binomial' }),
    { kind: 'tree', formula: 'type ~ glu', depth: 1 }
  ]
  const alone = members.map((model) => fit(pima, { model, predict: rows }).predictions[0])
  const [found] = fit(pima, { model: average('equal', ...members), predict: rows }).predictions
  expect(found.estimate).toBeCloseTo((2 * alone[0].estimate + alone[2].shares[0].share) / 3, 7)
  expect([found.lower > 0, found.upper < 1]).toEqual([true, true])
})

test('an average of classifiers is a classifier, and its members may tune themselves', async () => {
  const tuned = {
    model: { kind: 'tree', formula: 'Species ~ Petal.Width' },
    method: { kind: 'cv', folds: 3, grid: { depth: [1, 2] } }
  }
  const model = { ...average('stacking', tuned, { kind: 'neighbours', formula: 'Species ~ Sepal.Width' }), folds: 3 }
  const { estimates, named } = fit(await reference('iris'), {
    model,
    predict: [{ 'Petal.Width': 2.3, 'Sepal.Width': 3 }]
  })
  expect(estimates).toEqual(['virginica'])
  expect(named['weight[m0]'].estimate).toBeGreaterThan(0.8)
})

test('members are weighed on the rows that all of them have', async () => {
  const air = await reference('airquality')
  const model = average('aic', regression('Ozone ~ Wind'), regression('Ozone ~ Wind + Solar.R'))
  const aics = model.members.map((member) => fit(air, { model: member.model, filter: 'Solar.R > 0' }).measures.aic)
  const { rows, named } = fit(air, { model })
  expect(rows).toEqual({ used: 111, dropped: 42 })
  expect(Math.log(named['weight[m0]'].estimate / named['weight[m1]'].estimate)).toBeCloseTo((aics[1] - aics[0]) / 2, 8)
})

test.each([
  [average('equal', regression('mpg ~ wt'), regression('log(mpg) ~ wt')), /describes log\(mpg\), not mpg/],
  [
    average('aic', regression('carb ~ wt'), regression('carb ~ wt', { family: 'poisson' })),
    /a probability, not a density/
  ],
  [average('bic', regression('mpg ~ wt'), { kind: 'tree', formula: 'mpg ~ wt' }), /"m1" has no BIC/],
  [average('equal', regression('mpg ~ wt'), regression('mpg ~ weight')), /In the member "m1".*no column "weight"/]
])('an average on unlike footing is refused (%#)', (model, message) => {
  expect(() => fit(cars, { model })).toThrow(message)
})

test("subsets give the posterior means and SDs of Zellner's prior", () => {
  const { named } = fit(cars, { model: { kind: 'subsets', formula: 'mpg ~ wt + hp + qsec + drat', prior: 'g' } })
  const expected = {
    wt: [-4.14212843393, 0.920908664648],
    hp: [-0.015600757742, 0.0167144408914],
    qsec: [0.446904935179, 0.487399399815],
    drat: [0.451660222133, 0.996384194712]
  }
  for (const [name, values] of Object.entries(expected))
    expect([named[name].estimate, named[name].se]).toEqual(values.map((value) => expect.closeTo(value, 9)))
})

test("subsets move a category's levels together, and admit an interaction only with its main effects", () => {
  const {
    named,
    estimates,
    fit: found
  } = fit(cars, { model: { kind: 'subsets', formula: 'mpg ~ wt * factor(cyl)' }, predict: [{ wt: 3, cyl: 6 }] })
  const inclusion = ['wt', 'factor(cyl)', 'wt:factor(cyl)'].map((term) => named[`inclusion[${term}]`].estimate)
  expect(inclusion).toEqual([0.99865228357, 0.972926903226, 0.281811275139].map((value) => expect.closeTo(value, 9)))
  expect([found.state.count, estimates[0]]).toEqual([5, expect.closeTo(20.1345018409, 8)])
})

test('subsets take 20 terms, name a redundant one, and refuse 26', () => {
  const random = createRandom('subsets')
  const wide = Object.fromEntries(times(26, (at) => [`x${at}`, times(300, random.normal)]))
  const table = tableOf({
    ...wide,
    copy: wide.x0,
    y: wide.x0.map((value, row) => value - wide.x19[row] + random.normal())
  })
  const subsets = (terms) => fit(table, { model: { kind: 'subsets', formula: `y ~ ${terms.join(' + ')}` } })
  const { named, codes, fit: found } = subsets([...Object.keys(wide).slice(0, 20), 'copy'])
  expect([found.state.count, codes, named.copy.estimate]).toEqual([2 ** 20, ['collinear'], NaN])
  expect([named['inclusion[x0]'].estimate, named['inclusion[x19]'].estimate]).toEqual([
    expect.closeTo(1, 9),
    expect.closeTo(1, 9)
  ])
  expect(() => subsets(Object.keys(wide))).toThrow(/26 terms.*limit.*25/)
})

test('passing over negligible subsets changes nothing, against fitting every one', () => {
  const [random, size, rows] = [createRandom('bounded'), 10, 400]
  const x = times(size, () => times(rows, random.normal))
  const y = times(rows, (row) => 2 * x[0][row] + x[3][row] + 0.4 * x[1][row] + 0.12 * x[8][row] + random.normal())
  const table = tableOf({ y, ...Object.fromEntries(x.map((values, at) => [`x${at}`, values])) })
  const { named, fit: found } = fit(table, { model: { kind: 'subsets', formula: 'y ~ .' } })
  const centred = new Matrix([...x, y]).center('row')
  const products = centred.mmul(centred.transpose())
  const volume = (kept) => (kept.length > 0 ? determinant(products.selection(kept, kept)) : 1)
  const models = times(2 ** size, (bits) => {
    const kept = times(size, (at) => at).filter((at) => (bits >> at) & 1)
    return { kept, bic: rows * Math.log(volume([...kept, size]) / volume(kept)) + kept.length * Math.log(rows) }
  }).sort((a, b) => a.bic - b.bic)
  const weightOf = (some) => some.reduce((total, { bic }) => total + Math.exp((models[0].bic - bic) / 2), 0)
  for (const at of x.keys()) {
    const inclusion = weightOf(models.filter(({ kept }) => kept.includes(at))) / weightOf(models)
    expect(named[`inclusion[x${at}]`].estimate).toBeCloseTo(inclusion, 10)
  }
  expect(found.state.best.map(({ terms }) => terms.map((term) => term - 1))).toEqual(
    models.slice(0, 30).map(({ kept }) => kept)
  )
})
