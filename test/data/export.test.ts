import { strFromU8, unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { exportTable, rowsToCsv, rowsToXlsx } from '@main/data/export'
import { open } from './support'

describe('export', () => {
  const FILE =
    '=name,x,on,ok\n=1+1,-1.5,2024-02-29 05:43:21,TRUE\n@a,,1850-01-01,\n"-b, ""c""",1e-300,,FALSE\n+ü,2,2024-03-01,TRUE\n'

  test('CSV marks text that a spreadsheet would run, and leaves negative numbers alone', async () => {
    const bytes = await exportTable({ table: (await open(FILE)).table, format: 'csv' })
    expect(Buffer.from(bytes).toString().split('\r\n')).toEqual([
      `\ufeff"'=name",x,on,ok`,
      `"'=1+1",-1.5,2024-02-29T05:43:21,true`,
      `"'@a",,1850-01-01T00:00:00,`,
      `"'-b, ""c""",1e-300,,false`,
      `"'+ü",2,2024-03-01T00:00:00,true`,
      ''
    ])
    expect(rowsToCsv(['a', 'b'], [['=x', NaN]])).toBe(`\ufeffa,b\r\n"'=x",\r\n`)
  })

  test('a workbook reads back the same and holds no formula', async () => {
    const { table, columns } = await open(FILE)
    const bytes = await exportTable({ table, format: 'xlsx' })
    expect((await open(bytes)).columns).toEqual(columns)
    expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toMatch(/<f[ >]/)
  })

  test('stray cells are written as they were', async () => {
    const { table, loaded } = await open('x\n1\n<0.1\n3\n')
    const strays = loaded.stage.columns.map((typed) => typed.strays)
    expect(Buffer.from(await exportTable({ table: { ...table, strays }, format: 'csv' })).toString()).toContain('<0.1')
  })

  test.each([
    ['a/b:c', 'a b c'],
    ['x'.repeat(40), 'x'.repeat(31)],
    ['history', 'history 1'],
    ['?', 'Sheet']
  ])('a sheet titled %s gets a name that Excel allows', async (title, name) => {
    expect((await open(await rowsToXlsx(title, ['h'], [[1]]))).loaded.read.reading.sheets).toEqual([name])
  })

  test('text that spells an error stays text, and the XML holds no banned character', async () => {
    const bytes = await rowsToXlsx('Levels', ['level'], [['#N/A'], ['a\uffffb']])
    const sheet = strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])
    expect(sheet).toContain('<t>#N/A</t>')
    expect(sheet).toContain('<t>a_xFFFF_b</t>')
  })
})
