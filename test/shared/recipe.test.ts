import { expect, test } from 'vitest'
import { parseOrRefuse } from '@shared/recipe/parse'
import { applyPatch } from '@shared/recipe/patch'
import { recipeSchema } from '@shared/recipe/recipe'

const model = '"model": { "kind": "regression", "formula": "y ~ x" }'

test.each([
  [`{ ${model} }`, /"data" is missing/],
  [`{ "data": "a.csv", ${model}, "level": 95 }`, /"level" is not valid as 95/],
  [`{ "data": "a.csv", ${model}, "method": { "kind": "bays" } }`, /Unknown kind "bays"/],
  [`{ "data": "a.csv", ${model}, "method": { "kind": "mle", "chains": 2 } }`, /Unknown field "chains"/],
  [
    `{ "data": "a.csv", ${model}, "method": { "kind": "map", "priors": { "__proto__": 1 } } }`,
    /__proto__.* is not valid as 1/
  ],
  [`{ "data": "a.csv", ${model}, "__proto__": {} }`, /Unknown field "__proto__"/]
])('%s is refused with its cause', (text, cause) =>
  expect(() => parseOrRefuse(recipeSchema, JSON.parse(text))).toThrow(cause)
)

test('a prior, a start and a row to predict keep any name', () => {
  const named = (value) =>
    Object.fromEntries(['__proto__', '__proto__ ', 'constructor'].map((name, at) => [name, value(at)]))
  const [priors, numbers] = [named((at) => `fixed(${at})`), named(Number)]
  const written = {
    ...JSON.parse(`{ "data": "a.csv", ${model} }`),
    method: { kind: 'bayes', priors, start: numbers },
    predict: [numbers]
  }
  const { method, predict } = parseOrRefuse(recipeSchema, written)
  expect([method.priors, method.start, predict[0]].map(Object.entries)).toEqual(
    [priors, numbers, numbers].map(Object.entries)
  )
})

test('a patch merges, removes with null, and replaces what changes kind', () => {
  const analysis = {
    filter: 'x > 1',
    model: { kind: 'regression', formula: 'y ~ x' },
    method: { kind: 'mle', reml: true }
  }
  expect(applyPatch(analysis, { filter: null, model: { family: 'poisson' }, method: { kind: 'bayes' } })).toEqual({
    model: { kind: 'regression', formula: 'y ~ x', family: 'poisson' },
    method: { kind: 'bayes' }
  })
})
