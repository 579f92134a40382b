// Launches the real, built app with a private user-data folder. Only the native dialogs are answered for it.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { _electron, test as base, expect, type ElectronApplication, type Page } from '@playwright/test'
import { findElectron } from '../../src-main/cli/electron'

export { expect }
export const ROOT = resolve(import.meta.dirname, '../..')
export const example = (name: string) => join(ROOT, 'examples', name)
export const pdfText = (path: string) => execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' })

export interface LaunchOptions {
  /** Files to open, as from a file manager. */
  files?: string[]
  switches?: string[]
  env?: Record<string, string>
  /** A packaged app, in place of the checkout. */
  executable?: string
}

/** Runs in main. A dialog with no answer waiting is cancelled. */
function answerDialogs({ dialog }) {
  const state = (globalThis.dialogs = { open: [], save: [], message: [], asked: [] })
  dialog.showOpenDialog = async () => ({ canceled: state.open.length === 0, filePaths: state.open.splice(0, 1) })
  dialog.showSaveDialog = async () => ({ canceled: state.save.length === 0, filePath: state.save.shift() ?? '' })
  dialog.showMessageBox = async (_window, { message, buttons = [], cancelId }) => {
    state.asked.push(message)
    return { response: state.message.length > 0 ? buttons.indexOf(state.message.shift()) : cancelId }
  }
}

export class App {
  /** Uncaught errors and console errors of every page. Any that are left fail the test. */
  readonly errors: string[] = []
  page: Page
  private readonly process
  private readonly exited

  constructor(
    readonly electron: ElectronApplication,
    /** By the clock of `Date.now`. */
    readonly launchedAt: number
  ) {
    this.process = electron.process()
    // Its pipes close only when the processes that it started have ended too.
    this.exited = once(this.process, 'close')
    this.process.stderr.on('data', (text) => process.env.CREDENCE_LOG && process.stderr.write(text))
    const watch = (page: Page) => {
      page.setDefaultTimeout(30_000)
      page.on('pageerror', (error) => this.errors.push(String(error.stack)))
      page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()))
    }
    electron.windows().forEach(watch)
    electron.on('window', watch)
  }

  /** Queues the answer to the next open dialog, save dialog or message box (by its button's label). */
  answer(kind: 'open' | 'save' | 'message', value: string) {
    return this.electron.evaluate((_, [kind, value]) => void globalThis.dialogs[kind].push(value), [kind, value])
  }

  /** The messages of the boxes shown so far. */
  asked(): Promise<string[]> {
    return this.electron.evaluate(() => globalThis.dialogs.asked)
  }

  /** Clicks a native menu item by its id in `src-main/shell/menu.ts`, once it is enabled. */
  async menu(id: string) {
    const click = ({ Menu }, id) => {
      const item = Menu.getApplicationMenu().getMenuItemById(id)
      if (item?.enabled) item.click()
      return item?.enabled
    }
    await expect.poll(() => this.electron.evaluate(click, id), `the menu item "${id}" is enabled`).toBe(true)
  }

  /** File > Open. */
  async open(path: string) {
    await this.answer('open', path)
    await this.menu('open')
  }

  /** Drags a file onto the window. */
  async drop(path: string) {
    const session = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files: [path], dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data })
    }
  }

  setClipboard(text: string) {
    return this.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), text)
  }

  /** Makes a call as the page would, by its name in `src-shared/protocol`. */
  call(name: string, input?: unknown, page = this.page) {
    const send = ([name, input]) =>
      new Promise((resolve, reject) => {
        const id = -Math.random()
        window.credence.listen(([[, reply]]) => {
          if (reply.id === id && reply.type === 'output') resolve(reply.output)
          if (reply.id === id && reply.type === 'failure') reject(new Error(reply.message))
        })
        window.credence.send(new Map([[0, { type: 'call', id, name, input }]]))
      })
    return page.evaluate(send, [name, input])
  }

  /** Sets the size of the page. */
  resize(width: number, height: number) {
    const resize = ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size)
    return this.electron.evaluate(resize, [width, height])
  }

  setTheme(theme: 'light' | 'dark') {
    return this.call('app.changeSettings', { theme })
  }

  /** Writes `test-results/screens/NAME.png`. */
  async screenshot(name: string) {
    await this.page.screenshot({ path: join(ROOT, 'test-results/screens', `${name}.png`) })
  }

  /** Quits as the user would. Unsaved work needs an answer queued first. */
  async quit() {
    await this.electron.close()
    await this.exited
  }

  /** Ends the app as a crash would. */
  async kill() {
    this.process.kill('SIGKILL')
    await this.exited
  }
}

async function start(userData: string, { files = [], switches = [], env, executable }: LaunchOptions) {
  const { command, args } = findElectron()
  const launchedAt = Date.now()
  const electron = await _electron.launch({
    executablePath: executable ?? command,
    args: [...args, `--user-data-dir=${userData}`, ...switches, ...(executable ? [] : [ROOT]), ...files],
    env: { ...process.env, ...env },
    colorScheme: null
  })
  const app = new App(electron, launchedAt)
  await electron.evaluate(answerDialogs)
  app.page = await electron.firstWindow()
  await app.page.locator('#app > *').first().waitFor()
  return app
}

interface Fixtures {
  /** An empty folder for the test's files. The app's user data are in its `user-data`. */
  folder: string
  /** Starts the app; again, after `kill`, with the same user data. */
  launch: (options?: LaunchOptions) => Promise<App>
  /** The app at its welcome screen, 1280 × 720. */
  app: App
}

export const test = base.extend<Fixtures>({
  folder: async ({ playwright: _ }, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'credence-test-')))
    await use(folder)
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  },
  launch: async ({ folder }, use, info) => {
    const apps: App[] = []
    await use(async (options = {}) => {
      apps.push(await start(join(folder, 'user-data'), options))
      return apps.at(-1)
    })
    const picture = { path: info.outputPath('failure.png'), timeout: 5000 }
    if (info.status !== info.expectedStatus) await Promise.allSettled([apps.at(-1)?.page.screenshot(picture)])
    for (const app of apps) await app.kill()
    expect(apps.flatMap((app) => app.errors)).toEqual([])
  },
  app: async ({ launch }, use) => {
    const app = await launch()
    await app.resize(1280, 720)
    await use(app)
  }
})
