// The cells of one sheet of an .xlsx file (ECMA-376 part 1, 18.3.1.4).
import type { RawCell } from '../../cells'
import { enforceLimit } from '../../limits'
import { durationText, type NumberReader } from './number-formats'
import type { Attributes, Listener } from './parts'
import { place, type SheetBuilder } from './sheet-builder'

/** What cells refer to by number. */
export interface Lookups {
  strings: string[]
  styles: NumberReader[]
}

/** Gathers a value, or the runs of a text without the reading aids that Japanese text carries. */
export class CellText {
  private text = ''
  private inText = false
  private inReadingAid = false

  static unescaped(text: string): string {
    return text
      .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
      .replace(/\r+\n?/g, '\n')
  }

  open(name: string): void {
    // Some programs write a value as well, before the text that is shown.
    if (name === 'is') this.text = ''
    if (name === 'rPh') this.inReadingAid = true
    this.inText = (name === 'v' || name === 't') && !this.inReadingAid
  }

  add(piece: string): void {
    if (this.inText) enforceLimit('cellCharacters', (this.text += piece).length)
  }

  close(name: string): void {
    if (name === 'rPh') this.inReadingAid = false
    this.inText = false
  }

  take(): string {
    const { text } = this
    this.text = ''
    return text.includes('_') || text.includes('\r') ? CellText.unescaped(text) : text
  }
}

/** From 0, for a reference such as `AB12`. */
export function columnOf(reference: string): number {
  let column = 0
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = 26 * column + (reference.charCodeAt(at) & 31)
  return column - 1
}

/** A strict workbook writes a time of day as text, with its rounding error: `02:29:59.99999999999680375`. */
function isoValue(text: string, reader?: NumberReader): RawCell {
  const [hours, minutes, seconds] = /^(\d\d):(\d\d):(\d\d(?:\.\d+)?)$/.exec(text)?.slice(1).map(Number) ?? []
  if (hours === undefined) return text
  const days = (hours + (minutes + seconds / 60) / 60) / 24
  const formatted = reader?.(days)
  return typeof formatted === 'string' ? formatted : durationText(days, false)
}

function cellValue(text: string, { t: type = 'n', s: style = '0' }: Attributes, { strings, styles }: Lookups): RawCell {
  if (type === 'b') return text === '1' || text.toLowerCase() === 'true'
  if (type === 'd') return isoValue(text, styles[Number(style)])
  if (type === 's') {
    if (strings[Number(text)] === undefined) throw new Error('a cell refers to text that is not there')
    return strings[Number(text)]
  }
  const value = type === 'n' && text.trim() ? Number(text) : NaN
  return Number.isFinite(value) ? (styles[Number(style)] ?? Number)(value) : text
}

export class SheetListener implements Listener {
  readonly formulas = { all: 0, zero: 0, uncalculated: 0 }
  private readonly content = new CellText()
  private row: RawCell[] = []
  private line = 0
  private column = -1
  private cell?: Attributes
  private isFormula = false

  constructor(
    private readonly lookups: Lookups,
    private readonly builder: SheetBuilder,
    private readonly withoutFormulas: boolean
  ) {}

  open(name: string, attributes: Attributes): void {
    if (this.cell) {
      this.content.open(name)
      this.isFormula ||= name === 'f'
    } else if (name === 'c') {
      this.cell = attributes
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1
      this.isFormula = false
    } else if (name === 'row') {
      this.line = Number(attributes.r) || this.line + 1
      this.column = -1
    }
  }

  text(piece: string): void {
    this.content.add(piece)
  }

  close(name: string): void {
    if (name === 'c' && this.cell) this.finishCell(this.cell)
    else if (name === 'row') this.builder.add(this.line, this.row.splice(0))
    else this.content.close(name)
  }

  private finishCell(cell: Attributes): void {
    let text = this.content.take()
    if (this.isFormula) {
      if (this.withoutFormulas) text = ''
      this.formulas.all++
      if (text === '0') this.formulas.zero++
      if (text === '' && cell.t !== 'str') this.formulas.uncalculated++
    }
    if (text !== '') place(this.row, this.column, cellValue(text, cell, this.lookups))
    this.cell = undefined
  }
}
