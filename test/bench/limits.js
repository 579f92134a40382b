// Gives the command files at and past each limit, and prints what it says, its processor time and its peak memory.
// npm run build && node test/bench/limits.js [part of a name]
import { spawnSync } from 'node:child_process'
import { createWriteStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { ZipFile } from 'yazl'

const COMMAND = join(import.meta.dirname, '../../out/main/cli.js')
const PRINT_USAGE = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))'
const SHEET_ROWS = 1_048_576

/** `start`, then `count` pieces, then `end`. */
function* pieces(start, count, piece, end = '') {
  yield start
  for (let first = 0; first < count; first += 1000)
    yield Array.from({ length: Math.min(1000, count - first) }, (_, at) => piece(first + at)).join('')
  yield end
}

const text = (start, count, piece) => (path) => writeFile(path, pieces(start, count, piece))

const archive = (parts) => (path) => {
  const zip = new ZipFile()
  for (const [name, content] of Object.entries(parts))
    zip.addReadStream(Readable.from(content, { objectMode: false }), name, { compressionLevel: 1 })
  zip.end()
  return pipeline(zip.outputStream, createWriteStream(path))
}

const link = (type, target) =>
  `<Relationships><Relationship Id="r1" Type="relationships/${type}" Target="${target}"/></Relationships>`

const xlsx = (count, row) =>
  archive({
    '_rels/.rels': link('officeDocument', 'book.xml'),
    'book.xml': '<workbook><sheets><sheet name="Data" r:id="r1"/></sheets></workbook>',
    '_rels/book.xml.rels': link('worksheet', 'sheet.xml'),
    'sheet.xml': pieces('<worksheet><sheetData>', count, row, '</sheetData></worksheet>')
  })

const LETTERS = [...'ABCDEFGHIJKLMNOPQRST']
const measure = (row, column) => ((row * 7919 * (column + 3)) % 100_003) / 100
const cell = (letter, row, value) => `<c r="${letter}${row + 1}"${row ? '' : ' t="str"'}><v>${value}</v></c>`
const fullRow = (row) =>
  `<row r="${row + 1}">${LETTERS.map((letter, at) => cell(letter, row, row ? measure(row, at) : letter)).join('')}</row>`
const fullText = (separator) =>
  text(
    `${LETTERS.join(separator)}\n`,
    SHEET_ROWS - 1,
    (row) => `${LETTERS.map((_, at) => measure(row, at)).join(separator)}\n`
  )
const kilobyte = (unit) => () => unit.repeat(1000 / unit.length)

const FILES = {
  'full sheet, 20 columns, .xlsx': xlsx(SHEET_ROWS, fullRow),
  'full sheet, 20 columns, CSV': fullText(','),
  'full sheet, 20 columns, set apart by spaces': fullText(' '),
  '501 MB': text('x\n', 501_000, kilobyte('1\n')),
  '240 million cells, CSV': text('', 480_000, kilobyte(`${'1,'.repeat(49)}1\n`)),
  '240 million rows, CSV': text('', 480_000, kilobyte('1\n')),
  '200 million cells after a sparse start, CSV': text(
    `x,y\n${`1,${'a'.repeat(997)}\n`.repeat(1000)}`,
    400_000,
    kilobyte(`${'1,'.repeat(49)}1\n`)
  ),
  '240 million cells, set apart by spaces': text('', 480_000, kilobyte(`${'1 '.repeat(49)}1\n`)),
  'one line of 480 MB': text('', 480_000, kilobyte('1,')),
  'a quote open for 480 MB': text('x,y\n1,"', 480_000, kilobyte('some,text\n')),
  '2,100 MB unpacked, .xlsx': xlsx(2_100_000, kilobyte(' ')),
  '17,000 million cells, .xlsx': xlsx(SHEET_ROWS, () => '<row><c r="XFD1"><v>1</v></c></row>'),
  '105 million cells, dense .xlsx': xlsx(SHEET_ROWS, () => `<row>${'<c><v>1</v></c>'.repeat(100)}</row>`),
  'a million levels': text('y,group\n', 1_000_000, (row) => `${measure(row, 0)},g${row}\n`)
}

const folder = mkdtempSync(join(tmpdir(), 'credence-limits-'))
const [data, recipe] = [join(folder, 'data'), join(folder, 'recipe.json')]
const read = { columns: [{ name: 'group', type: 'category' }] }
writeFileSync(
  recipe,
  JSON.stringify({ data: { file: data, read }, model: { kind: 'regression', formula: 'y ~ group' } })
)
try {
  for (const [name, write] of Object.entries(FILES).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
    await write(data)
    const command = name.includes('levels') ? ['run', recipe] : ['inspect', data]
    const { stdout, stderr } = spawnSync(process.execPath, ['--import', PRINT_USAGE, COMMAND, ...command], {
      encoding: 'utf8'
    })
    const lines = stderr.split('\n').filter((line) => line && !/^[█░]/.test(line))
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(lines.pop())
    const [seconds, megabytes] = [(userCPUTime + systemCPUTime) / 1e6, maxRSS * 1.024e-3].map(Math.round)
    console.log(`${name}: ${seconds} s, ${megabytes} MB\n  ${stdout.split('\n')[0] || lines[0]}`)
  }
} finally {
  rmSync(folder, { recursive: true })
}
