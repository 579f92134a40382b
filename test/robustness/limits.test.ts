// Input past a limit is refused by name, before the work or the memory that it asks for is spent.
import { expect, test } from 'vitest'
import { createRandom } from '@main/engine/numeric/random'
import { codedColumn, numericColumn } from '@shared/table/columns'
import { sharedFloats, sharedIntegers } from '@shared/table/table'
import { regression, times } from '../engine/support'
import { outcomeOf } from './outcome'

const MEMORY_CAP = 600e6

/** `y`, then numbers `x0`… that share one array, and categories of the given sizes. */
function tableWith(rows, numbers, sizes = {}) {
  const random = createRandom('limits')
  const [y, x] = times(2, () => numericColumn('y', sharedFloats(rows).map(random.normal)))
  const categories = Object.entries(sizes).map(([name, levels]) =>
    codedColumn(
      name,
      sharedIntegers(rows).map(() => random.index(levels)),
      times(levels, String)
    )
  )
  return { rows, columns: [y, ...times(numbers, (index) => ({ ...x, name: `x${index}` })), ...categories] }
}

const small = tableWith(60, 3)
const wide = tableWith(60, 150)
const widest = tableWith(60, 16_000)
const long = tableWith(1_000_000, 100)
const levelled = tableWith(60_000, 1, { id: 50_000, a: 4000, b: 4000, c: 200, d: 200 })
const gapped = tableWith(60_000, 1, { a: 4000 })
gapped.columns[1] = numericColumn('x0', gapped.columns[1].values.with(0, NaN))

const joined = (count, make, separator = ' + ') => times(count, make).join(separator)
const formula = (right, method) => ({ model: regression(`y ~ ${right}`), method })
const columns = (count) => times(count, (index) => `x${index}`)
const tree = { kind: 'tree', formula: 'y ~ x0' }
const upTo = (count) => times(count, (index) => index + 1)

test.each([
  ['the length of a formula', small, formula('x'.repeat(100_001)), /100000 characters/],
  ['the length of a filter', small, { ...formula('x0'), filter: '1 + '.repeat(1e7) }, /100000 characters/],
  ['operators', small, formula(joined(2002, () => 'x0')), /2000 operators/],
  ['brackets', small, formula('('.repeat(40_000)), /100 deep/],
  ['signs', small, formula(`I(${'-'.repeat(40_000)}x0)`), /100 deep/],
  ['arguments', long, formula(`min(${joined(20_000, () => '-x0', ',')})`), /100 arguments/],
  ['terms, by a power', wide, formula('.^50'), /steps, which is the limit/],
  ['terms, by products', wide, formula(joined(40, (index) => `x${index}`, ' * ')), /20000 terms/],
  ['terms that cancel', wide, formula(joined(600, () => '.:. - .:.').slice(0, 3993)), /steps, which is the limit/],
  ['terms that repeat', widest, formula(joined(1900, () => '.')), /steps, which is the limit/],
  [
    'group terms',
    wide,
    formula(`(${columns(75).join('+')} || ${columns(150).slice(75).join('+')})`),
    /200 group terms/
  ],
  ['effects that vary together', wide, formula(`(${columns(13).join('+')} | x20)`), /limit is 12/],
  ['coefficients, by levels', levelled, formula('id'), /20,000 coefficients/],
  ['coefficients, by an interaction', levelled, formula('a:b:c:d'), /20,000 coefficients/],
  ['effects of a category', tableWith(200_000, 0, { a: 5000, g: 9 }), formula('(a | g)'), /limit is 12/],
  ['coefficients beside groups', levelled, formula('a + (1 | c)'), /2,000 coefficients/],
  ['scores of a sandwich', tableWith(1_000_000, 1, { c: 260 }), { ...formula('c'), order: 'x0' }, /250,000,000/],
  ['crossed groups', levelled, formula('(1 | a) + (1 | b)'), /about 2,500/],
  ['cells of interactions', long, formula('.^2'), /250,000,000 cells/],
  ['cells of bases', long, formula(joined(100, (index) => `poly(x${index}, 100)`)), /250,000,000 cells/],
  ['cells of transformations', long, formula(joined(900, (index) => `I(x0 + ${index})`)), /250,000,000 cells/],
  ['draws', small, formula('x0', { kind: 'bayes', chains: 64, draws: 1e7 }), /200,000,000/],
  [
    'exact draws',
    small,
    formula('x0', { kind: 'bayes', chains: 64, draws: 1e7, priors: { sigma: 'fixed(1)' } }),
    /200,000,000/
  ],
  ['draws of group deviations', levelled, formula('(1 | id)', { kind: 'bayes', draws: 5000 }), /200,000,000/],
  ['replicates', levelled, formula('c', { kind: 'bootstrap', replicates: 1e6 }), /limit is [\d,]+ replicates/],
  ['bagged trees', long, { model: tree, method: { kind: 'bagging', replicates: 1000 } }, /100,000,000/],
  ['bagged coefficients', levelled, formula('a', { kind: 'bagging', replicates: 1e5 }), /100,000,000/],
  [
    'candidates',
    small,
    { model: tree, method: { kind: 'cv', grid: { depth: upTo(100), minLeaf: upTo(100) } } },
    /limit is 1000/
  ],
  ['fits, by folds', long, { model: tree, method: { kind: 'cv', leaveOneOut: true } }, /100,000 fits/],
  ['fits, by repeats', long, { model: tree, method: { kind: 'cv', repeats: 1000, folds: 1000 } }, /100,000 fits/],
  ['folds of a penalty', long, formula('x0 + x1', { kind: 'penalized', folds: 1e6 }), /limit/],
  [
    'held-out predictions',
    long,
    { model: tree, method: { kind: 'cv', grid: { minLeaf: upTo(300) } } },
    /200,000,000 held-out/
  ],
  [
    'votes',
    tableWith(300_000, 1, { c: 100 }),
    { model: { ...tree, formula: 'c ~ x0' }, method: { kind: 'bagging' } },
    /20,000,000/
  ],
  [
    'members',
    small,
    { model: { kind: 'average', members: times(101, () => ({ name: 'a', model: tree })) } },
    /100 items/
  ],
  ['chains', tableWith(60_000, 0, { chain: 30_000 }), { model: { kind: 'draws' } }, /limit is 1000/],
  [
    'cells to predict',
    small,
    { ...formula('x0'), predict: times(30_000, (row) => ({ [`x${row}`]: 1 })) },
    /10000000 cells/
  ],
  [
    'nesting of a recipe',
    small,
    formula('x0', { kind: 'cv', grid: { link: JSON.parse('['.repeat(1e5) + ']'.repeat(1e5)) } }),
    /100 deep/
  ],
  [
    'profiled parameters',
    tableWith(6000, 0, { a: 600 }),
    formula('a', { kind: 'mle', interval: 'profile' }),
    /500 parameters/
  ],
  ['coefficients under imputation', gapped, formula('x0 + a', { kind: 'imputation' }), /2,000 coefficients/],
  [
    'levels × classes',
    tableWith(600_000, 0, { id: 400_000, c: 100 }),
    { model: { ...tree, formula: 'c ~ id' } },
    /250,000 levels/
  ],
  ['classes', levelled, { model: { kind: 'tree', formula: 'id ~ x0' } }, /at most 100/],
  ['subsets', wide, { model: { kind: 'subsets', formula: 'y ~ .' } }, /limit .* is 25/],
  ['columns of a mixture', wide, { model: { kind: 'mixture', columns: columns(101), components: 2 } }, /at most 100/]
])('%s', (_, table, analysis, limit) => {
  const before = process.memoryUsage.rss()
  const { refusal, crash } = outcomeOf(analysis, table)
  expect(refusal ?? crash).toMatch(limit)
  expect(process.memoryUsage.rss() - before).toBeLessThan(MEMORY_CAP)
})
