import { setFlagsFromString } from 'node:v8'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Team } from '@main/host/team'

function faultyTeam() {
  const team = new Team({ script: new URL('./faulty-thread.js', import.meta.url), threads: 2 })
  onTestFinished(() => team.close())
  return (name, options?) => team.run('data', name, {}, options)
}

test.each([
  ['throws', /JSON/],
  ['exits', /stopped unexpectedly/]
])('a thread that %s fails its job, and the job behind it runs', async (name, message) => {
  const run = faultyTeam()
  const [failing, next] = [run(name), run('works')]
  await expect(failing).rejects.toThrow(message)
  expect(await next).toBe('done')
})

test('a thread that hangs is ended by Cancel', async () => {
  const run = faultyTeam()
  const controller = new AbortController()
  const hanging = run('hangs', { signal: controller.signal, onProgress: () => controller.abort() })
  await expect(hanging).rejects.toMatchObject({ name: 'AbortError' })
  expect(await run('works')).toBe('done')
})

test('a silent job is told of but left to run, until it reports again or is cancelled', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const heard = []
  const script = new URL('./faulty-thread.js', import.meta.url)
  const team = new Team({ script, threads: 1, onSilence: () => heard.push(team.isSilent) })
  onTestFinished(() => team.close())
  const step = new Int32Array(new SharedArrayBuffer(4))
  let onReport
  const reported = () => new Promise((resolve) => (onReport = resolve))
  const job = team.run('data', 'pauses', step, { onProgress: () => onReport() })
  await reported()
  vi.advanceTimersByTime(29_000)
  team.cancelIfSilent()
  expect(heard).toEqual([])
  vi.advanceTimersByTime(3_600_000)
  expect(heard).toEqual([true])
  Atomics.store(step, 0, 1)
  await reported()
  expect(heard).toEqual([true, false])
  vi.advanceTimersByTime(30_000)
  team.cancelIfSilent()
  await expect(job).rejects.toThrow('cancelled while the engine was silent')
  expect(await team.run('data', 'works', {})).toBe('done')
  vi.advanceTimersByTime(3_600_000)
  expect(heard).toEqual([true, false, true, false])
})

test('a thread that runs out of memory says so, and the next job runs', async () => {
  // Threads that start from now on get a small heap, which is quick to fill.
  setFlagsFromString('--max-old-space-size=64')
  onTestFinished(() => setFlagsFromString('--max-old-space-size=0'))
  const run = faultyTeam()
  await expect(run('fills')).rejects.toThrow(/memory/)
  expect(await run('works')).toBe('done')
})
