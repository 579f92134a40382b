import { spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { cpSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import seedrandom from 'seedrandom'
import { findElectron } from '../../src-main/cli/electron'
import { example, expect, ROOT, test } from './harness'
import {
  add,
  engines,
  importData,
  message,
  processes,
  regression,
  resultOf,
  save,
  savedNotes,
  SLOW,
  state
} from './projects-support'

const KILLS = Number(process.env.CREDENCE_KILLS ?? 3)
const QUICK = regression('body_mass_g ~ flipper_length_mm')

test('when the engine is killed the window says so, and the next run works', async ({ app }) => {
  await importData(app, example('penguins.csv'))
  await add(app, 'slow', SLOW)
  const before = (await state(app)).project
  await app.menu('show-models')
  await app.page.getByText('slow', { exact: true }).first().click()
  await app.menu('run')
  await expect(app.page.getByRole('button', { name: 'Cancel' })).toBeVisible()
  process.kill((await engines(app))[0].pid, 'SIGKILL')
  await expect(app.page.getByText('The engine stopped unexpectedly').first()).toBeVisible()
  expect((await state(app)).project).toEqual(before)

  await add(app, 'quick', QUICK)
  await app.call('analysis.run', { id: 'quick' })
  expect((await resultOf(app, 1)).rows).toEqual({ used: 342, dropped: 2 })
  expect(await engines(app)).toHaveLength(1)
})

/** A copy of the app whose threads go wrong on the input that `faulty-thread.js` names. */
function faultyApp(folder) {
  const copy = join(folder, 'app')
  cpSync(join(ROOT, 'out'), join(copy, 'out'), { recursive: true })
  for (const name of ['package.json', 'packaging']) symlinkSync(join(ROOT, name), join(copy, name))
  renameSync(join(copy, 'out/main/thread.js'), join(copy, 'out/main/sound-thread.js'))
  cpSync(join(import.meta.dirname, 'faulty-thread.js'), join(copy, 'out/main/thread.js'))
  return { executable: findElectron().command, files: [copy] }
}

test('a fatal error of the engine is not thrown in main', async ({ app }) => {
  await importData(app, example('penguins.csv'))
  await app.electron.evaluate(({ utilityProcess }) => {
    const { fork } = utilityProcess
    utilityProcess.fork = (...inputs) => (globalThis.engine = fork(...inputs))
  })
  process.kill((await engines(app))[0].pid, 'SIGKILL')
  await expect.poll(() => app.call('data.overview', {}).then(({ rows }) => rows, String)).toBe(344)
  // Only a debug build of Electron can bring this about.
  expect(await app.electron.evaluate(() => globalThis.engine.emit('error', 'FatalError', 'planted', '{}'))).toBe(true)
})

const silence = (app) => app.page.getByRole('region', { name: 'Engine' })

async function cancelOnceSilent(app, screenshot) {
  await expect(silence(app)).toContainText('may be stuck', { timeout: 45_000 })
  await app.screenshot(screenshot)
  await silence(app).getByRole('button', { name: 'Cancel' }).click()
  await expect(silence(app)).toBeHidden()
}

test('when a thread hangs on data work the window says so, and the work behind it is done', async ({
  launch,
  folder
}) => {
  const app = await launch(faultyApp(folder))
  const path = join(folder, 'line.csv')
  writeFileSync(path, 'endless,y\n1.5,2\n2.5,4.5\n3.5,6\n4.5,9\n')
  await importData(app, path)
  await expect(app.page.getByText('4 rows and 2 columns')).toBeVisible()
  const before = (await state(app)).project
  const behind = app.call('data.quartiles', { column: 'y' })
  await cancelOnceSilent(app, 'silent-data')
  expect((await behind)[1]).toBe(5.25)
  expect((await state(app)).project).toEqual(before)
})

test('when a thread throws, hangs or runs out of memory the window says so, and the next run works', async ({
  launch,
  folder
}) => {
  const app = await launch(faultyApp(folder))
  const cancel = app.page.getByRole('button', { name: 'Cancel' })
  await importData(app, example('penguins.csv'))
  await app.menu('show-models')
  const outcomes = [
    () => expect(app.page.getByText('A planted fault').first()).toBeVisible(),
    async () => {
      await expect(app.page.getByText('Stuck').first()).toBeVisible()
      await expect(silence(app)).toBeHidden()
      await cancelOnceSilent(app, 'silent-fit')
      await expect(app.page.getByText('It was cancelled while the engine was silent')).toBeVisible()
    },
    () => expect(app.page.getByText('lack of memory').first()).toBeVisible()
  ]
  for (const [fault, outcome] of outcomes.entries()) {
    const name = `faulty${fault}`
    await add(app, name, { ...QUICK, seed: 1000 + fault })
    const before = (await state(app)).project
    await app.page.getByText(name, { exact: true }).first().click()
    await app.menu('run')
    await outcome()
    await expect(cancel).toBeHidden()
    expect((await state(app)).project).toEqual(before)

    await add(app, `sound${fault}`, QUICK)
    await app.call('analysis.run', { id: `sound${fault}` })
    expect((await resultOf(app, 2 * fault + 1)).rows.used).toBe(342)
  }
})

test('a result that arrives after its data have changed is not shown as current', async ({ app }) => {
  await importData(app, example('penguins.csv'))
  await add(app, 'late', QUICK)
  const reading = { prepare: [{ kind: 'filter', expression: 'year > 2007' }] }
  // Sent in one go, the edit reaches the project before any result can.
  const runThenEdit = (input) =>
    new Promise((resolve) => {
      window.credence.listen(([[, { id, type }]]) => id === -1 && type === 'output' && resolve(undefined))
      window.credence.send(new Map([[0, { type: 'call', id: -1, name: 'analysis.run', input: { id: 'late' } }]]))
      window.credence.send(new Map([[0, { type: 'call', id: -2, name: 'project.edit', input }]]))
    })
  await app.page.evaluate(runThenEdit, { kind: 'reading', reading, label: 'Filter' })
  expect((await state(app)).project.analyses[0].run).toBeUndefined()
  await app.menu('undo')
  expect((await resultOf(app)).rows.used).toBe(342)
})

test('a crashed window comes back with its project', async ({ app }) => {
  await importData(app, example('penguins.csv'))
  await add(app, 'kept', QUICK)
  const crash = ({ webContents }) =>
    new Promise((resolve) => {
      const [contents] = webContents.getAllWebContents()
      contents.once('did-finish-load', () => resolve(undefined))
      process.kill(contents.getOSProcessId(), 'SIGKILL')
    })
  await app.electron.evaluate(crash)
  // Playwright gives up on a page that has crashed, so main reads it.
  const read = ({ webContents }) => webContents.getAllWebContents()[0].executeJavaScript('document.body.innerText')
  await expect.poll(() => app.electron.evaluate(read)).toContain('The window crashed and has been reloaded')
  await expect.poll(() => app.electron.evaluate(read)).toContain('kept')
})

test('a folder that cannot be written to loses nothing', async ({ app, folder }) => {
  await importData(app, example('penguins.csv'))
  await app.answer('save', join(folder, 'unplugged', 'study.credence'))
  await app.answer('message', 'Save')
  await app.menu('close')
  await expect(message(app)).toContainText('"study.credence" could not be saved')
  await save(app, join(folder, 'study.credence'))
})

test('an app that cannot keep its working copy says so, and ends', ({ folder }) => {
  writeFileSync(join(folder, 'recovery'), 'a file in place of the folder')
  const answer = join(folder, 'answer.cjs')
  writeFileSync(answer, "require('electron').dialog.showErrorBox = console.log")
  const { command, args } = findElectron()
  const launch = [...args, `--user-data-dir=${folder}`, '--require', answer, ROOT]
  const { status, stdout } = spawnSync(command, launch, { encoding: 'utf8', timeout: 60_000, killSignal: 'SIGKILL' })
  expect([status, stdout]).toEqual([1, expect.stringContaining('cannot keep its working copy')])
})

test(`killed at ${KILLS} moments around a save, the file is whole and the last edit is recovered`, async ({
  launch,
  folder
}) => {
  test.setTimeout(60_000 + KILLS * 20_000)
  const [data, path] = [join(folder, 'bulky.csv'), join(folder, 'bulky.credence')]
  writeFileSync(
    data,
    `code\n${randomBytes(1_000_000)
      .toString('hex')
      .replace(/.{200}/g, 'x$&\n')}`
  )
  let app = await launch()
  await importData(app, data)
  await save(app, path)
  const random = seedrandom('kills')
  const outcomes = { old: 0, new: 0 }
  for (let kill = 0; kill < KILLS; kill++) {
    await app.call('project.edit', { kind: 'report', report: { notes: 'old' } })
    const start = performance.now()
    await app.call('project.save')
    const duration = performance.now() - start
    await app.call('project.edit', { kind: 'report', report: { notes: 'new' } })
    app.call('project.save').catch(() => 'killed')
    await pause(2 * duration * ((kill + random()) / KILLS))
    await app.kill()

    const saved = savedNotes(path)
    expect(['old', 'new']).toContain(saved)
    outcomes[saved]++
    app = await launch()
    const [left] = (await app.call('app.state')).recoverable
    await (left ? app.call('project.recover', { id: left.id }) : app.call('project.openRecent', { path }))
    expect((await state(app)).project.report.notes).toBe('new')
    // Killed just after the swap, the file is newer than the journal knows.
    if (left && saved === 'new') await app.answer('message', 'Replace')
  }
  console.log(`The file was the old one ${outcomes.old} times, and the new one ${outcomes.new} times.`)
})

test('two hundred runs and cancellations leave no process and no growth', async ({ app }) => {
  test.setTimeout(900_000)
  await importData(app, example('penguins.csv'))
  await add(app, 'slow', SLOW)
  await add(app, 'quick', QUICK)
  await app.menu('show-models')
  const pane = app.page.getByLabel('Result', { exact: true })
  const session = await app.page.context().newCDPSession(app.page)
  const runAndDraw = async (name) => {
    await app.page.getByText(name, { exact: true }).first().click()
    await app.menu('run')
    await pane.getByRole('img').first().scrollIntoViewIfNeeded()
    await expect(pane.locator('[data-drawn=true] canvas').first()).toBeVisible()
  }
  let seed = 0
  const rounds = async (count) => {
    for (let round = 0; round < count; round++) {
      await runAndDraw('slow')
      await pane.getByRole('button', { name: 'Cancel' }).click()
      await app.call('project.edit', { kind: 'analysis', id: 'quick', analysis: { ...QUICK, seed: ++seed } })
      await runAndDraw('quick')
      await expect.poll(async () => (await state(app)).outOfDate).toEqual([])
    }
    await pause(1000)
    await session.send('HeapProfiler.collectGarbage')
    const { usedSize } = await session.send('Runtime.getHeapUsage')
    const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters')
    const all = await processes(app)
    const megabytesOf = (wanted) => all.find(({ name, type }) => [name, type].includes(wanted)).kilobytes / 1024
    const [engine, main, window] = ['Credence engine', 'Browser', 'Tab'].map(megabytesOf)
    const pids = all.map(({ pid }) => pid)
    return { pids, engine, main, window, heap: usedSize / 2 ** 20, nodes, listeners: jsEventListeners }
  }
  const early = await rounds(20)
  const late = await rounds(80)
  expect(late.pids).toEqual(early.pids)
  // Megabytes of three processes and of the page's heap, then counts in the page, where one leak a round makes 80.
  for (const [part, slack] of Object.entries({ engine: 40, main: 40, window: 40, heap: 4, nodes: 80, listeners: 80 })) {
    console.log(`${part}: from ${Math.round(early[part])} to ${Math.round(late[part])}`)
    expect.soft(late[part] - early[part], part).toBeLessThan(slack)
  }
  expect((await state(app)).project.analyses.map(({ run }) => Boolean(run))).toEqual([false, true])

  await app.answer('message', "Don't Save")
  await app.quit()
  for (const pid of late.pids) await expect.poll(() => isAlive(pid)).toBe(false)
})

function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
