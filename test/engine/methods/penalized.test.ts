import { describe, expect, it } from 'vitest'
import { createRandom } from '@main/engine/numeric/random'
import { logistic, normalCdf } from '@main/engine/numeric/special'
import { mean, moments, sum } from '@main/engine/numeric/statistics'
import { applyPatch } from '@shared/recipe/patch'
import { run, times } from '../support'

/** For each family and link: how to draw a response, and minus a row's loss, written out apart from the engine's. */
const bernoulli = (inverse) => ({
  draw: (eta, random) => +(random.uniform() < inverse(eta)),
  height: (y, eta) => Math.log(y ? inverse(eta) : 1 - inverse(eta))
})
const FAMILIES = {
  'gaussian identity': { draw: (eta, random) => 50 + eta + random.normal(), height: (y, eta) => -((y - eta) ** 2) / 2 },
  'binomial logit': bernoulli(logistic),
  'binomial probit': bernoulli(normalCdf),
  'binomial cloglog': bernoulli((eta) => -Math.expm1(-Math.exp(eta))),
  'poisson log': { draw: (eta, random) => random.poisson(Math.exp(eta)), height: (y, eta) => y * eta - Math.exp(eta) },
  'poisson identity': {
    draw: (eta, random) => random.poisson(30 + 3 * eta),
    height: (y, eta) => y * Math.log(eta) - eta
  },
  'gamma log': {
    draw: (eta, random) => random.gamma(3) * Math.exp(eta),
    height: (y, eta) => -y * Math.exp(-eta) - eta
  },
  'gamma inverse': {
    draw: (eta, random) => random.gamma(8) / (60 + 8 * eta),
    height: (y, eta) => Math.log(eta) - y * eta
  },
  'negbinomial log': {
    draw: (eta, random) => random.poisson(random.gamma(2) * Math.exp(eta)),
    height: (y, eta, size) => y * eta - (y + size) * Math.log1p(Math.exp(eta) / size)
  }
}

/** Correlated predictors in various units, of which the first three matter. */
function dataOf(family, rows, count) {
  const random = createRandom(family, rows, count)
  const shared = times(rows, random.normal)
  const z = times(count, () => shared.map((common) => 0.7 * common + 0.7 * random.normal()))
  const y = times(rows, (row) => FAMILIES[family].draw(z[0][row] - z[1][row] + 0.5 * z[2][row], random))
  const predictors = z.map((values, index) => [`x${index}`, values.map((value) => index + value * 2 ** (index % 5))])
  return { y, ...Object.fromEntries(predictors) }
}

const modelFor = (name, fields) => ({
  kind: 'regression',
  formula: 'y ~ .',
  family: name.split(' ')[0],
  link: name.split(' ')[1],
  ...fields
})
const penalized = (settings) => ({ kind: 'penalized', ...settings })

/** The largest violation of the conditions for a minimum (Karush, Kuhn and Tucker), per SD of a column. */
function violation(family, { y, ...predictors }, { named }, { lambda, mix, standardize = true }) {
  const intercept = named['(Intercept)']?.estimate
  const columns = Object.entries(predictors).map(([name, values]) => ({ values, estimate: named[name].estimate }))
  const scores = y.map((value, row) => {
    const eta = (intercept ?? 0) + sum(columns.map(({ values, estimate }) => values[row] * estimate))
    const [ahead, behind] = [1e-5, -1e-5].map((step) =>
      FAMILIES[family].height(value, eta + step, named.size?.estimate)
    )
    return (ahead - behind) / 2e-5
  })
  const gaps = columns.map(({ values, estimate }) => {
    const sd = Math.sqrt(moments(values).variance)
    const scale = standardize ? sd : 1
    const pull = mean(values.map((value, row) => value * scores[row])) - 2 * lambda * (1 - mix) * scale ** 2 * estimate
    const lasso = lambda * mix * scale
    return (
      (estimate === 0 ? Math.abs(pull) - lasso : Math.abs(pull - lasso * Math.sign(estimate))) /
      (sd + Math.abs(mean(values)))
    )
  })
  return Math.max(intercept === undefined ? 0 : Math.abs(mean(scores)), ...gaps)
}

describe('a penalised fit', () => {
  const shapes = [
    ['tall', 151, 12],
    ['wide', 41, 820]
  ]
  const cases = Object.keys(FAMILIES).flatMap((family) => shapes.map((shape) => [family, ...shape]))

  it.each(cases)('is the minimum for %s on %s data, under each penalty', (family, shape, rows, count) => {
    const columns = dataOf(family, rows, count)
    for (const mix of [1, 0.4, 0]) {
      const settings = {
        lambda: family === 'gamma inverse' ? 0.005 : 0.04,
        mix,
        standardize: shape === 'wide' || mix !== 0.4
      }
      const fit = run(columns, { model: modelFor(family), method: penalized({ penalty: 'elastic-net', ...settings }) })
      expect(fit.codes).toEqual([])
      expect(violation(family, columns, fit, settings)).toBeLessThan(2e-6)
      expect(fit.parameters.some(({ estimate }) => estimate === 0) || shape === 'tall' || mix === 0).toBe(true)
    }
  })

  it.each([
    ['gaussian identity', 60, 8],
    ['gaussian identity', 20, 30],
    ['poisson log', 60, 8]
  ])('is the minimum for %s without an intercept (%i by %i)', (family, rows, count) => {
    const columns = dataOf(family, rows, count)
    const fit = run(
      columns,
      { model: modelFor(family, { formula: 'y ~ 0 + .' }), method: penalized({ lambda: 0.1 }) },
      true
    )
    expect(violation(family, columns, fit, { lambda: 0.1, mix: 1 })).toBeLessThan(2e-6)
  })

  it.each([
    [40, 1200],
    [900, 850]
  ])('is the minimum for an elastic net that keeps too many columns to factor (%i by %i)', (rows, count) => {
    const [columns, settings] = [dataOf('gaussian identity', rows, count), { lambda: 0.2, mix: 0.001 }]
    const fit = run(columns, {
      model: modelFor('gaussian identity'),
      method: penalized({ penalty: 'elastic-net', ...settings })
    })
    expect(violation('gaussian identity', columns, fit, settings)).toBeLessThan(2e-6)
    expect(fit.measures.selected).toBeGreaterThan(800)
  })

  it.each([
    ['gaussian identity', 1600, 1],
    ['gaussian identity', 1600, 0],
    ['binomial logit', 1200, 1],
    ['poisson log', 1200, 0.5],
    ['poisson log', 120, 1]
  ])('is the minimum for %s with %i levels, nested in regions, at a mix of %f', (family, levels, mix) => {
    const random = createRandom(family, levels)
    const [rows, regions, effects] = [3 * levels, levels / 4, times(levels, random.normal)]
    const x = times(rows, () => 5 + random.normal())
    const y = x.map((value, row) => FAMILIES[family].draw(value - 5 + effects[row % levels], random))
    const labels = (count) => times(rows, (row) => `${row % count}`)
    const indicators = (name, count) =>
      times(count, (level) => [`${name}[${level}]`, times(rows, (row) => +(row % count === level))]).slice(1)
    const settings = { lambda: 1e-4, mix }
    const fit = run(
      { y, x, region: labels(regions), id: labels(levels) },
      { model: modelFor(family), method: penalized({ penalty: 'elastic-net', ...settings }) }
    )
    const written = Object.fromEntries([...indicators('region', regions), ...indicators('id', levels)])
    expect(fit.codes).toEqual([])
    expect(fit.measures.selected).toBeGreaterThan(0.7 * levels)
    expect(violation(family, { y, x, ...written }, fit, settings)).toBeLessThan(2e-6)
  })

  it('takes the dispersion of a wide design from held-out rows', () => {
    const [gaussian, gamma] = ['gaussian identity', 'gamma log'].map(
      (family) =>
        run(dataOf(family, 60, 300), { model: modelFor(family), method: penalized({ penalty: 'ridge' }) }).named
    )
    // The truths are 1 and 3, and errors of prediction add to the spread.
    expect(gaussian.sigma.estimate).toBeGreaterThan(1)
    expect(gamma.shape.estimate).toBeLessThan(3)
  })

  it('is the minimum when it all but interpolates, with repeated columns', () => {
    const columns = dataOf('gaussian identity', 25, 80)
    Object.assign(columns, { twin: columns.x0, total: columns.x1.map((value, row) => value + columns.x2[row]) })
    const fit = run(columns, { model: modelFor('gaussian identity'), method: penalized({ lambda: 1e-5 }) })
    expect(violation('gaussian identity', columns, fit, { lambda: 1e-5, mix: 1 })).toBeLessThan(1e-7)
    expect(fit.measures.selected).toBeLessThan(25)
  })

  it.each(['gaussian identity', 'poisson log'])(
    'treats frequencies as repeated rows for %s, with an offset and a constant',
    (family) => {
      const columns = { ...dataOf(family, 40, 4), same: times(40, () => 3), fold: times(40, (row) => row % 4) }
      const f = times(40, (row) => 1 + (row % 3))
      const repeated = Object.entries(columns).map(([name, cells]) => [
        name,
        cells.flatMap((cell, row) => times(f[row], () => cell))
      ])
      const [formula, method] = ['y ~ x0 + x1 + x2 + same + offset(x3 / 50)', penalized({ folds: 'fold' })]
      const weighted = run(
        { ...columns, f },
        { model: modelFor(family, { formula, weights: 'f', weightKind: 'frequency' }), method }
      )
      const plain = run(Object.fromEntries(repeated), { model: modelFor(family, { formula }), method })
      expect(weighted.named.same.estimate).toBe(0)
      expect(weighted.measures.cvError).toBeCloseTo(plain.measures.cvError, 4)
      weighted.parameters.forEach(({ estimate }, index) =>
        expect(estimate).toBeCloseTo(plain.parameters[index].estimate, 5)
      )
    }
  )

  it.each(['poisson log', 'negbinomial log', 'gamma log'])('converges for %s on counts in the millions', (family) => {
    const [columns, random] = [dataOf('gaussian identity', 100, 5), createRandom('millions')]
    const y = columns.x0.map((value) => random.poisson(5e6 * Math.exp(value / 1000)))
    const fit = run({ ...columns, y }, { model: modelFor(family), method: penalized({ penalty: 'ridge', folds: 3 }) })
    expect(fit.codes).toEqual([])
    expect(fit.named.x0.estimate).toBeCloseTo(0.001, 3.5)
  })

  it('stays finite under separation, and warns of it only without a penalty', () => {
    const columns = { x: times(30, (row) => row), y: times(30, (row) => +(row > 14)) }
    const fit = (lambda) => run(columns, { model: modelFor('binomial logit'), method: penalized({ lambda }) }, true)
    expect(violation('binomial logit', columns, fit(1e-3), { lambda: 1e-3, mix: 1 })).toBeLessThan(1e-7)
    expect([fit(1e-3).codes, fit(0).codes]).toEqual([[], ['separation']])
  })

  it.each([
    ['gaussian identity', 'lasso', true],
    ['gaussian identity', 'ridge', false],
    ['binomial logit', 'lasso', false],
    ['gamma log', 'ridge', true],
    ['negbinomial log', 'lasso', true]
  ])('for %s offers the prior whose mode is the %s', (family, penalty, standardize) => {
    const columns = dataOf(family, 80, 6)
    const analysis = { model: modelFor(family), method: penalized({ penalty, lambda: 0.05, standardize }) }
    const { presentation, parameters } = run(columns, analysis, true)
    const blocks = presentation.blocks.flatMap((block) => block.blocks ?? [])
    const mode = run(columns, applyPatch(analysis, blocks.find(({ id }) => id === 'penalty-prior').actions[0].patch))
    parameters.forEach(({ estimate, p }, index) => {
      expect(mode.parameters[index].estimate).toBeCloseTo(estimate, 4)
      expect(p).toBeUndefined()
    })
  })

  it.each([
    [{ model: modelFor('student identity') }, /not convex/],
    [{ model: modelFor('gaussian log') }, /not convex/],
    [{ model: modelFor('gaussian identity', { formula: 'y ~ 1' }) }, /no predictors/],
    [{ method: penalized({ mix: 0.5 }) }, /elastic net/],
    [{ method: penalized({ lambda: 1, lambdas: [1] }) }, /"lambdas" applies only/]
  ])('refuses %j', (analysis, message) => {
    const whole = { model: modelFor('gaussian identity'), method: penalized(), ...analysis }
    expect(() => run(dataOf('gaussian identity', 30, 3), whole)).toThrow(message)
  })
})

describe('choosing the penalty', () => {
  it.each([
    ['tall', 'lasso', 90, 6, false],
    ['wide', 'lasso', 30, 510, false],
    ['wide', 'ridge', 30, 300, false],
    ['tall, forward', 'elastic-net', 90, 6, true],
    ['wide, forward', 'lasso', 30, 60, true]
  ])('on %s data, the %s has the error of separate fits to each training set', (_, penalty, rows, count, forward) => {
    const columns = dataOf('gaussian identity', rows, count)
    const fold = times(rows, (row) => (forward ? Math.floor((3 * row) / rows) : row % 3))
    const model = modelFor('gaussian identity')
    const lambdas = [0.1, 0.5, 0.02]
    const { fit, measures } = run(
      { ...columns, fold, time: times(rows, (row) => row) },
      {
        model: { ...model, formula: 'y ~ . - time' },
        method: penalized({ penalty, folds: 'fold', lambdas }),
        order: forward ? 'time' : undefined
      }
    )
    const errorAt = (lambda) =>
      mean(
        [0, 1, 2].slice(+forward).flatMap((held) => {
          const trains = (_, row) => (forward ? fold[row] < held : fold[row] !== held)
          const training = Object.fromEntries(
            Object.entries(columns).map(([name, cells]) => [name, cells.filter(trains)])
          )
          const [intercept, ...slopes] = run(training, {
            model,
            method: penalized({ penalty, lambda })
          }).parameters.slice(0, -1)
          const predicted = (row) =>
            intercept.estimate + sum(slopes.map(({ name, estimate }) => estimate * columns[name][row]))
          return columns.y.flatMap((y, row) => (fold[row] === held ? (y - predicted(row)) ** 2 : []))
        })
      )
    const errors = [0.5, 0.1, 0.02].map(errorAt)
    expect(fit.details.validation.errors).toEqual(errors.map((error) => expect.closeTo(error, 4)))
    expect(measures.cvError).toBeCloseTo(Math.min(...errors), 4)
  })

  it.each(['lasso', 'ridge', 'elastic-net'])('finds the %s minimum inside its own grid, in any units', (penalty) => {
    const columns = dataOf('gaussian identity', 60, 25)
    for (const unit of [1e-6, 1, 1e6]) {
      const rescaled = { ...columns, y: columns.y.map((value) => value * unit) }
      const { fit, measures } = run(rescaled, { model: modelFor('gaussian identity'), method: penalized({ penalty }) })
      expect(fit.details.chosen).toBeGreaterThan(0)
      expect(fit.details.chosen).toBeLessThan(99)
      expect(measures.cvError / unit ** 2).toBeLessThan(0.95 * moments(columns.y).variance)
    }
  })

  it.each(['binomial logit', 'negbinomial log'])(
    'takes the simplest %s fit within one standard error when asked',
    (family) => {
      const { fit, measures, presentation } = run(
        dataOf(family, 200, 10),
        { model: modelFor(family), method: penalized({ choice: 'one-se' }) },
        true
      )
      const { errors, standardErrors, minimum } = fit.details.validation
      const bar = errors[minimum] + standardErrors[minimum]
      expect(measures.lambda).toBeGreaterThan(measures.lambdaMin)
      expect(measures.cvError).toBeLessThanOrEqual(bar)
      expect(errors[fit.details.chosen - 1]).toBeGreaterThan(bar)
      expect(presentation.blocks.map(({ id }) => id)).toEqual(
        expect.arrayContaining(['penalty-path', 'penalty-validation'])
      )
    }
  )
})
