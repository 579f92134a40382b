import type { FileFilter } from 'electron'
import type { z } from 'zod'
import type { Project } from '@shared/project/project'
import type { Call, CallOptions, Handle } from '@shared/protocol/core/call'
import { replaceFile } from '@main/disk/replace'
import { chooseTarget } from './dialogs'
import type { ProjectWindow } from './window'

/** What a service in main is given for one call. */
export class ShellCall {
  constructor(
    readonly window: ProjectWindow,
    readonly options: CallOptions
  ) {}

  get project(): Project {
    return this.window.open.project
  }

  /** Makes a call of the host as part of this one, with its progress and cancellation. */
  host<Input extends z.ZodType, Output>(call: Call<Input, Output>, input: z.output<Input>): Promise<Output> {
    return this.window.host.ask(call, input as z.input<Input>, this.options)
  }

  /** Asks where to put a file, then makes it and writes it atomically. Gives its path, or undefined if cancelled. */
  async saveFile(
    name: string,
    filters: FileFilter[],
    make: (path: string) => string | Uint8Array | Promise<string | Uint8Array>
  ): Promise<string | undefined> {
    const path = await chooseTarget(this.window, name, filters)
    if (path) await replaceFile(path, await make(path))
    return path
  }
}

/** For the files in `shell/services`, each of which default-exports a list of handlers. */
export const handle: Handle<ShellCall> = (call, run) => ({ call, run })
