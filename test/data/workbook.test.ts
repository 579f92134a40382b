import { readFileSync } from 'node:fs'
import { utils, write } from '@e965/xlsx'
import { writeOds } from 'hucre'
import { describe, expect, test } from 'vitest'
import { odsOf, open, workbook, xlsxOf } from './support'

const day = (text) => new Date(`${text}Z`)
const ROWS = [
  ['Trial export'],
  [],
  [null, 'on', 'dose', 'ok', 'code'],
  [null, day('2024-02-29T05:43:21'), 1.25, true, '007'],
  [null, day('2024-03-01T00:00:00'), '2.5', false, '012', null, 'check this'],
  [null, null, '#N/A', null, '013'],
  [null, day('2024-03-02T00:00:00'), 4, true, '014']
]
const TABLE = {
  on: ['2024-02-29T05:43:21', '2024-03-01', null, '2024-03-02'],
  dose: [1.25, 2.5, null, 4],
  ok: ['TRUE', 'FALSE', null, 'TRUE'],
  code: ['007', '012', '013', '014']
}

describe('workbooks', () => {
  test.each([
    ['1900', () => workbook({ Data: ROWS })],
    ['1904', () => workbook({ Data: ROWS }, { dateSystem: '1904' })],
    ['ods', () => writeOds({ sheets: [{ name: 'Data', rows: ROWS }] })]
  ])('%s', async (_, write) => {
    const { columns, messages } = await open(await write())
    expect(columns).toEqual(TABLE)
    expect(messages).toMatch(/row 1 \("Trial export"\)[^]*row 5 \("check this"\)/)
  })

  test('a cover sheet is passed over, and any sheet can be named', async () => {
    const bytes = await workbook({ Notes: [['Read me'], ['Made up']], Data: ROWS, More: [['x'], [1]] })
    const first = await open(bytes)
    expect(first.messages).toMatch(/"Data" was read.*"Notes" and "More"/)
    expect((await open(bytes, { sheet: 'More' }, first.loaded)).columns).toEqual({ x: [1] })
    await expect(open(bytes, { sheet: 'data' })).rejects.toThrow(/Did you mean "Data"/)
  })

  test('a full last column with no name is kept', async () => {
    const { columns } = await open(
      await workbook({
        S: [
          ['a', 'b'],
          [1, 2, 3],
          [4, 5, 6],
          [7, 8, 1]
        ]
      })
    )
    expect(columns).toEqual({ a: [1, 4, 7], b: [2, 5, 8], column3: [3, 6, 1] })
  })

  test('dates that lost their format are strays until retyped, in the epoch of the workbook', async () => {
    const bytes = await workbook({ S: [['on'], [day('2024-03-01T00:00:00')], [43889]] }, { dateSystem: '1904' })
    expect((await open(bytes)).column('on').problem).toMatch(/43889/)
    const prepare = [{ kind: 'retype', column: 'on', type: 'date' }]
    expect((await open(bytes, { prepare })).columns.on).toEqual(['2024-03-01', '2024-02-29'])
  })
})

test.each(['xlsx', 'xls', 'ods'])('a table that LibreOffice saved as .%s reads as it was typed', async (format) => {
  const { columns, loaded } = await open(readFileSync(`test/fixtures/formats.${format}`))
  expect(loaded.read.reading).toMatchObject({ format, sheet: 'Data', sheets: ['Lookup', 'Data'], skipped: [] })
  expect(columns).toEqual({
    zip: ['01234', '90210', '00501', '00501'],
    shift: ['48:00:00', '28:00:00', '12000:00:00', '06:00:00'],
    clock: ['07:12:00', '00:00:00', '23:59:59', '12:00:00'],
    day: ['2024-02-29T05:43:21', '1900-03-01T12:00:00', '2024-03-01', '1999-12-31'],
    price: [1250.5, 7, 3.25, 3.25],
    share: [0.125, 0.5, 1, 0],
    label: ['a  b 😀', 'two\nlines', '<b>&', 'é'],
    joined: ['1234x', '90210x', '501x', '501x'],
    ratio: [null, 1, 0.5, 0.25],
    ok: ['TRUE', 'TRUE', 'FALSE', 'FALSE']
  })
})

test('a workbook of Excel 95 is read', async () => {
  const book = utils.book_new(utils.aoa_to_sheet([['cost?'], [1.5], [4]]))
  const bytes = write(book, { bookType: 'biff5', type: 'buffer' })
  // The euro sign of Windows-1252, which the library does not write.
  bytes[bytes.indexOf('cost?') + 4] = 0x80
  expect((await open(bytes)).columns).toEqual({ 'cost€': [1.5, 4] })
})

describe('the cells of an .xlsx file', () => {
  const HEADER = '<row><c t="str"><v>x</v></c><c t="str"><v>y</v></c></row>'
  const withFormulas = (...values) =>
    HEADER + values.map((value, at) => `<row><c><v>${at + 5}</v></c><c><f>A1</f><v>${value}</v></c></row>`).join('')
  const RECALCULATED = '<calcPr fullCalcOnLoad="1"/>'

  test.each([
    ['nothing', ['', '']],
    ['zero', [0, 0]]
  ])('formulas for which a program stored %s are missing, and reported', async (_, values) => {
    const { columns, messages } = await open(xlsxOf(withFormulas(...values), RECALCULATED))
    expect(columns.y).toEqual([null, null])
    expect(messages).toContain('no result for 2 formulas')
  })

  test('formulas that came to zero are kept', async () => {
    expect((await open(xlsxOf(withFormulas(0, 0)))).columns.y).toEqual([0, 0])
    expect((await open(xlsxOf(withFormulas(0, 3), RECALCULATED))).columns.y).toEqual([0, 3])
  })

  test('text is joined from its runs, unescaped, and read without reading aids', async () => {
    const text = '<r><t>&#128512; </t></r><r><t>a_x000D_\nb _x005F_x0041_</t></r><rPh><t>aid</t></rPh>'
    const { columns } = await open(
      xlsxOf(`${HEADER}<row><c t="inlineStr"><v>1</v><is>${text}</is></c><c><v>1</v></c></row>`)
    )
    expect(columns.x).toEqual(['😀 a\nb _x0041_'])
  })

  test('dates and times written as text are read without their rounding error', async () => {
    const rows = [
      ['2024-02-29', '02:29:59.99999999999680375'],
      ['2024-03-01T07:12:04.99999999999680375', '14:00:00.000']
    ].map((cells) => `<row>${cells.map((cell) => `<c t="d"><v>${cell}</v></c>`).join('')}</row>`)
    expect((await open(xlsxOf(HEADER + rows.join('')))).columns).toEqual({
      x: ['2024-02-29', '2024-03-01T07:12:05'],
      y: ['02:30:00', '14:00:00']
    })
  })

  test('empty rows are counted', async () => {
    const rows = [2, 3, 7].map((line) => `<row r="${line}"><c><v>${line}</v></c><c r="B${line}"><v>1.5</v></c></row>`)
    expect((await open(xlsxOf(HEADER + rows.join('')))).messages).toContain('3 empty rows')
  })
})

test('an .ods moment that shows only its clock keeps its date, and elapsed hours stay hours', async () => {
  // 45,000 days after 30 December 1899 is 15 March 2023.
  const time = (shown) =>
    `<table:table-cell office:value-type="time" office:time-value="PT1080009H30M00S"><text:p>${shown}</text:p></table:table-cell>`
  const names = ['at', 'took'].map((name) => `<table:table-cell><text:p>${name}</text:p></table:table-cell>`)
  const rows = [names, [time('09:30'), time('1080009:30:00')]]
  const { columns } = await open(
    odsOf(rows.map((cells) => `<table:table-row>${cells.join('')}</table:table-row>`).join(''))
  )
  expect(columns).toEqual({ at: ['2023-03-15T09:30:00'], took: ['1080009:30:00'] })
})

test('an .ods sheet keeps its repeated rows and those printed on every page, and ignores its styled margin', async () => {
  const number = '<table:table-cell office:value-type="float" office:value="7" table:number-columns-repeated="2"/>'
  const margin = '<table:table-cell table:style-name="ce1" table:number-columns-repeated="16000"/>'
  const names = ['a', 'b'].map((name) => `<table:table-cell><text:p>${name}</text:p></table:table-cell>`).join('')
  const { columns } = await open(
    odsOf(`<table:table-header-rows><table:table-row>${names}</table:table-row></table:table-header-rows>
      <table:table-row table:number-rows-repeated="3">${number}${margin}</table:table-row>
      <table:table-row table:number-rows-repeated="1048570">${margin}</table:table-row>`)
  )
  expect(columns).toEqual({ a: [7, 7, 7], b: [7, 7, 7] })
})

describe('a workbook that is not whole is refused', () => {
  const ROW = '<row><c><v>12345</v></c></row>'
  const changed = Buffer.from(xlsxOf(ROW))
  changed.write('9', changed.indexOf('12345'))
  const whole = readFileSync('test/fixtures/formats.xls')

  test.each([
    ['cut short', xlsxOf(ROW).subarray(0, 400)],
    ['a changed digit', changed],
    ['a sheet that stops halfway', xlsxOf(`${ROW}<!--`)],
    ['text that is not there', xlsxOf('<row><c t="s"><v>3</v></c></row>')],
    ['endless nesting', xlsxOf('<a>'.repeat(1000))],
    ['half an .xls file', whole.subarray(0, whole.length / 2)]
  ])('%s', (_, bytes) => expect(open(bytes)).rejects.toThrow(/damaged/))

  test('an .xls file with any sector of its rows blanked', async () => {
    const rows = Array.from({ length: 1000 }, (_, row) => [row + 0.5, -row])
    const book = utils.book_new(utils.aoa_to_sheet([['a', 'b'], ...rows]), 'Data')
    const file = write(book, { type: 'buffer', bookType: 'biff8' })
    expect((await open(file)).table.rows).toBe(1000)
    for (let start = 8192; start < 28_000; start += 512)
      await expect(open(Buffer.from(file).fill(0, start, start + 512))).rejects.toThrow(/damaged.*breaks off/)
  })
})
