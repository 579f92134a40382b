import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import AxeBuilder from '@axe-core/playwright'
import type { Locator } from '@playwright/test'
import { runnerImport } from 'vite'
import { alias } from '../../scripts/aliases'
import { formatValue } from '@shared/document/format'
import { AWKWARD, BLOCKS, CHARTS, flatBlocks } from '../report/gallery'
import { expect, pdfText, ROOT, test as base, type App } from './harness'

const test = base.extend<{ app: App }>({
  app: async ({ launch, folder }, use) => {
    // Playwright's own loader cannot import all of the source.
    const { module } = await runnerImport(join(ROOT, 'test/report/gallery-project.ts'), { resolve: { alias } })
    const app = await launch({ files: [await module.writeGalleryProject(folder)] })
    await app.resize(1280, 720)
    await app.page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Report' }).click()
    await use(app)
  }
})

const block = (app: App, id: string) => app.page.locator(`[data-block="${id}"]`)

/** Answers the save dialog that `click` opens, and waits for the file. */
async function saved(app: App, path: string, click: () => Promise<void>) {
  await app.answer('save', path)
  await click()
  await expect.poll(() => existsSync(path)).toBe(true)
  return path
}

const fromMenu = (app: App, figure: Locator, item: string) => async () => {
  await figure.getByRole('button', { name: /^Save/ }).click()
  await app.page.getByRole('menuitem', { name: item }).click()
}

test('a report is composed, previewed and exported as PDF and HTML', async ({ app, folder }) => {
  const { page } = app
  const preview = page.getByRole('region', { name: 'Preview' })
  const contents = preview.getByRole('link')
  await expect(contents).toHaveText(['1 Data', '2 Gallery', '3 Appendix: reproducing the results'])
  await app.call('analysis.run', { id: 'line' })
  await page.getByLabel('Title').fill('Quarterly <b>figures</b>')
  await page.getByLabel('Author').fill('The analytics team')
  await page.getByRole('textbox', { name: 'Notes' }).fill('For discussion.')
  await page.getByRole('button', { name: 'Move Line up' }).click()
  await page.getByText('Letter').click()
  await page.getByRole('button', { name: 'Choose the tables and charts of Gallery' }).click()
  await page.getByLabel('scales (chart)').uncheck()
  await expect(contents).toHaveText(['1 Data', '2 Line', '3 Gallery', '4 Appendix: reproducing the results'])
  await expect(preview.getByRole('heading').first()).toHaveText('Quarterly <b>figures</b>')
  await expect(block(app, 'scales')).toHaveCount(0)
  await app.screenshot('report')
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([])

  const pdf = await saved(app, join(folder, 'out.pdf'), () => page.getByRole('button', { name: 'Export PDF' }).click())
  const text = pdfText(pdf)
  const pages = text.split('\f').slice(0, -1)
  expect(execFileSync('pdfinfo', [pdf], { encoding: 'utf8' })).toContain('(letter)')
  expect(execFileSync('pdfimages', ['-list', pdf], { encoding: 'utf8' }).trim().split('\n')).toHaveLength(2)
  expect(readFileSync(pdf, 'latin1')).toContain('/Type /Outlines')
  pages.forEach((content, index) => expect(content).toContain(`Page ${index + 1} of ${pages.length}`))
  const appendixPage = Number(/Appendix: reproducing the results +(\d+)/.exec(pages[0])[1])
  expect(pages.findLastIndex((content) => content.includes('Appendix: reproducing')) + 1).toBe(appendixPage)
  const withLongTable = pages.filter((content) => /^ *Row \d+ +−?\d/m.test(content))
  expect(withLongTable.length).toBeGreaterThan(2)
  for (const content of withLongTable) expect(content).toMatch(/Name +Measure 1/)
  const checksum = createHash('sha256')
    .update(readFileSync(join(folder, 'made-up.csv')))
    .digest('hex')
  for (const words of [
    'Quarterly <b>figures</b>',
    'The analytics team',
    'For discussion.',
    'кг',
    checksum,
    '"seed": 1'
  ]) {
    expect(text).toContain(words)
  }
  // No column of the wide table is lost off the page.
  const wide = flatBlocks(BLOCKS).find(({ id }) => id === 'wide')
  for (const value of wide.rows[1].slice(1)) expect(text).toContain(formatValue(value))
  // Least squares by hand: the slope is 21/10.
  expect(text).toMatch(/^ *x +2\.10 /m)
  expect(text).not.toContain('One value')

  const html = await saved(app, join(folder, 'out.html'), () => app.menu('export-html'))
  expect(readFileSync(html, 'utf8')).toContain('Quarterly &lt;b&gt;figures')
  expect(readFileSync(html, 'utf8')).not.toContain('Secret name')
  await page.getByLabel('The rows themselves').check()
  await expect(preview.getByRole('cell', { name: 'Secret name' })).toBeAttached()
})

test('an export can be cancelled, and leaves no file', async ({ app, folder }) => {
  // Electron's own printing starts just as the export is cancelled, so that it is under way then.
  await app.electron.evaluate(({ app, ipcMain }) =>
    app.once('web-contents-created', (_, contents) => {
      const print = contents.printToPDF.bind(contents)
      contents.printToPDF = (options) =>
        new Promise((resolve) => {
          globalThis.isPrinting = true
          ipcMain.prependListener('credence:request', function start(_, { type }) {
            if (type !== 'cancel') return
            ipcMain.off('credence:request', start)
            resolve(print(options))
          })
        })
    })
  )
  const windows = () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)
  const exportPdf = () => app.page.getByRole('button', { name: 'Export PDF' }).click()
  await app.answer('save', join(folder, 'cancelled.pdf'))
  await exportPdf()
  await expect.poll(() => app.electron.evaluate(() => globalThis.isPrinting)).toBe(true)
  await app.page.getByRole('button', { name: 'Cancel export' }).click()
  await expect.poll(windows).toBe(1)
  await saved(app, join(folder, 'next.pdf'), exportPdf)
  expect(existsSync(join(folder, 'cancelled.pdf'))).toBe(false)
})

test('a summary keeps every warning, and says that a result is out of date', async ({ app, folder }) => {
  await app.page.getByText('Summary', { exact: true }).click()
  await expect(block(app, 'details')).toHaveCount(0)
  const analysis = { model: { kind: 'regression', formula: 'x ~ 1' } }
  await app.call('project.edit', { kind: 'analysis', id: 'gallery', analysis })
  await expect(block(app, 'out-of-date')).toBeVisible()
  const html = readFileSync(await saved(app, join(folder, 'out.html'), () => app.menu('export-html')), 'utf8')
  for (const words of ['This result is out of date', 'too few effective draws', 'too much influence', 'x ~ y']) {
    expect(html).toContain(words)
  }
})

test('a long table sorts, pages, searches, copies and saves', async ({ app, folder }) => {
  const table = block(app, 'long')
  const names = table.locator('tbody td:first-child')
  await expect(names).toHaveCount(25)
  await expect(names.first()).toHaveText(AWKWARD[0])
  await table.getByRole('button', { name: 'Next rows' }).click()
  await expect(names.first()).toHaveText('Row 26')
  await table.getByLabel('Find a row').fill('row 11')
  await table.getByRole('button', { name: 'Name' }).dblclick()
  await expect(names).toHaveText([119, 118, 117, 116, 115, 114, 113, 112, 111, 110, 11].map((row) => `Row ${row}`))
  await app.screenshot('report-table')

  await table.getByRole('button', { name: 'Copy table' }).click()
  const pasted = app.page.evaluate(
    () =>
      new Promise<string>((resolve) =>
        document.addEventListener('paste', (event) => resolve(event.clipboardData.getData('text/html')))
      )
  )
  await table.getByLabel('Find a row').press('ControlOrMeta+V')
  expect((await pasted).match(/<tr>/g)).toHaveLength(121)

  const csv = await saved(app, join(folder, 'table.csv'), fromMenu(app, table, 'Save as CSV'))
  expect(readFileSync(csv, 'utf8')).toMatch(/Name,Measure 1[^]*\nRow 120,-?\d+\.\d{8}/)
  const workbook = await saved(app, join(folder, 'table.xlsx'), fromMenu(app, table, 'Save as Excel workbook'))
  const cli = [join(ROOT, 'out/main/cli.js'), 'inspect', workbook, '--json']
  const { rows, columns } = JSON.parse(execFileSync(process.execPath, cli, { encoding: 'utf8' }))
  expect([rows, columns[1].type]).toEqual([120, 'number'])
})

test('charts are drawn as they come into view, and save as SVG and PNG', async ({ app, folder }) => {
  await expect(block(app, 'heat').locator('[data-drawn=false]')).toHaveCount(1)
  await app.setTheme('dark')
  for (const { id } of CHARTS) {
    await block(app, id).scrollIntoViewIfNeeded()
    await expect(block(app, id).locator('[data-drawn=true] canvas').first()).toBeVisible()
    await app.screenshot(`report-chart-${id}`)
  }

  // The tooltip of the first cell.
  const canvas = block(app, 'heat').locator('canvas').first()
  await canvas.hover({ position: { x: 220, y: 25 } })
  await expect(block(app, 'heat').getByText(AWKWARD[0])).toBeVisible()
  await expect(app.page.locator('img[src=x]')).toHaveCount(0)

  const forest = block(app, 'forest')
  const svg = readFileSync(await saved(app, join(folder, 'chart.svg'), fromMenu(app, forest, 'Save as SVG')), 'utf8')
  const texts = await app.page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml')
    return [...parsed.querySelectorAll('text, parsererror')].map((node) =>
      node.localName === 'text' ? node.textContent.replace(/[\u2067\u2069]/g, '').trim() : null
    )
  }, svg)
  expect(texts).toEqual(expect.arrayContaining(AWKWARD))
  expect(texts).not.toContain(null)
  const png = await saved(app, join(folder, 'chart.png'), fromMenu(app, forest, 'Save as PNG'))
  const picture = await app.electron.evaluate(({ nativeImage }, path) => {
    const image = nativeImage.createFromPath(path)
    return { width: image.getSize().width, shades: new Set(image.toBitmap()).size }
  }, png)
  expect(picture.width).toBe(1980)
  expect(picture.shades).toBeGreaterThan(100)
})
