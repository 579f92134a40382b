import { expect, test } from 'vitest'
import { createRandom } from '@main/engine/numeric/random'
import { regression, run, times } from '../support'

const everyBlock = (blocks) => blocks.flatMap((block) => (block.kind === 'section' ? everyBlock(block.blocks) : block))
const blockOf = ({ presentation }, id) => everyBlock(presentation.blocks).find((block) => block.id === id)

function columnsOf(rows) {
  const random = createRandom('diagnostics')
  const [x, z] = [times(rows, random.normal), times(rows, () => 50 + random.normal())]
  const y = x.map((value, row) => value + 0.3 * z[row] + random.normal())
  return { x, z, y, event: y.map((value) => Number(value > 15)), arm: times(rows, (row) => 'abc'[row % 3]) }
}

test.each([1, 2, 3])('one mistyped cell among many rows is named, in row %i', (row) => {
  const columns = columnsOf(20_000)
  columns.x[row] = 5000
  expect(blockOf(run(columns, { model: regression('y ~ x + z') }, true), 'verdict').advice).toContain(`row ${row + 1} `)
})

test('a term’s likelihood ratio is that of two separate fits', () => {
  const [columns, terms] = [columnsOf(500), ['x', 'z', 'arm']]
  const fit = (kept) => run(columns, { model: regression(`event ~ ${kept.join(' + ')}`, { family: 'binomial' }) }, true)
  const full = fit(terms)
  const table = blockOf(full, 'term-tests')
  const column = table.columns.findIndex(({ title }) => title === 'Likelihood ratio χ²')
  terms.forEach((term, at) => {
    const reduced = fit(terms.filter((other) => other !== term))
    expect(table.rows[at][column]).toBeCloseTo(2 * (full.measures.logLik - reduced.measures.logLik), 8)
  })
})
