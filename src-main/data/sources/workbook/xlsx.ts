// The parts of an .xlsx file that say what its sheets are and how to read their cells (ECMA-376 part 1, chapter 18).
// No library serves: hucre's stream gives no number formats, and SheetJS needs a sheet as one string, which a full one
// can outgrow.
import { posix } from 'node:path'
import { refuse } from '@shared/refusal'
import type { Context } from '@main/engine/context'
import { enforceLimit } from '../../limits'
import type { Sheet } from '../../sheet'
import { EPOCH_1900, EPOCH_1904 } from '../../values/date-column'
import { numberReader, type NumberReader } from './number-formats'
import { localName, type Parts } from './parts'
import { SheetBuilder, type Workbook } from './sheet-builder'
import { CellText, SheetListener, type Lookups } from './xlsx-cells'
import { enforceSheetLimits } from './xlsx-size'

interface Link {
  id?: string
  type: string
  path: string
}

/** The dates and times among the formats that a file names only by number. Those of East Asia are 27–36 and 50–58. */
const BUILT_IN_FORMATS = new Map([
  ...[14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id) => [id, 'yyyy-mm-dd'] as const),
  ...[18, 19, 20, 21, 32, 33, 34, 35, 45, 52, 53, 55, 56].map((id) => [id, 'h:mm:ss'] as const),
  [46, '[h]:mm:ss'],
  [47, 'mm:ss.0']
])

const isTrue = (flag?: string): boolean => flag === '1' || flag === 'true'
const pathOf = (links: Link[], type: string): string | undefined => links.find((link) => link.type === type)?.path

async function linksOf(parts: Parts, path: string): Promise<Link[]> {
  const { dir, base } = posix.parse(path)
  const [links] = await parts.list(posix.join(dir, '_rels', `${base}.rels`), 'Relationship')
  return links
    .map(({ Id, Type = '', Target = '' }) => ({
      id: Id,
      type: posix.basename(Type),
      path: Target.startsWith('/') ? Target.slice(1) : posix.join(dir, Target)
    }))
    .filter((link) => link.type === 'worksheet' || parts.has(link.path))
}

async function sharedStrings(parts: Parts, path?: string): Promise<string[]> {
  if (!path) return []
  enforceLimit('sharedTextBytes', parts.size(path))
  const [strings, text] = [[] as string[], new CellText()]
  await parts.parse(path, {
    open: (name) => text.open(name),
    text: (piece) => text.add(piece),
    close: (name) => (name === 'si' ? strings.push(text.take()) : text.close(name))
  })
  return strings
}

async function styleReaders(parts: Parts, epoch: number, path?: string): Promise<NumberReader[]> {
  if (!path) return []
  const [formats, styles] = await parts.list(path, 'numFmts/numFmt', 'cellXfs/xf')
  const codes = [...BUILT_IN_FORMATS, ...formats.map(({ numFmtId, formatCode }) => [numFmtId, formatCode] as const)]
  const readers = new Map(codes.map(([id, code = '']) => [Number(id), numberReader(code, epoch)]))
  return styles.map(({ numFmtId }) => readers.get(Number(numFmtId)) ?? Number)
}

export async function openXlsx(parts: Parts, context: Context): Promise<Workbook> {
  const book = pathOf(await linksOf(parts, ''), 'officeDocument') ?? 'xl/workbook.xml'
  if (book.endsWith('.bin')) refuse('The file is a binary workbook (.xlsb). Save it again as .xlsx.')
  const links = await linksOf(parts, book)
  const [listed, [properties], [calculation]] = await parts.list(book, 'sheets/sheet', 'workbook/workbookPr', 'calcPr')
  const epoch = isTrue(properties?.date1904) ? EPOCH_1904 : EPOCH_1900
  const lookups: Lookups = {
    strings: await sharedStrings(parts, pathOf(links, 'sharedStrings')),
    styles: await styleReaders(parts, epoch, pathOf(links, 'styles'))
  }

  async function readSheet(path: string, withoutFormulas = false): Promise<Sheet> {
    await enforceSheetLimits(parts, path, lookups.strings, (fraction) => {
      if (context.due()) context.report({ stage: 'Counting cells', fraction })
    })
    const builder = new SheetBuilder(context)
    const listener = new SheetListener(lookups, builder, withoutFormulas)
    await parts.parse(path, listener, builder.report)
    // Programs that cannot calculate store 0 for every formula, and ask the spreadsheet to do it on opening.
    const { all, zero, uncalculated } = listener.formulas
    if (zero > 0 && zero === all && isTrue(calculation?.fullCalcOnLoad)) return readSheet(path, true)
    return { ...builder.finish(), uncalculated }
  }

  const worksheets = new Map(links.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]))
  const sheets = listed.flatMap(({ name = '', state = 'visible', ...rest }) => {
    const path = worksheets.get(Object.entries(rest).find(([key]) => localName(key) === 'id')?.[1])
    return path ? { name: CellText.unescaped(name), hidden: state !== 'visible', read: () => readSheet(path) } : []
  })
  return { format: 'xlsx', epoch, sheets }
}
