// Expected values are R's, from lm on examples/penguins.csv.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import AxeBuilder from '@axe-core/playwright'
import { example, expect, pdfText, test } from './harness'
import { Wizard } from './wizard'

const FULL = 'body_mass_g ~ flipper_length_mm + species + sex'

function compareScreen({ page }) {
  const options = page.getByRole('region', { name: 'Comparison options' })
  const result = page.getByRole('region', { name: 'Comparison result' })
  const settled = () => expect(result).toHaveAttribute('aria-busy', 'false', { timeout: 120_000 })
  return {
    options,
    result,
    settled,
    block: (id) => result.locator(`[data-block="${id}"]`),
    open: () => page.getByRole('navigation').getByRole('button', { name: 'Compare' }).click(),
    async tickAll(count) {
      for (let index = 0; index < count; index++) {
        await options.getByRole('checkbox').nth(index).click()
        await expect(options.getByRole('checkbox', { checked: true })).toHaveCount(index + 1)
      }
    },
    async run() {
      await result.getByRole('button', { name: 'Compare', exact: true }).click()
      await settled()
    }
  }
}

async function fit(wizard, question, formula, method?) {
  await wizard.ask(question)
  await wizard.type('Formula', formula)
  if (method) await wizard.method(method)
  await wizard.run()
}

const regress = (wizard, formula, method?) => fit(wizard, 'What explains this column?', formula, method)

test('three unlike models are compared and stacked, predict a second file, and are exported', async ({
  app,
  folder
}) => {
  const [wizard, compare] = [await Wizard.on(app, example('penguins.csv')), compareScreen(app)]
  await regress(wizard, FULL)
  await regress(wizard, 'body_mass_g ~ flipper_length_mm + sex', 'Bayes')
  await fit(wizard, 'How can I predict this column?', `${FULL} + bill_depth_mm`, 'Bagging')
  await expect(wizard.block('verdict')).toContainText('out-of-bag mean squared error')
  await app.screenshot('compare-bagging')

  await compare.open()
  await expect(compare.result).toContainText('Tick at least two analyses')
  await compare.tickAll(3)
  await compare.run()
  const ranking = compare.block('ranking-table').locator('tbody tr')
  await expect(ranking).toHaveCount(3)
  await expect(ranking.last()).toContainText(/B: Bayesian regression.*Worse/)
  await expect(compare.block('verdict')).toContainText('cannot be told apart')
  await expect(compare.block('side-by-side')).toContainText(/flipper_length_mm\s*20\.0\s*2\.85/)
  await app.screenshot('compare-verdict')
  for (const id of ['ranking', 'curves', 'predicted-observed', 'residuals', 'forest']) {
    await compare.block(id).scrollIntoViewIfNeeded()
    await expect(compare.block(id).locator('[data-drawn=true]').first()).toBeVisible()
  }
  const { violations } = await new AxeBuilder({ page: app.page }).setLegacyMode().analyze()
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([])

  await compare.result.getByRole('button', { name: 'Average…' }).click()
  const dialog = app.page.getByRole('dialog')
  await dialog.getByText('AIC', { exact: true }).click()
  await expect(dialog.getByRole('button', { name: 'Make the average' })).toBeDisabled()
  await dialog.getByText('Stacking', { exact: true }).click()
  await app.screenshot('compare-average-dialog')
  await dialog.getByRole('button', { name: 'Make the average' }).click()
  await expect(wizard.block('verdict')).toContainText('Stacking weights are not probabilities', { timeout: 120_000 })
  await app.screenshot('compare-average')

  const birds = join(folder, 'birds.csv')
  writeFileSync(
    birds,
    'bird,species,sex,flipper_length_mm,bill_depth_mm\nPia,Adelie,female,190,17.6\nGus,Gentoo,male,220,15.7\n'
  )
  await wizard.step('Use')
  await app.answer('open', birds)
  await wizard.button('Predict a file').click()
  await expect(wizard.block('prediction-table')).toContainText('Gus', { timeout: 120_000 })
  for (const [row, linear] of [
    ['1', 3439],
    ['2', 5406]
  ] as const) {
    const { Prediction, ...shown } = await wizard.row(row)
    expect(Math.abs(Prediction - linear)).toBeLessThan(100)
    // The bagged trees have most of the weight, and no interval for the mean.
    expect(shown).not.toHaveProperty(['Mean, lower'])
    const ends = [shown['New case, lower'], Prediction, shown['New case, upper']]
    expect(ends).toEqual([...new Set(ends)].filter(Number.isFinite).sort((a, b) => a - b))
  }

  await compare.open()
  await expect(compare.result).toContainText('Out of date')
  await compare.run()
  await expect(ranking).toHaveCount(4)
  const report = join(folder, 'comparison.pdf')
  await app.answer('save', report)
  await compare.result.getByRole('button', { name: 'Export', exact: true }).click()
  await app.page.getByRole('menuitem', { name: 'PDF' }).click()
  await expect(app.page.getByText(`Saved ${report}`)).toBeVisible({ timeout: 120_000 })
  const text = pdfText(report).replace(/\s+/g, ' ')
  for (const words of ['Ranking by held-out error', 'Stacked average', 'Paired SE', 'Fitted curves', 'Gus'])
    expect(text).toContain(words)
})

test('models on unlike footing are named, and those on other rows are refitted on request', async ({ app }) => {
  const [wizard, compare] = [await Wizard.on(app, example('penguins.csv')), compareScreen(app)]
  await regress(wizard, FULL)
  await regress(wizard, 'body_mass_g ~ flipper_length_mm')
  await regress(wizard, 'log(body_mass_g) ~ flipper_length_mm')
  await compare.open()
  await compare.tickAll(3)
  await compare.run()
  await expect(compare.block('verdict')).toContainText('These models cannot be ranked')
  await expect(compare.result).toContainText('describes log(body_mass_g), not body_mass_g')
  await app.screenshot('compare-footing')

  await compare.result.getByRole('button', { name: 'Refit on the 333 common rows' }).click()
  await expect(compare.block('verdict')).toContainText('"A: regression" predicts best')
  await expect(compare.block('criteria')).toContainText(/4,740\.77.*4,928\.15/)
  await expect(compare.block('ratio-tests')).toContainText('193.37')
})

test('one click fits a model every way', async ({ app }) => {
  const [wizard, compare] = [await Wizard.on(app, example('penguins.csv')), compareScreen(app)]
  await regress(wizard, FULL)
  await wizard.result.getByRole('button', { name: 'Fit it every way' }).click()
  await expect(compare.block('verdict')).toContainText('The 4 methods agree', { timeout: 120_000 })
  for (const way of ['Maximum likelihood', 'Bootstrap', 'Posterior mode', 'Bayes'])
    await expect(compare.block('side-by-side')).toContainText(way)
  await expect(compare.block('forest').locator('[data-drawn=true]').first()).toBeVisible()
  await app.screenshot('compare-every-way')
})

test("a tree's depth is chosen by cross-validation, and the tree and the curve are drawn", async ({ app }) => {
  const wizard = await Wizard.on(app, example('penguins.csv'))
  await app.setTheme('dark')
  await wizard.ask('How can I predict this column?')
  await wizard.type('Formula', 'species ~ bill_length_mm + flipper_length_mm + island')
  await wizard.step('Method')
  await wizard.button('Use it').click()
  // One split cannot tell three species apart.
  await expect(wizard.block('verdict')).toContainText(/predicted best with depth = [2-8]/, { timeout: 120_000 })
  await expect(wizard.block('cv-folds').locator('tbody tr')).toHaveCount(10)
  for (const id of ['cv-curve', 'tree']) {
    await wizard.block(id).scrollIntoViewIfNeeded()
    await expect(wizard.block(id).locator('[data-drawn=true]')).toBeVisible()
  }
  await app.screenshot('compare-tree')
})
