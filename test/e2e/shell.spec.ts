import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { example, expect, ROOT, test } from './harness'
import { add, importData, regression, state } from './projects-support'

test('the page has no Node, and may make only declared, valid calls', async ({ app }) => {
  const globals = await app.page.evaluate(() => [typeof require, typeof process, Object.keys(window.credence)])
  expect(globals).toEqual(['undefined', 'undefined', ['send', 'listen', 'drop']])
  const preferences = ({ webContents }) => webContents.getAllWebContents()[0].getLastWebPreferences()
  expect(await app.electron.evaluate(preferences)).toMatchObject({ sandbox: true, contextIsolation: true })
  await app.page.evaluate(() =>
    [null, 'text', { type: 'call' }].forEach((message) => window.credence.send(new Map([[0, message]])))
  )
  await expect(app.call('host.checkData', {})).rejects.toThrow('There is no call')
  await expect(app.call('project.edit', { kind: 'report', report: { notes: 5 } })).rejects.toThrow(
    '"report.notes" is not valid'
  )
})

test('the page cannot name a file', async ({ app }) => {
  const path = example('penguins.csv')
  await expect(app.call('project.openRecent', { path })).rejects.toThrow('recent files')
  await expect(app.call('project.result', { blob: '../preferences.json' })).rejects.toThrow('"blob" is not valid')
  await expect(app.call('project.acceptIncoming', { file: path })).rejects.toThrow('Unknown field "file"')
  await app.page.evaluate((path) => window.credence.drop(new File([], path)), path)
  await expect(app.page.getByText('Save that file to a folder first')).toBeVisible()
  const status = ({ net }, url) => net.fetch(url).then((response) => response.status)
  for (const [url, expected] of [
    ['index.html', 200],
    ['../../package.json', 404],
    ['..%2f..%2fpackage.json', 404]
  ]) {
    expect(await app.electron.evaluate(status, `credence://app/${url}`)).toBe(expected)
  }
})

test('a page other than ours is not heard, even with our bridge', async ({ app }) => {
  const openStranger = async ({ BrowserWindow }, preload) => {
    const stranger = new BrowserWindow({ show: false, webPreferences: { preload } })
    await stranger.loadURL('credence://app/index.html')
    const input = { theme: 'dark' }
    const request = JSON.stringify({ type: 'call', id: 1, name: 'app.changeSettings', input })
    await stranger.webContents.executeJavaScript(`credence.send(new Map([[0, ${request}]]))`)
  }
  await app.electron.evaluate(openStranger, join(ROOT, 'out/preload/preload.cjs'))
  expect((await app.call('app.state')).settings.theme).toBe('system')
})

test('the page cannot run injected code, leave, or reach a server', async ({ app }) => {
  let connections = 0
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}/`
  const tryEverything = async ([url, file]) => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }))
    new Image().src = url
    const fetched = await Promise.allSettled([fetch(url), fetch(file)])
    const outcome = [window.ran, window.open(url), await Notification.requestPermission()]
    location.href = url
    return [...outcome, ...fetched.map(({ status }) => status)]
  }
  const outcome = await app.page.evaluate(tryEverything, [url, pathToFileURL(example('cities.csv')).href])
  expect(outcome).toEqual([undefined, null, 'denied', 'rejected', 'rejected'])
  await expect(app.electron.evaluate(({ net }, url) => net.fetch(url), url)).rejects.toThrow('BLOCKED_BY_CLIENT')
  expect([(await state(app)).title, connections]).toEqual(['Untitled', 0])
  server.close()
  expect(app.errors.splice(0).join()).toContain('Content Security Policy')
})

test('charts are drawn again, as sharp as before, when the window is zoomed', async ({ app }) => {
  await importData(app, example('penguins.csv'))
  await add(app, 'Mass', regression('body_mass_g ~ flipper_length_mm'))
  await app.menu('show-models')
  await app.page.getByText('Mass', { exact: true }).first().click()
  await app.menu('run')
  const chart = app.page.getByLabel('Result', { exact: true }).locator('[data-drawn]').first()
  const density = async () => {
    await chart.scrollIntoViewIfNeeded()
    return chart.locator('canvas').evaluate((canvas) => canvas.width / canvas.clientWidth)
  }
  await expect.poll(density).toBe(1)
  await app.electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].setZoomFactor(1.25))
  await expect.poll(density).toBeCloseTo(1.25, 2)
})
