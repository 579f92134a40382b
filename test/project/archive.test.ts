import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import seedrandom from 'seedrandom'
import { expect, test } from 'vitest'
import { Refusal } from '@shared/refusal'
import { entryKey, hashOf } from '@main/project/keys'
import { OpenProject } from '@main/project/open-project'
import { unpack } from '@main/project/packing'
import { runOf, savedProject } from './support'

/** Rewrites a saved project with another ZIP library, as someone else might. */
function rewrite(path, change) {
  const files = unzipSync(readFileSync(path))
  const manifest = JSON.parse(strFromU8(files['project.json']))
  change(manifest, files)
  manifest.checksum = hashOf(manifest.project)
  writeFileSync(path, zipSync({ ...files, 'project.json': strToU8(JSON.stringify(manifest)) }))
}

test('a project reopens with its data, recipes and fits', async () => {
  const { open, reopen } = await savedProject()
  const back = await reopen()
  expect(back.project).toEqual(open.project)
  expect(back.state).toMatchObject({ title: 'study', unsaved: false, outOfDate: [] })
  expect(Buffer.from(await back.blobs.get(back.project.source.blob))).toEqual(readFileSync('examples/penguins.csv'))
  expect(unpack((await back.blobs.get(back.project.analyses[0].run.fit)).buffer).values).toEqual(
    Float64Array.of(1.5, NaN)
  )
})

test.each([
  ['a newer format', (manifest) => (manifest.version = 2), 'saved by a newer Credence'],
  ['a newer field', (manifest) => Object.assign(manifest, { savedBy: '99.0.0' }, { project: { added: 1 } }), '99.0.0'],
  ['another format', (manifest) => (manifest.format = 'other'), 'not a Credence project'],
  ['a path for a blob', (manifest) => (manifest.project.source.blob = '../x'), '"source.blob" is not valid'],
  ['a missing part', (manifest, files) => delete files[`blobs/${manifest.project.source.blob}`], 'a part is missing'],
  ['a changed part', (manifest, files) => files[`blobs/${manifest.project.source.blob}`].fill(48, 99, 100), 'checksum'],
  ['a repeated id', ({ project }) => project.analyses.push(project.analyses[0]), 'share an id'],
  ['an entry that climbs out', (_, files) => (files['../escaped'] = strToU8('x')), 'damaged'],
  ['too many parts', (_, files) => Object.assign(files, Array(20_000).fill(new Uint8Array())), 'project is 20,000'],
  ['an enormous document', ({ project }) => (project.report.notes = ' '.repeat(33 * 2 ** 20)), 'limit on']
])('%s is refused, and the file is left as it was', async (_, change, message) => {
  const { path, reopen, root, folder } = await savedProject()
  rewrite(path, change)
  const before = readFileSync(path)
  await expect(reopen()).rejects.toThrow(message)
  expect(readFileSync(path).equals(before)).toBe(true)
  expect([readdirSync(root).length, readdirSync(folder).length]).toEqual([2, 2])
})

test('a cut or corrupted file is refused, or else opens unchanged', async () => {
  const { open, path, reopen } = await savedProject()
  const whole = readFileSync(path)
  const random = seedrandom('damage')
  const place = () => Math.floor(random() * whole.length)
  for (let trial = 0; trial < Number(process.env.FUZZ_RUNS ?? 150); trial++) {
    const damaged = Buffer.from(whole)
    // The archive's directory is at its end, and deserves its share of the damage.
    damaged[trial % 2 ? place() : whole.length - 1 - (place() % 500)] ^= 1 << (trial % 8)
    writeFileSync(path, trial % 5 ? damaged : whole.subarray(0, place()))
    const outcome = await reopen().catch((error) => error)
    if (outcome instanceof OpenProject) expect(outcome.project).toEqual(open.project)
    else expect(outcome).toBeInstanceOf(Refusal)
  }
})

test('a result stays current when reading fills in a default that the file lacks', async () => {
  const { path, reopen } = await savedProject()
  rewrite(path, ({ project }) => {
    delete project.analyses[0].analysis.level
    project.analyses[0].run.key = entryKey(project, project.analyses[0])
  })
  expect((await reopen()).state.outOfDate).toEqual([])
})

test('a result is out of date when its recipe was edited outside Credence', async () => {
  const { path, reopen } = await savedProject()
  rewrite(path, ({ project }) => (project.analyses[0].analysis.level = 0.5))
  expect((await reopen()).state.outOfDate).toEqual(['a'])
})

const PANEL = { x: { title: '' }, y: { title: '' }, marks: [] }

test.each([
  ['text where a number belongs', { panels: [{ ...PANEL, marks: [{ kind: 'point', opacity: '"><script>' }] }] }],
  ['an element where text belongs', { caption: { __v_isVNode: true, type: 'iframe', shapeFlag: 1 } }],
  ['a field that no block has', { innerHTML: '<hr>' }]
])('a result with %s is never shown, and its recipe is kept', async (_, forged) => {
  const { open, path, reopen } = await savedProject()
  const reopenedWith = async (fields) => {
    const chart = { kind: 'chart', id: 'c', title: '', caption: '<hr>', panels: [PANEL], ...fields }
    await open.attach('a', await runOf(open, 'a', 'forged', [chart]))
    await open.save(path)
    return (await reopen()).project.analyses
  }
  expect(await reopenedWith({})).toEqual(open.project.analyses)
  const { run, ...entry } = open.project.analyses[0]
  expect(await reopenedWith(forged)).toEqual([entry])
})

test.each([
  ['one data file or one fit in a project is 2,000 MB', ({ source }) => source.blob, 2001],
  ['the tables and charts of one result is 128 MB', ({ analyses }) => analyses[0].run.result, 129]
])('the limit on %s, before anything is unpacked', async (limit, blobOf, megabytes) => {
  const { open, path, reopen } = await savedProject()
  const bytes = readFileSync(path)
  // In the archive's directory, an entry's unpacked size is 22 bytes before its name.
  bytes.writeUInt32LE(megabytes * 2 ** 20, bytes.lastIndexOf(`blobs/${blobOf(open.project)}`) - 22)
  writeFileSync(path, bytes)
  await expect(reopen()).rejects.toThrow(`The limit on ${limit}`)
})
