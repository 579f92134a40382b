import { spawnSync } from 'node:child_process'
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync
} from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { findElectron } from '../../src-main/cli/electron'
import { example, expect, ROOT, test } from './harness'
import { add, importData, message, regression, resultOf, save, savedNotes, state } from './projects-support'

const LINE = 'x,y\n1,2\n2,4\n3,5\n4,9\n'

/** A project of four rows and one fitted line, whose slope is 2.2. */
async function lineProject(app, folder) {
  const [data, path] = [join(folder, 'line.csv'), join(folder, 'line.credence')]
  writeFileSync(data, LINE)
  await importData(app, data)
  await add(app, 'line', regression('y ~ x'))
  await app.call('analysis.run', { id: 'line' })
  return { data, path }
}

const slope = async (app) => (await resultOf(app)).parameters[1].estimate
const incoming = (app) => expect.poll(async () => (await state(app)).incoming?.name)

test('data arrive by drop and by paste', async ({ app }) => {
  await app.drop(example('cities.csv'))
  await incoming(app).toBe('cities.csv')
  await app.setClipboard('x\ty\n1\t2\n')
  await app.menu('paste-data')
  await incoming(app).toBe('Pasted data.tsv')
})

test('closing unsaved work asks, and leaves no recovery files', async ({ app, folder }) => {
  const { path } = await lineProject(app, folder)
  await app.answer('message', 'Cancel')
  await app.menu('close')
  await expect.poll(() => app.asked()).toEqual(['Save the changes to "line"?'])
  expect((await state(app)).unsaved).toBe(true)

  await app.answer('message', 'Save')
  await app.answer('save', join(folder, 'line'))
  await app.quit()
  expect(existsSync(path)).toBe(true)
  expect(readdirSync(join(folder, 'user-data/recovery'))).toEqual([])
})

test('size, settings and recent files are remembered', async ({ launch, folder }) => {
  const first = await launch()
  const { path } = await lineProject(first, folder)
  await save(first, path)
  await first.setTheme('dark')
  await first.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1100, 700))
  await first.quit()

  const app = await launch()
  expect(await app.page.evaluate(() => [outerWidth, matchMedia('(prefers-color-scheme: dark)').matches])).toEqual([
    1100,
    true
  ])
  await app.page.getByRole('button', { name: 'line.credence' }).click()
  expect(await slope(app)).toBeCloseTo(2.2, 10)
})

test('file dialogs start beside the project, its data or the last file', async ({ app, folder }) => {
  await app.electron.evaluate(({ dialog }) => {
    globalThis.starts = []
    for (const name of ['showOpenDialog', 'showSaveDialog']) {
      const show = dialog[name]
      dialog[name] = (_, { defaultPath }) => (globalThis.starts.push(defaultPath), show())
    }
  })
  await importData(app, example('cities.csv'))
  await save(app, join(folder, 'study.credence'))
  await app.call('data.export', 'csv')
  const opened = app.electron.waitForEvent('window')
  await app.menu('new')
  const blank = await opened
  await blank.locator('#app > *').first().waitFor()
  await app.call('project.open', undefined, blank)
  const starts = await app.electron.evaluate(() => globalThis.starts.slice(1))
  expect(starts).toEqual([example('cities.credence'), join(folder, 'cities prepared.csv'), folder])
})

test('a project opens from the file manager, in the app that is already running', async ({ app, folder }) => {
  const { path } = await lineProject(app, folder)
  await save(app, path)
  const copy = join(folder, 'a copy.credence')
  copyFileSync(path, copy)
  const { command, args } = findElectron()
  const opened = app.electron.waitForEvent('window')
  // With no window manager, nothing can really be minimised.
  await app.electron.evaluate(({ BrowserWindow }) => {
    const restore = () => (globalThis.restored = true)
    Object.assign(BrowserWindow.getAllWindows()[0], { isMinimized: () => !globalThis.restored, restore })
  })
  for (const file of [path, pathToFileURL(copy).href])
    spawnSync(command, [...args, `--user-data-dir=${folder}/user-data`, ROOT, file])
  const page = await opened
  await expect(page.getByText('a copy', { exact: true })).toBeVisible()
  expect(await app.electron.evaluate(() => globalThis.restored)).toBe(true)
  // The one that was already open got no second window.
  expect(app.electron.windows()).toHaveLength(2)

  await app.call('project.edit', { kind: 'report', report: { notes: 'only here' } }, page)
  expect([(await state(app)).unsaved, (await state(app, page)).unsaved]).toEqual([false, true])
})

test('a file that something else has changed is replaced only when the user says so', async ({ app, folder }) => {
  const { path } = await lineProject(app, folder)
  await save(app, path)
  writeFileSync(path, 'saved by a colleague')
  await app.call('project.edit', { kind: 'report', report: { notes: 'mine' } })
  await app.call('project.save')
  expect(await app.asked()).toEqual([expect.stringContaining('changed by something else')])
  expect(readFileSync(path, 'utf8')).toBe('saved by a colleague')
  await app.answer('message', 'Replace')
  await save(app)
  expect(readFileSync(path, 'latin1')).toMatch(/^PK/)
})

test('of two windows on one file, neither overwrites the other unasked', async ({ app, folder }) => {
  const { path } = await lineProject(app, folder)
  await save(app, path)
  const link = join(folder, 'link.credence')
  symlinkSync(path, link)
  const opened = app.electron.waitForEvent('window')
  await app.open(link)
  const second = await opened
  await expect(second.getByText('link', { exact: true })).toBeVisible()
  for (const [notes, page] of [
    ['first', app.page],
    ['second', second]
  ]) {
    await app.call('project.edit', { kind: 'report', report: { notes } }, page)
    await app.call('project.save', undefined, page)
  }
  expect(await app.asked()).toEqual([expect.stringContaining('"link" has been changed by something else')])
  expect([(await state(app)).unsaved, (await state(app, second)).unsaved]).toEqual([false, true])
  expect(savedNotes(path)).toBe('first')
})

test('a damaged project is refused and left alone', async ({ app, folder }) => {
  const path = join(folder, 'broken.credence')
  writeFileSync(path, LINE)
  await app.open(path)
  await expect(message(app)).toContainText('"broken.credence" could not be opened. It is damaged')
  expect(readFileSync(path, 'utf8')).toBe(LINE)
  expect(readdirSync(join(folder, 'user-data/recovery'))).toHaveLength(1)
})

test('reloading marks results out of date, and reruns them on request', async ({ app, folder }) => {
  const { data } = await lineProject(app, folder)
  appendFileSync(data, '5,15\n')
  await app.menu('reload')
  await expect.poll(async () => (await state(app)).outOfDate).toEqual(['line'])
  expect(await slope(app)).toBeCloseTo(2.2, 10)
  await app.menu('rerun-out-of-date')
  await expect.poll(() => slope(app)).toBeCloseTo(3.1, 10)

  const before = (await state(app)).project
  rmSync(data)
  await app.menu('reload')
  await expect(message(app)).toContainText('line.csv" could not be read: the file or its folder does not exist')
  expect((await state(app)).project).toEqual(before)
  await app.menu('undo')
  await expect.poll(() => slope(app)).toBeCloseTo(2.2, 10)
})

test('the file that a project names is not read without asking, even if another project uses it', async ({
  app,
  folder
}) => {
  const { data, path } = await lineProject(app, folder)
  await save(app, path)
  const received = join(folder, 'received.credence')
  copyFileSync(path, received)
  appendFileSync(data, '5,15\n')
  const opened = app.electron.waitForEvent('window')
  await app.open(received)
  app.page = await opened
  await expect(app.page.getByText('received', { exact: true })).toBeVisible()

  await app.call('project.reload', { choose: false })
  expect(await app.asked()).toEqual(['Reload the data from this file?'])
  expect((await state(app)).unsaved).toBe(false)
  await add(app, 'peek', { ...regression('y ~ x'), predict: data })
  await expect(app.call('analysis.run', { id: 'peek' })).rejects.toThrow('reads no other file')
})
