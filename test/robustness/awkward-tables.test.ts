// `npm test` gives each kind of model, by each method, a few awkward tables. `npm run fuzz` gives every variant them all.
import { describe, expect, test } from 'vitest'
import { createRandom, shuffle } from '@main/engine/numeric/random'
import { faultsOf, FUZZ_RUNS, outcomeOf } from './outcome'
import { columnsOf, labelOf, PAIRS } from './pairs'
import { awkwardTables, problemOf } from './tables'
import { originFaults, rescaled, unitFaults } from './units'

const [SHARE, SHARES] = (process.env.FUZZ_SHARE ?? '0/1').split('/').map(Number)
const OWN_PAIRS = PAIRS.filter((_, at) => at % SHARES === SHARE)
const KINDS = [...new Set(OWN_PAIRS.map(({ model }) => model.kind))]
/** Near 1e±300 and 1e±48, and exact. */
const FACTORS = [2 ** 990, 2 ** -990, 2 ** 160, 2 ** -160]

const someOf = (count, cases, key) => (FUZZ_RUNS ? cases : shuffle([...cases], createRandom(key)).slice(0, count))

/** A few families and settings for each method. */
const someForEachMethod = (count, pairs) =>
  [...new Set(pairs.map(({ method }) => method.kind))].flatMap((kind) =>
    someOf(
      count,
      pairs.filter(({ method }) => method.kind === kind),
      kind
    )
  )

/** Starts and known errors are stated in the data's units, and round groups are round in them. */
const hasUnits = ({ model }) => model.kind === 'custom' || model.se || model.covariance === 'spherical'
/** A short chain is too noisy to compare unless its sampler is the best one. */
const isSteady = ({ method }) => (method.sampler ?? 'auto') === 'auto'

/** The answer itself depends on where 0 is, or the default priors do. */
const hasOrigin = ({ model, method }, name) =>
  model.kind === 'custom' ||
  (model.se && ['map', 'bayes'].includes(method.kind)) ||
  (name === 'y' && !['gaussian', 'student', 'normal', undefined].includes(model.family))

const measured = (pair) => columnsOf(pair).filter((name) => name === 'x' || name === 'y')
const labelled = (pairs) => pairs.map((pair) => [labelOf(pair), pair])

describe.each(KINDS)('%s', (kind) => {
  const pairs = OWN_PAIRS.filter(({ model }) => model.kind === kind)
  const compared = pairs.filter((pair) => isSteady(pair) && measured(pair).length > 0)

  test.each(labelled(someForEachMethod(3, pairs)))(
    'an awkward table gives a sound result or a named cause: %s',
    (label, pair) => {
      const faults = someOf(2, awkwardTables(columnsOf(pair)), label).flatMap(([name, columns]) =>
        faultsOf(outcomeOf(...problemOf(pair, columns))).map((fault) => `${name}: ${fault}`)
      )
      expect(faults).toEqual([])
    }
  )

  test.each(
    labelled(
      someForEachMethod(
        1,
        compared.filter((pair) => !hasUnits(pair))
      )
    )
  )('other units give the same estimates in those units, or a refusal: %s', (label, pair) => {
    const ordinary = rescaled(pair, 'x', 1).value
    const changes = ordinary ? measured(pair).flatMap((name) => FACTORS.map((factor) => [name, factor])) : []
    const faults = someOf(2, changes, label).flatMap(([name, factor]) =>
      unitFaults(pair, ordinary, rescaled(pair, name, factor), factor).map((fault) => `${name} × ${factor}: ${fault}`)
    )
    expect(faults).toEqual([])
  })

  test.each(
    labelled(
      someForEachMethod(
        1,
        compared.filter(({ predicts }) => predicts)
      )
    )
  )('another origin gives the same prediction, or a refusal: %s', (_, pair) => {
    const ordinary = rescaled(pair, 'x', 1).value
    const names = ordinary ? measured(pair).filter((name) => !hasOrigin(pair, name)) : []
    const faults = names.flatMap((name) => originFaults(pair, ordinary, name, 1e9).map((fault) => `${name}: ${fault}`))
    expect(faults).toEqual([])
  })
})
