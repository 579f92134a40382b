// Names, levels, notes and file names that another program might take for instructions, in everything that is written.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { read as readWorkbook, utils } from '@e965/xlsx'
import { DomUtils, parseDocument } from 'htmlparser2'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { projectSchema } from '@shared/project/project'
import { exportTable, rowsToXlsx } from '@main/data/export'
import { readArchive, writeArchive } from '@main/project/archive'
import { Blobs } from '@main/project/blobs'
import { takeSource } from '@main/project/sources'
import { open } from '../data/support'
import { commandFolder } from './support'

const { folder, credence, file, read, pdfText } = commandFolder()

const NAMES = ['__proto__', 'constructor', '<img src=x>', '{b}{a|c}', '$\\frac{1}$&', '=1+1', 'a_x0020_b']
const LEVELS = ['__proto__', 'toString', '</svg><hr>', '{c}{@x}', '"a" \'b\'', '@SUM(1)', '&amp;']
const CONTROLS = 'a\u001b[2J\u009b\u202e\u0007z'
const SPELT_OUT = 'a\\u001b[2J\\u009b\\u202e\\u0007z'
const HAS_CONTROLS = /(?!\n)[\p{Cc}\u202e]/u

const [RESPONSE, GROUP, ...PREDICTORS] = NAMES
const ROWS = Array.from({ length: 42 }, (_, row) => [
  Math.sin(row),
  LEVELS[row % LEVELS.length],
  ...PREDICTORS.map((_, at) => Math.cos((row + 1) ** 2 * (at + 2)))
])
const CSV = Papa.unparse([NAMES, ...ROWS])
const DATA = file("{b} &lt; $& 'it'.csv", CSV)
const MODEL = { kind: 'regression', formula: `\`${RESPONSE}\` ~ 0 + .` }
const PARAMETERS = [...LEVELS.map((level) => `${GROUP}[${level}]`), ...PREDICTORS]

/** What a browser shows of a report, in the given elements. It must hold none that the text could have made. */
function shown(name, tag) {
  const page = parseDocument(read(name))
  expect(DomUtils.getElementsByTagName((name) => ['img', 'hr', 'script'].includes(name), page)).toEqual([])
  return DomUtils.getElementsByTagName(tag, page).map((element) => DomUtils.textContent(element).trim())
}

async function writeProject(name, data, fields) {
  const blobs = new Blobs(join(folder, `${name}-blobs`))
  mkdirSync(blobs.folder)
  const source = { ...(await takeSource(join(folder, data), blobs)), ...fields.source }
  const project = projectSchema.parse({ ...fields, source })
  await writeArchive(join(folder, name), project, blobs)
  expect(await readArchive(join(folder, name), blobs)).toEqual(project)
  return name
}

test('JSON, draws and an HTML report hold the text as it is', async () => {
  const recipe = file('a.json', JSON.stringify({ data: DATA, model: MODEL, method: { kind: 'bayes', draws: 50 } }))
  const { stdout } = await credence('run', recipe, '--json', '--draws', 'a.csv', '--report', 'a.html')
  const names = JSON.parse(stdout).parameters.map(({ name }) => name)
  expect(names.toSorted()).toEqual([...PARAMETERS, 'sigma'].toSorted())
  expect(Papa.parse(read('a.csv')).data[0]).toEqual(['chain', ...names.map((name) => name.replace(/^=/, "'="))])
  expect([...shown('a.html', 'th'), ...shown('a.html', 'td')]).toEqual(
    expect.arrayContaining([RESPONSE, ...PARAMETERS])
  )
  expect(shown('a.html', 'text')).toEqual(expect.arrayContaining(PARAMETERS))
  expect(shown('a.html', 'title')[0]).toContain(DATA)
})

test('a column named __proto__ takes a prior, and a value to predict from', async () => {
  const model = { kind: 'regression', formula: '`=1+1` ~ 0 + `__proto__`' }
  const method = { kind: 'map', priors: { ['__proto__']: 'fixed(3)' } }
  const recipe = file('named.json', JSON.stringify({ data: DATA, model, method, predict: [{ ['__proto__']: 0.5 }] }))
  const { predictions } = JSON.parse((await credence('run', recipe, '--json')).stdout)
  expect(predictions[0].estimate).toBeCloseTo(1.5, 12)
})

test('a project keeps its names and notes, and prints them as they are', async () => {
  const [name, notes] = [NAMES.join(' '), LEVELS.join(' ')]
  const analyses = [{ id: '__proto__', name, notes, analysis: { model: MODEL } }]
  const project = await writeProject('b.credence', DATA, { analyses, report: { title: '</title><hr>', notes } })
  const { stdout } = await credence('run', project, '--report', 'b.pdf')
  for (const text of [name, notes, ...PARAMETERS]) {
    expect(stdout).toContain(text)
    expect(pdfText('b.pdf').replace(/\s+/g, '')).toContain(text.replace(/\s+/g, ''))
  }
  expect(pdfText('b.pdf')).toContain('</title><hr>')
})

test('exported tables hold the text as it is, and no formula', async () => {
  const { table } = await open(CSV)
  const workbooks = [await exportTable({ table, format: 'xlsx' }), await rowsToXlsx(CONTROLS, NAMES, ROWS)]
  for (const bytes of workbooks) {
    const [sheet] = Object.values(readWorkbook(bytes).Sheets)
    expect(utils.sheet_to_json(sheet, { header: 1 })).toEqual([NAMES, ...ROWS])
    expect(Object.values(sheet).filter((cell) => cell.f)).toEqual([])
  }
  const written = Buffer.from(await exportTable({ table, format: 'csv' })).toString()
  expect(Papa.parse(written.replaceAll(/"'(?=[=@])/g, '"').trim(), { dynamicTyping: true }).data).toEqual([
    NAMES,
    ...ROWS
  ])
  expect(written).not.toMatch(/(^|,)"?[=@]/m)
})

test('control characters are spelt out in the terminal and in a report', async () => {
  const data = file('controls.csv', `${CONTROLS},y\n${`${CONTROLS},1\n${CONTROLS},2\nb,4\nb,6\n`.repeat(5)}`)
  const model = { kind: 'regression', formula: 'y ~ 0 + .' }
  const recipe = (fields) => file('controls.json', JSON.stringify({ data, model, ...fields }))
  const analyses = [{ id: 'a', name: CONTROLS, notes: CONTROLS, analysis: { model } }]
  const runs = [
    await credence('run', recipe({}), '--json'),
    await credence('inspect', data),
    await credence('run', await writeProject('c.credence', data, { analyses }), '--report', 'c.html'),
    await credence('run', recipe({ [CONTROLS]: 1 })),
    await credence('inspect', CONTROLS),
    await credence('run', `--${CONTROLS}`)
  ]
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 2, 2, 2])
  for (const text of [...runs.map(({ stdout, stderr }) => stdout + stderr), read('c.html')]) {
    expect(text).toContain(SPELT_OUT)
    expect(text).not.toMatch(HAS_CONTROLS)
  }
  expect(JSON.parse(runs[0].stdout).parameters[0].name).toBe(`${CONTROLS}[${CONTROLS}]`)
})

test("someone else's project makes the command read and write no other file", async () => {
  const secret = join(folder, file('secret.csv', 'x,y\n1,700\n2,800\n3,950\n'))
  const data = file('own.csv', 'x,y\n1,2\n2,4\n3,5\n4,9\n')
  const model = { kind: 'regression', formula: 'y ~ x' }
  const source = { name: secret, path: secret }
  const peeking = { model, predict: secret }
  const reading = { prepare: [{ kind: 'derive', analysis: peeking }] }
  const analyses = ['a', 'b'].map((id) => ({ id, name: '../escaped', analysis: { model } }))
  const quiet = await writeProject('quiet.credence', data, { source, reading, analyses })
  const bold = await writeProject('bold.credence', data, { analyses: [{ id: 'a', name: '', analysis: peeking }] })
  const before = [readdirSync(folder), readFileSync(join(folder, quiet))]

  const [result] = JSON.parse((await credence('run', quiet, '--json')).stdout).analyses
  expect([result.rows.used, result.parameters[1].estimate]).toEqual([4, expect.closeTo(2.2, 10)])
  expect(await credence('run', bold)).toMatchObject({ status: 2, stderr: expect.stringContaining('no other file') })
  expect([readdirSync(folder), readFileSync(join(folder, quiet))]).toEqual(before)
  expect(existsSync(join(folder, '../escaped'))).toBe(false)
})
