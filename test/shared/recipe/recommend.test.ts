import { expect, test } from 'vitest'
import { methodSchema } from '@shared/recipe/methods'
import { recommendMethod } from '@shared/recipe/recommend'

const usual = {
  model: 'regression',
  applicable: ['mle', 'bayes', 'bootstrap', 'penalized', 'map', 'cv', 'bagging'],
  rows: { used: 500, dropped: 0 },
  coefficients: 3
}

test.each([
  [{}, 'mle', /nothing unusual/],
  [{ coefficients: 800 }, 'penalized', /cannot estimate 800 coefficients from 500 rows/],
  [{ coefficients: 80 }, 'penalized', /overfitting/],
  [{ separation: true }, 'bayes', /separate the outcomes/],
  [{ groups: 5 }, 'bayes', /only 5 groups/],
  [{ groups: 50 }, 'mle', /nothing unusual/],
  [{ events: 12 }, 'bayes', /12 cases of the rarer outcome/],
  [{ events: 12, related: true }, 'mle', /rows are related/],
  [{ separation: true, related: true }, 'penalized', /related rows together/],
  [{ priorKnowledge: true }, 'bayes', /already/],
  [{ priorKnowledge: true, applicable: ['mle'] }, 'mle', /nothing unusual/],
  [{ rows: { used: 500, dropped: 200 } }, 'mle', /Gaps cost 200 rows of 700/],
  [{ model: 'statistic' }, 'bootstrap', /without assuming/],
  [{ model: 'mixture' }, 'mle', /EM/],
  [{ model: 'tree' }, 'cv', /depth/],
  [{ model: 'tree', forPrediction: true }, 'bagging', /many deep ones/],
  [{ model: 'neighbours' }, 'cv', /how many/]
])('%j calls for %s', (changes, kind, reason) => {
  const recommendation = recommendMethod({ ...usual, ...changes })
  expect(methodSchema.parse(recommendation.method).kind).toBe(kind)
  expect(recommendation.reason).toMatch(reason)
})
