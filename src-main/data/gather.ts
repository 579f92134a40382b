// Joins the pieces of one column, which are spread over a sheet's blocks.
import { sharedFloats } from '@shared/table/table'
import { FORM_COUNT, WORD, WORD_BREAK, type CellBlock } from './cells'

/** One column's cells, at the rows of the table. */
export interface ColumnCells {
  values: Float64Array
  forms: Uint8Array
  /** How many cells have each form. */
  formCounts: Int32Array
  /** Those that the rows use. They are distinct, unless there are more than MOST_DISTINCT_WORDS. */
  words: string[]
  wordCounts: number[]
}

export const MOST_DISTINCT_WORDS = 20_000

class Gatherer {
  values: Float64Array
  forms: Uint8Array
  words: string[] = []
  wordCounts: number[] = []
  private known = new Map<string, number>()
  private next = 0

  constructor(rows: number) {
    this.values = sharedFloats(rows)
    this.forms = new Uint8Array(rows)
  }

  /** Appends the block's rows from `start` to `end`. */
  add(block: CellBlock, column: number, start: number, end: number): void {
    const [from, to] = [this.next, (this.next += end - start)]
    if (column >= block.width) return void this.values.fill(NaN, from, to)
    const offset = column * block.rows
    this.values.set(block.values.subarray(offset + start, offset + end), from)
    this.forms.set(block.forms.subarray(offset + start, offset + end), from)
    if (this.forms.subarray(from, to).includes(WORD)) this.renumber(block.words[column].split(WORD_BREAK), from, to)
  }

  /** Turns indices of a block's words into indices of the column's. */
  private renumber(words: string[], from: number, to: number): void {
    const { values, forms, wordCounts } = this
    const indices = new Int32Array(words.length).fill(-1)
    for (let row = from; row < to; row++) {
      if (forms[row] !== WORD) continue
      const word = values[row] | 0
      if (indices[word] < 0) indices[word] = this.indexOf(words[word])
      values[row] = indices[word]
      wordCounts[indices[word]]++
    }
  }

  private indexOf(word: string): number {
    if (this.words.length <= MOST_DISTINCT_WORDS) {
      const index = this.known.get(word)
      if (index !== undefined) return index
      this.known.set(word, this.words.length)
    }
    this.wordCounts.push(0)
    return this.words.push(word) - 1
  }
}

/** The column at the `rows` rows where `kept` is 1. */
export function gatherColumn(blocks: CellBlock[], column: number, kept: Uint8Array, rows: number): ColumnCells {
  const gatherer = new Gatherer(rows)
  let offset = 0
  for (const block of blocks) {
    const own = kept.subarray(offset, (offset += block.rows))
    let start = own.indexOf(1)
    while (start >= 0) {
      const gap = own.indexOf(0, start)
      const end = gap < 0 ? own.length : gap
      gatherer.add(block, column, start, end)
      start = own.indexOf(1, end)
    }
  }
  const { values, forms, words, wordCounts } = gatherer
  return { values, forms, words, wordCounts, formCounts: countForms(forms) }
}

function countForms(forms: Uint8Array): Int32Array {
  const counts = new Int32Array(FORM_COUNT)
  for (let row = 0; row < forms.length; row++) counts[forms[row]]++
  return counts
}
