// The window's end of the IPC layer.
import { getCurrentScope, onScopeDispose } from 'vue'
import { unwrap, wrap, type Bridge, type Command, type Events } from '@shared/protocol/core/bridge'
import type { Ask } from '@shared/protocol/core/call'
import { Caller } from '@shared/protocol/core/channel'

const bridge = (window as unknown as { credence: Bridge<File> }).credence
const caller = new Caller((request) => bridge.send(wrap(request)))
const events = new EventTarget()

bridge.listen((parcel) => {
  const message = unwrap(parcel)
  if (message.type === 'event') events.dispatchEvent(new CustomEvent(message.name, { detail: message.payload }))
  else caller.receive(message)
})

/** A copy without Vue's proxies, which cannot be posted. */
function plain(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
  if (Array.isArray(value)) return Array.from(value, plain)
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, plain(field)]))
}

export const ask: Ask = (call, input, options) => caller.ask(call, plain(input) as typeof input, options)

/** Whether a call failed only because its signal was aborted. */
export const wasCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError'

/** Opens a file that was dropped on the window. A failure arrives as a `problem` event. */
export const openDropped = bridge.drop

/** Listens for as long as the calling component or store lives. */
export function onEvent<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): void {
  const controller = new AbortController()
  events.addEventListener(name, (event) => listener((event as CustomEvent).detail), { signal: controller.signal })
  if (getCurrentScope()) onScopeDispose(() => controller.abort())
}

/** Carries out an item of the native menus. */
export function onCommand(command: Command, act: () => unknown): void {
  onEvent('command', (name) => name === command && act())
}
