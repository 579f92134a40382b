// Names and notes that look like markup, chart templates, TeX or parts of JavaScript are shown as they are.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './harness'
import { Wizard } from './wizard'

const [RESPONSE, SLOPE, GROUP] = ['<b>y</b> {b}', 'constructor', '__proto__']
const OTHERS = ['{a|x} "q"', '$\\alpha$ &lt;']
const LEVELS = ['<img src=x>', '{a|b}', '__proto__', "it's {c}"]
const NAMES = ['<i>A</i> {a|x}', '__proto__']
const NOTE = '<script>1</script> $\\frac{a}{b}$ {{ 1 + 1 }} &amp;'
const FILE = "{b} &lt;i&gt; $x$ it's"

function awkwardCsv() {
  const rows = Array.from({ length: 60 }, (_, row) => {
    const [x, level] = [Math.sin(row), row % LEVELS.length]
    return [2 * x + level + Math.cos(7 * row), x, LEVELS[level], Math.cos(3 * row), Math.sin(5 * row)]
  })
  const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`
  return [[RESPONSE, SLOPE, GROUP, ...OTHERS], ...rows].map((row) => row.map(quoted).join()).join('\n')
}

/** Runs in the page. Charts are canvases, so their text is caught as it is painted. */
function recordPaintedText() {
  const { fillText } = CanvasRenderingContext2D.prototype
  window.painted = new Set()
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.painted.add(text.trim())
    fillText.call(this, text, ...place)
  }
}

async function expectPainted(page, figure, texts) {
  await figure.scrollIntoViewIfNeeded()
  await expect.poll(() => page.evaluate(() => [...window.painted])).toEqual(expect.arrayContaining(texts))
}

async function expectTexts(place, texts) {
  for (const text of texts) await expect(place).toContainText(text)
  await expect(place.locator('b, i, img, script, .katex')).toHaveCount(0)
}

/** Moves the pointer over a chart until a tooltip opens. */
async function tooltipOf(figure) {
  await figure.scrollIntoViewIfNeeded()
  return figure
    .locator('.sheet[data-drawn=true]')
    .first()
    .evaluate(async (sheet) => {
      const canvas = sheet.querySelector('canvas')
      const { left, top, right, bottom } = canvas.getBoundingClientRect()
      for (let clientY = top; clientY < bottom && !sheet.textContent; clientY += 4) {
        for (let clientX = left; clientX < right && !sheet.textContent; clientX += 4)
          canvas.dispatchEvent(new MouseEvent('mousemove', { clientX, clientY, bubbles: true }))
        await new Promise((resolve) => setTimeout(resolve))
      }
      return sheet.textContent
    })
}

test('text stays text in the grid, the wizard, results, charts, Compare, the report and the clipboard', async ({
  app,
  folder
}) => {
  const { page } = app
  const main = page.getByRole('main')
  const parameters = LEVELS.slice(1).map((level) => `${GROUP}[${level}]`)
  const builtIn = () => page.evaluate(() => Reflect.ownKeys(Object.prototype).concat(Object.keys(Object)))
  const untouched = await builtIn()
  await page.evaluate(recordPaintedText)
  writeFileSync(join(folder, `${FILE}.csv`), awkwardCsv())
  const wizard = await Wizard.on(app, join(folder, `${FILE}.csv`))
  async function rename(name) {
    await wizard.act('Rename')
    await page.getByLabel('Name of the analysis').fill(name)
    await page.keyboard.press('Enter')
    await expect(wizard.list.locator('.chosen .name')).toHaveText(name)
  }

  await app.resize(1440, 900)
  await expectTexts(page.getByRole('banner'), [FILE])
  await expectTexts(page.getByRole('grid'), [RESPONSE, SLOPE, GROUP, ...OTHERS, ...LEVELS])

  await wizard.ask('What explains')
  await wizard.choose('Column to explain', RESPONSE)
  await wizard.tick(SLOPE, GROUP, ...OTHERS)
  await wizard.run()
  await rename(NAMES[0])
  await wizard.result.getByRole('button', { name: 'Add a note' }).click()
  await page.getByLabel('Notes').fill(NOTE)
  await expectTexts(wizard.pane, [RESPONSE, SLOPE, GROUP, ...OTHERS])
  await expectTexts(wizard.result, [RESPONSE, SLOPE, ...OTHERS, ...parameters])
  await expectPainted(page, wizard.block('effects'), [RESPONSE, SLOPE, GROUP, ...LEVELS])
  expect(await tooltipOf(wizard.block('effects'))).toContain(`${RESPONSE}: `)

  await wizard.result.getByRole('button', { name: 'Copy table' }).first().click()
  const copied = await app.electron.evaluate(({ clipboard }) => clipboard.readText())
  const firstCells = copied.split('\n').map((line) => line.split('\t')[0])
  expect(firstCells).toEqual(expect.arrayContaining([SLOPE, ...OTHERS, ...parameters]))

  await wizard.step('Use')
  await wizard.type(SLOPE, '0.25')
  await wizard.pane.getByRole('combobox', { name: GROUP, exact: true }).selectOption({ label: LEVELS[0] })
  await wizard.button('Add to the result').click()
  await expectTexts(wizard.field('Prediction'), [RESPONSE])
  await expectTexts(main.locator('[data-block=prediction-table]'), [SLOPE, GROUP, LEVELS[0]])

  await wizard.duplicate()
  await rename(NAMES[1])
  await wizard.method('Bayes')
  await wizard.step('Priors')
  await wizard.button(new RegExp(`^${SLOPE} `)).click()
  await wizard.type(`Prior for ${SLOPE}`, 'normal(100, 0.001)')
  await wizard.run()
  expect((await wizard.numbers(SLOPE))[0]).toBe(100)

  await app.menu('show-compare')
  for (const name of NAMES) {
    await main.getByRole('checkbox', { name }).click()
    await expect(main.getByRole('checkbox', { name })).toBeChecked()
  }
  await page.evaluate(() => window.painted.clear())
  await main.getByRole('button', { name: 'Compare', exact: true }).click()
  await expectTexts(main.locator('[data-block=ranking-table]'), NAMES)
  // The names are in this chart's legend.
  await expectPainted(page, main.locator('.chart').last(), NAMES)

  await app.menu('show-report')
  await expectTexts(page.getByRole('region', { name: 'Preview' }), [FILE, NOTE, ...NAMES, RESPONSE, ...parameters])
  expect(await builtIn()).toEqual(untouched)
})
