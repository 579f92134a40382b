// The method that the wizard recommends must not warn that its own intervals are too narrow.
import { expect, test } from 'vitest'
import { recommendFor } from '@main/wizard/recommend'
import { analysisSchema } from '@shared/recipe/analysis'
import { regression, run, tableOf, times } from '../../engine/support'

const columnsOf = (rows) => ({
  x: times(rows, Math.sin),
  hits: times(rows, (row) => 5 + ((row * 17) % 40)),
  tries: times(rows, () => 50),
  site: times(rows, (row) => 'pqrst'[row % 5])
})
const mean = { kind: 'statistic', statistic: 'mean', columns: ['x'] }

test.each([
  [40, { model: mean }, 'bootstrap', []],
  [6, { model: mean }, 'mle', []],
  [40, { model: mean, cluster: 'site' }, 'mle', ['few-clusters']],
  [40, { model: regression('hits ~ x', { family: 'binomial', trials: 'tries' }) }, 'bootstrap', []],
  [40, { model: regression('hits ~ x', { family: 'poisson' }) }, 'bootstrap', []],
  [40, { model: regression('hits ~ x', { family: 'negbinomial' }) }, 'mle', []],
  [40, { model: { kind: 'distribution', column: 'hits', trials: 'tries' } }, 'bootstrap', []]
])('%i rows and %j call for %s', (rows, analysis, kind, codes) => {
  const columns = columnsOf(rows)
  const { method } = recommendFor({ analysis: analysisSchema.parse(analysis), table: tableOf(columns) }, {})
  expect([method.kind, run(columns, { ...analysis, method }).codes]).toEqual([kind, codes])
})
