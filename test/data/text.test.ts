import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Refusal } from '@shared/refusal'
import { enforceLimit } from '@main/data/limits'
import { load } from '@main/data/load'
import { civilDays } from '@main/data/values/calendar'
import { serialContext } from '@main/engine/context'
import { open } from './support'

const SEEDED = { seed: 3, numRuns: 150 }
const ENCODERS = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'utf-16le': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'utf-16be': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1')
}

describe('encodings', () => {
  test.each(Object.entries(ENCODERS))('%s, under names that begin like binary files', async (_, encode) => {
    for (const name of ['BMI', 'MZ', 'ID3', 'PAR1']) {
      const { columns } = await open(encode(`${name},town\n22,Zürich\n31,Köln\n`))
      expect(columns).toEqual({ [name]: [22, 31], town: ['Zürich', 'Köln'] })
    }
  })

  test('UTF-16 with hardly any Latin text', async () => {
    const note = '東京都の人口密度について調べた結果'.repeat(5)
    expect((await open(ENCODERS['utf-16le'](`${note}\n${note}一\n`))).columns).toEqual({ [note]: [`${note}一`] })
  })
})

describe('separators', () => {
  test.each([
    ['Weight, kg;n\n1,5;2\n2,5;3\n', { 'Weight, kg': [1.5, 2.5], n: [2, 3] }],
    ['a|b\n1|x, y\n2|z, w\n', { a: [1, 2], b: ['x, y', 'z, w'] }],
    ['a,b\n1,x;y\n2,z;w\n', { a: [1, 2], b: ['x;y', 'z;w'] }],
    ['a, b\n1, "x, y"\n2, "z"\n', { a: [1, 2], b: ['x, y', 'z'] }],
    ['sep=|\na,b|c\n1|2\n', { 'a,b': [1], c: [2] }],
    ['height\n1,5\n2,5\n', { height: [1.5, 2.5] }],
    ['home town\nNew York\nSan José\n', { 'home town': ['New York', 'San José'] }],
    ['dose\n5 mg\n10 mg\n', { dose: ['5 mg', '10 mg'] }],
    ['when\n2024-01-02 10:30\n2024-01-03 11:30\n', { when: ['2024-01-02T10:30:00', '2024-01-03T11:30:00'] }],
    ['a\tb\n"Big" one\t1\nsmall\t2\n', { a: ['"Big" one', 'small'], b: [1, 2] }],
    ['x y\n1 2\n3 4\n', { x: [1, 3], y: [2, 4] }],
    ['x   y\n1,5   2\n3,5   4\n', { x: [1.5, 3.5], y: [2, 4] }],
    ['# x y\n1.5 2\n3.5 4\n', { x: [1.5, 3.5], y: [2, 4] }],
    ['"x" "y"\n"r 1" 1 2\n"r 2" 3 4\n', { column1: ['r 1', 'r 2'], x: [1, 3], y: [2, 4] }],
    [
      'Trial of three doses\n\ndose  effect\n----  ------\n   1     2.5\n  10     3.5\n',
      { dose: [1, 10], effect: [2.5, 3.5] }
    ],
    ['city       mean age\nNew York   31\nOslo       40\n', { city: ['New York', 'Oslo'], 'mean age': [31, 40] }],
    ['a    b    c\n1    2    3\n4         6\n     8    9\n', { a: [1, 4, null], b: [2, null, 8], c: [3, 6, 9] }]
  ])('%j', async (file, columns) => expect((await open(file)).columns).toEqual(columns))
})

describe('files that span many chunks', () => {
  const rows = Array.from({ length: 12_000 }, (_, row) => [row, row % 3 ? 'plain' : `a\n${row},"b"\n\nc`])
  const text = `id,note\n${rows.map(([id, note]) => `${id},"${note.replaceAll('"', '""')}"\n`).join('')}`

  test.each(Object.keys(ENCODERS))('%s, with quoted line breaks and one late accent', async (encoding) => {
    const { columns } = await open(ENCODERS[encoding](`${text}12000,Köln €\n`))
    expect(columns).toEqual({ id: [...rows.keys(), 12_000], note: [...rows.map(([, note]) => note), 'Köln €'] })
  })

  test('columns set apart by spaces', async () => {
    const { columns } = await open(`id x\n${rows.map(([id]) => `${id} ${id % 7}.5`).join('\n')}`)
    expect(columns).toEqual({ id: [...rows.keys()], x: rows.map(([id]) => (id % 7) + 0.5) })
  })

  test('lines are counted across chunks', async () => {
    const line = text.split('\n').length
    await expect(open(`${text}1,2,3\n4,5\n`)).rejects.toThrow(`line ${line},`)
    await expect(open(`${text}"1\n","a"b\n4,"5"\n`)).rejects.toThrow(`line ${line + 1} `)
    await expect(open(`${text}1,"never closed\n4,5\n`)).rejects.toThrow(`line ${line} `)
  })
})

describe('properties', () => {
  const label = fc.string({ unit: fc.constantFrom(...'abcxyzäé ,;|"\'\n\t'), maxLength: 12 }).map((text) => `q${text}q`)
  const day = fc.date({ min: new Date('1600-01-01'), max: new Date('2400-01-01'), noInvalidDate: true })
  const record = fc.tuple(fc.integer(), fc.option(fc.double({ noNaN: true, min: -1e14, max: 1e14 })), label, day)
  const dialect = fc.record({
    separator: fc.constantFrom(',', ';', '\t', '|'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    decimal: fc.constantFrom('.', ','),
    encoding: fc.constantFrom(...Object.keys(ENCODERS)),
    quoteAll: fc.boolean()
  })

  test('every way of writing a table reads back the same', () =>
    fc.assert(
      fc.asyncProperty(fc.array(record, { maxLength: 20 }), dialect, async (records, style) => {
        const first = [7, 0.5, 'Größe für später', new Date(0)]
        const rows = [first, ...records].map(([n, x, text, on]) => [
          n,
          x === null ? x : x + 0,
          text,
          on.toISOString().slice(0, 10)
        ])
        const write = (cell) => {
          const text = typeof cell === 'number' ? String(cell).replace('.', style.decimal) : (cell ?? '')
          const needsQuotes = style.quoteAll || /["\n]/.test(text) || text.includes(style.separator)
          return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text
        }
        const names = ['n', 'x', 'text', 'on']
        const file = [names, ...rows].map((row) => row.map(write).join(style.separator)).join(style.end)
        const { columns } = await open(ENCODERS[style.encoding](file), { read: { keep: ['totals'] } })
        expect(columns).toEqual(Object.fromEntries(names.map((name, at) => [name, rows.map((row) => row[at])])))
      }),
      SEEDED
    ))

  test('a decimal is read as the nearest double, and can be had back as text', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.stringMatching(/^-?[1-9]\d{0,7}\.\d{1,7}$/), { minLength: 1 }), async (cells) => {
        const file = `v\n${cells.join('\n')}`
        expect((await open(file)).columns.v).toEqual(cells.map(Number))
        expect((await open(file, { read: { columns: [{ name: 'v', type: 'text' }] } })).columns.v).toEqual(cells)
      }),
      SEEDED
    ))

  test('days are counted as the calendar counts them', () =>
    fc.assert(
      fc.property(day, (date) => {
        const days = civilDays(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate())
        expect(days).toBe(Math.floor(date.getTime() / 86_400_000))
      }),
      SEEDED
    ))

  test('any text gives a table or a refusal', () => {
    const pieces = [
      'a',
      'Total',
      '1',
      '2.5',
      '1,250',
      '03/04/2024',
      'NA',
      '<1',
      '#',
      '"',
      ',',
      ',',
      ';',
      ' ',
      '  ',
      '\t',
      '\n',
      '\n',
      '\n',
      '\0',
      '%'
    ]
    return fc.assert(
      fc.asyncProperty(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: 'max' }), async (text) => {
        const outcome = await open(text).catch((error) => error)
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(Refusal)
        else expect(new Set(outcome.names).size).toBe(Math.max(1, outcome.table.columns.length))
      }),
      { ...SEEDED, numRuns: 1500 }
    )
  })
})

describe('refusals', () => {
  test.each([
    [' \n,,\n', /empty/],
    ['<!DOCTYPE html><table></table>', /web page/],
    [Uint8Array.from({ length: 400 }, (_, at) => (at % 4) * 60), /not text/],
    [`${'a,'.repeat(20_000)}a\n`, /16,384 columns/],
    ['x y z\n1 2 3\n4 5\n6 7 8\n', /Line 3 has 2 cells/]
  ])('file %#', (file, message) => expect(open(file)).rejects.toThrow(message))

  test('a path that is no file', async () => {
    await expect(load({ data: { file: 'nowhere.csv' } }, serialContext)).rejects.toThrow(/does not exist/)
    await expect(load({ data: { file: '.' } }, serialContext)).rejects.toThrow(/folder/)
  })

  test('a full sheet of rows is within the limit', () => {
    expect(() => enforceLimit('cells', 1_048_576 * 90)).not.toThrow()
    expect(() => enforceLimit('cells', 100_000_001)).toThrow(/100,000,000 cells/)
  })
})
