import { app, BrowserWindow, nativeTheme, screen } from 'electron'
import { CHANNELS, type Events, type WindowMessage } from '@shared/protocol/core/bridge'
import { messageOf, Responder } from '@shared/protocol/core/channel'
import { Refusal } from '@shared/refusal'
import type { OpenProject } from '@main/project/open-project'
import { Chores } from './chores'
import type { Desk } from './desk'
import { choose } from './dialogs'
import { HostProcess } from './host-process'
import { answer } from './ipc'
import { bundled } from './paths'
import { mayClose } from './saving'
import { PAGE, SAFE_PREFERENCES } from './security'
import { UnfinishedEdits } from './unfinished'

/** A page that crashes again this soon would only go on crashing. */
const CRASH_LOOP_MILLISECONDS = 5000

function createBrowser({ width, height, maximized }: Desk['preferences']['values']['window']): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize
  const browser = new BrowserWindow({
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    icon: bundled('packaging/icon.png'),
    minWidth: 960,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#171a21' : '#ffffff',
    webPreferences: { ...SAFE_PREFERENCES, preload: bundled('out/preload/preload.cjs'), devTools: !app.isPackaged }
  })
  if (maximized) browser.maximize()
  return browser
}

/** One project on screen: its page, its engine and its document. Losing either of the first two loses no work. */
export class ProjectWindow {
  readonly browser: BrowserWindow
  readonly host: HostProcess
  readonly responder = new Responder(
    (reply) => this.send(reply),
    (name, input, options) => answer(this, name, input, options),
    console.error
  )
  readonly chores = new Chores((busy) => this.emit('busy', busy))
  readonly unfinished: UnfinishedEdits = new UnfinishedEdits(() =>
    this.unheard ? this.unfinished.hear('done') : this.emit('finish-edits', undefined)
  )
  /** Problems wait here until the page is listening. */
  private unheard?: string[] = []
  private closing = false
  private lastCrash = 0

  constructor(
    readonly desk: Desk,
    public open: OpenProject
  ) {
    this.host = new HostProcess(
      () => this.open,
      (id, run) => void this.open.attach(id, run),
      (isSilent) => this.emit('silent', isSilent)
    )
    this.browser = createBrowser(desk.preferences.values.window)
    this.browser.on('page-title-updated', (event) => event.preventDefault())
    this.browser.on('focus', desk.onChange)
    this.browser.on('close', (event) => {
      event.preventDefault()
      this.attempt(() => this.close())
    })
    this.browser.webContents.on('did-navigate', () => this.losePage())
    // Navigating from inside this event crashes main.
    this.browser.webContents.on('render-process-gone', () => setImmediate(() => this.attempt(() => this.revive())))
    desk.windows.add(this)
    this.adopt(open)
    // The engine's threads would compete with the page for the cores, so they start once it has loaded.
    this.attempt(() => this.browser.loadURL(PAGE).then(() => this.host.wake()))
  }

  /** Shows another project in place of a blank one. */
  adopt(project: OpenProject): this {
    if (project !== this.open) void this.open.close()
    this.open = project
    project.onChange = () => this.refresh()
    project.onJournalError = (error) =>
      this.report(`Save soon: if Credence crashed now, your latest changes would be lost. ${messageOf(error)}`)
    this.refresh()
    return this
  }

  comeForward(): void {
    if (this.browser.isMinimized()) this.browser.restore()
    this.browser.show()
  }

  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    this.send({ type: 'event', name, payload })
  }

  /** The page has asked for the project, so it is listening. */
  greet(): void {
    const problems = this.unheard ?? []
    this.unheard = undefined
    for (const problem of problems) this.emit('problem', problem)
  }

  report(problem: string): void {
    if (this.unheard) this.unheard.push(problem)
    else this.emit('problem', problem)
  }

  /** Does something that no call is waiting for, and shows its failure in the window. */
  attempt(action: () => unknown): void {
    void (async () => action())().catch((error) => {
      if (!(error instanceof Refusal)) console.error(error)
      this.report(messageOf(error))
    })
  }

  private send(message: WindowMessage): void {
    if (this.browser.isDestroyed() || this.browser.webContents.isCrashed()) return
    this.browser.webContents.send(CHANNELS.message, message)
  }

  private refresh(): void {
    if (this.browser.isDestroyed()) return
    const { state, isBlank } = this.open
    this.browser.setTitle(isBlank ? 'Credence' : `${state.title}${state.unsaved ? ' •' : ''} – Credence`)
    this.browser.setDocumentEdited(state.unsaved)
    this.emit('project', state)
    this.desk.onChange()
  }

  private losePage(): void {
    this.responder.abandon()
    this.unheard ??= []
    this.unfinished.hear('done')
  }

  private async revive(): Promise<void> {
    this.losePage()
    const again = Date.now() - this.lastCrash < CRASH_LOOP_MILLISECONDS
    const detail = 'Your project is unharmed, and can still be saved from the File menu.'
    const question = { message: 'The window keeps crashing.', detail }
    if (again && (await choose(this.browser, question, ['Reload', 'Cancel'])) === 'Cancel') return
    this.lastCrash = Date.now()
    this.report('The window crashed and has been reloaded. Your project is unharmed.')
    await this.browser.loadURL(PAGE)
  }

  private async close(): Promise<void> {
    if (this.closing) return
    this.closing = true
    if (!(await mayClose(this).finally(() => (this.closing = false)))) return
    this.closing = true
    const { width, height } = this.browser.getNormalBounds()
    await this.desk.preferences.change({ window: { width, height, maximized: this.browser.isMaximized() } })
    this.responder.abandon()
    this.host.close()
    await this.open.close().catch(console.error)
    this.desk.windows.delete(this)
    this.browser.destroy()
  }
}
