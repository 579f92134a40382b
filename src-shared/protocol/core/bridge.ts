import type { AppState } from '../app'
import type { ProjectState } from '../project'
import type { Reply, Request } from './channel'

export const CHANNELS = { request: 'credence:request', message: 'credence:message', drop: 'credence:drop' } as const

/** Menu items that the window carries out. */
export type Command =
  | 'show-data'
  | 'show-models'
  | 'show-compare'
  | 'show-report'
  | 'new-analysis'
  | 'duplicate'
  | 'run'
  | 'cancel-runs'
  | 'rerun-out-of-date'
  | 'export-pdf'
  | 'export-html'
  | 'settings'
  | 'help'
  | 'undo'
  | 'redo'

export interface Busy {
  label: string
  fraction?: number
  cancellable: boolean
}

/** How long a job may report nothing before the window says that it may be stuck. */
export const SILENCE_SECONDS = 30

/** What main tells the window unasked. */
export interface Events {
  project: ProjectState
  app: AppState
  command: Command
  /** Something that was not asked for through a call has failed: a menu item, a drop, the engine. */
  problem: string
  /** Opening, saving or reloading is under way, or (undefined) has ended. */
  busy: Busy | undefined
  /** Whether a job of the engine has reported nothing for `SILENCE_SECONDS`. */
  silent: boolean
  /** The project is about to be saved or closed. The page answers with `project.finishing`. */
  'finish-edits': undefined
}

export type WindowMessage = Reply | { type: 'event'; name: keyof Events; payload: unknown }

/**
 * Electron copies a plain object between the page and the preload script by assigning its fields, which loses one named
 * `__proto__`. It passes a Map, and all that is in it, by structured cloning.
 */
export type Parcel<Message> = Map<0, Message>
export const wrap = <Message>(message: Message): Parcel<Message> => new Map([[0, message]])
export const unwrap = <Message>(parcel: Parcel<Message>): Message => parcel.get(0)!

/** All that the preload script gives the page. */
export interface Bridge<DroppedFile> {
  send(request: Parcel<Request>): void
  listen(listener: (message: Parcel<WindowMessage>) => void): void
  /** Takes a file, never a path, so that the page can open only what the user handed it. */
  drop(file: DroppedFile): void
}
