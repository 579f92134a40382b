import { truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readBytes } from '@main/data/file'
import { enforceTextLimits } from '@main/data/sources/text-size'
import { Parts } from '@main/data/sources/workbook/parts'
import { enforceSheetLimits } from '@main/data/sources/workbook/xlsx-size'
import { Blobs } from '@main/project/blobs'
import { takeSource } from '@main/project/sources'
import { temporaryFolder } from '../project/support'
import { odsOf, open, xlsxOf } from './support'

const repeated = (rows, columns, text = '1') =>
  odsOf(`<table:table-row table:number-rows-repeated="${rows}">
    <table:table-cell table:number-columns-repeated="${columns}"><text:p>${text}</text:p></table:table-cell>
  </table:table-row>`)

/** The archive's directory says that its last part unpacks to `size` bytes. */
function withStatedSize(archive, size) {
  const bytes = Buffer.from(archive)
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24)
  return bytes
}

test('a file past the limit is neither read nor copied', async () => {
  const folder = temporaryFolder()
  const path = join(folder, 'huge.csv')
  writeFileSync(path, 'x\n1\n')
  truncateSync(path, 500_000_001)
  await expect(readBytes(path)).rejects.toThrow('larger than 500 MB, which is the limit')
  await expect(takeSource(path, new Blobs(join(folder, 'absent')))).rejects.toThrow('larger than 500 MB')
})

test.each([
  ['16,384 columns', () => `${'x,'.repeat(16_384)}x\n`],
  ['16,384 columns', () => xlsxOf('<row><c r="ZZZZZZ1"><v>1</v></c></row>')],
  ['16,384 columns', () => repeated(1, 1e15)],
  ['100,000,000 cells', () => repeated(1e15, 1)],
  ['100,000,000 cells', () => repeated(1_048_576, 96)],
  ['20,000,000 lines', () => `x${'\n'.repeat(20_000_001)}`],
  ['10 MB', () => Buffer.alloc(11_000_000, '1,')],
  ['500,000,000 characters', () => repeated(1_000_000, 1, 'x'.repeat(501))],
  ['4,000,000 characters', () => repeated(1, 1, '<text:s text:c="2000000000"/>')],
  ['4,000,000 characters', () => xlsxOf(`<row><c t="str"><v>${'x'.repeat(4_000_001)}</v></c></row>`)],
  ['2,000 MB', () => withStatedSize(xlsxOf('', '', 9), 2_100_000_000)],
  ['100 MB', () => Buffer.concat([Buffer.from('d0cf11e0', 'hex')], 100_000_001)]
])('a file with more than %s is refused (%#)', async (limit, make) => {
  await expect(open(make())).rejects.toThrow(`than ${limit}, which is the limit.`)
})

describe('text is counted before it is parsed', () => {
  const wide = `${'1,'.repeat(9)}${','.repeat(990)}1\n`
  const count = (line, start = '') =>
    enforceTextLimits(Buffer.concat([Buffer.from(start), Buffer.alloc(102_000_000, line)]), ',')

  test.each([
    ['dense from the start', ''],
    ['after a sparse start', `1,${'a'.repeat(997)}\n`.repeat(1000)],
    ['after a quote inside a cell', '5" disk,1\n']
  ])('too many cells, %s', (_, start) => expect(() => count(wide, start)).toThrow('100,000,000 cells'))

  test.each([
    ['separators inside quotes', `1,"a""${','.repeat(2000)}a"\n`],
    ['empty cells after the last filled one', `1${','.repeat(2000)}""\n`],
    ['letters of UTF-16 whose bytes are those of line ends', Buffer.from(`${'മലയാളം'.repeat(9)}\n`, 'utf16le')]
  ])('%s do not count', (_, line) => expect(() => count(line)).not.toThrow())

  test.each(['\n', '\r', '\r\n'])('lines that end in %j, up to the limit exactly', (end) => {
    const lines = (count) => Buffer.alloc(count * (1 + end.length), `1${end}`)
    expect(() => enforceTextLimits(lines(20_000_000))).not.toThrow()
    expect(() => enforceTextLimits(lines(20_000_001))).toThrow('20,000,000 lines')
  })

  test('cells set apart by spaces, unless the spaces may be inside cells', () => {
    const spaced = (line) => enforceTextLimits(Buffer.alloc(210_000_000, line), ' ')
    expect(() => spaced(`${'1 '.repeat(49)}1\n`)).toThrow('100,000,000 cells')
    expect(() => spaced(`${'a '.repeat(49)} 1\n`)).not.toThrow()
  })

  test('an endless line', () => expect(() => count('a', 'x\n1\n')).toThrow('longer than 10 MB'))
})

describe('a sheet is counted before it is parsed', () => {
  // Column XFD is the 16,384th, so 6,103 such rows are within the limit, and 6,104 past it.
  const rows = (cell, count = 6104) => `<row><c r="A1"><v>1</v></c>${cell}</row>`.repeat(count)
  const count = async (sheet) =>
    enforceSheetLimits(await Parts.open(xlsxOf(sheet)), 'xl/sheet.xml', [' ', 'text'], () => undefined)

  test.each([
    '<c r="XFD1"><v>1</v></c>',
    '<c r="XFD1" t="s"><v>1</v></c>',
    '<c r="XFD1"><f>A1</f><v>1</v></c>',
    '<c r="XFD1" t="inlineStr"><is><t>text</t></is></c>'
  ])('rows that reach %s', async (cell) => {
    await count(`<dimension ref="A1:XFD1048576"/>${rows(cell, 6103)}`)
    await expect(count(`<dimension ref="A1"/>${rows(cell)}`)).rejects.toThrow('100,000,000 cells')
  })

  test('cells that do not state their place', async () => {
    const last = (cells) => `<row>${'<c/>'.repeat(cells - 2)}<c s="1"><v>1</v></c><c><v>1</v></c></row>`
    const others = rows('<c r="XFD1"><v>1</v></c>', 6103)
    await count(others + last(8448))
    await expect(count(others + last(8449))).rejects.toThrow('100,000,000 cells')
  })

  test.each([
    '<c r="XFD1" s="1"/>',
    '<c r="XFD1" t="s"><v>0</v></c>',
    '<c r="XFD1" t="str"><f>""</f><v></v></c>',
    '<c r="XFD1" t="inlineStr"><is><t> </t></is></c>',
    '<!-- <c r="XFD1"><v>1</v></c> -->'
  ])('%s is no cell', (cell) => expect(count(rows(cell))).resolves.toBeUndefined())
})

test('a category of too many levels is refused', async () => {
  const file = `id\n${Array.from({ length: 2_000_001 }, (_, row) => `k${row}`).join('\n')}`
  await expect(open(file, { read: { columns: [{ name: 'id', type: 'category' }] } })).rejects.toThrow(
    '2,000,000 levels'
  )
})

test('a workbook cannot unpack to more than it states', async () => {
  const bytes = withStatedSize(xlsxOf(' '.repeat(1_000_000), '', 9), 1000)
  await expect(open(bytes)).rejects.toThrow(/damaged.*too many bytes/)
})

test('preparation cannot take a table past the limit', async () => {
  const names = Array.from({ length: 2000 }, (_, at) => `x${at}`)
  const rows = Array.from({ length: 101 }, (_, row) => names.map((_, at) => ((row * at) % 7) + 0.5))
  const prepare = [{ kind: 'reshape', columns: names.slice(1000), names: 'name', values: 'value' }]
  await expect(open([names, ...rows].join('\n'), { prepare })).rejects.toThrow('100,000,000 cells')
})

test('a note in the last column of a sheet costs only its own row', async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => `<row><c><v>${row % 9}</v></c></row>`)
  rows[10_000] = '<row><c><v>1</v></c><c r="XFD1" t="str"><v>see me</v></c></row>'
  const { table, messages } = await open(xlsxOf(`<row><c t="str"><v>x</v></c></row>${rows.join('')}`))
  expect([table.rows, table.columns.length]).toEqual([20_000, 1])
  expect(messages).toContain('see me')
})

test('a full sheet of 1,048,576 rows is read', async () => {
  const rows = Array.from({ length: 1_048_575 }, (_, row) => `<row><c><v>${row}</v></c></row>`)
  const { table, column } = await open(xlsxOf(`<row><c t="str"><v>x</v></c></row>${rows.join('')}`))
  expect([table.rows, column('x').values.at(-1)]).toEqual([1_048_575, 1_048_574])
})
