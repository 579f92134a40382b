import { asCategory, isMissing, rowCount } from '@shared/table/columns'
import type { CategoryColumn, Column, NumericColumn } from '@shared/table/table'
import type { TypedColumn } from '../values/column'
import { AVERAGE } from './footer'

const TOTAL =
  /^(?:(?:grand|overall|sub)[ -]?)?(?:totals?|totale?|totaal|sums?|summe|somme|suma|gesamt\w*|insgesamt|all|σ|合計|合计)(?![\p{L}\d])|\btotals?:?$/iu
/** As a spreadsheet labels them. A bare "Total" in the middle of a table is often a level that is meant. */
const SUBTOTAL = /^sub-?total\b|\S (?:total|ergebnis)$/i
/** Subtotals are made by hand, so the free text of a longer table is not searched for them. */
const MOST_SEARCHED_ROWS = 5000

function tally(values: Float64Array): { sum: number; size: number; count: number; nonzero: number } {
  const found = { sum: 0, size: 0, count: 0, nonzero: 0 }
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue
    found.sum += values[row]
    found.size += Math.abs(values[row])
    found.count++
    if (values[row] !== 0) found.nonzero++
  }
  return found
}

/** Whether the last value is the sum (or mean) of those above: exactly, or give or take the rounding of `shown`. */
function summarises(values: Float64Array, statistic: 'sum' | 'mean', shown?: string): boolean {
  const { sum, size, count, nonzero } = tally(values.subarray(0, -1))
  const decimals = (/[.,](\d+)\D*$/.exec(shown ?? '')?.[1].length ?? 0) + (shown?.includes('%') ? 2 : 0)
  const slack = Math.max(0.5, statistic === 'mean' ? 0 : Math.min(count / 2, Math.sqrt(count)))
  const gap = Math.abs(values.at(-1)! - (statistic === 'mean' ? sum / count : sum))
  return shown === undefined
    ? nonzero > 1 && gap <= 1e-12 * size
    : nonzero > 0 && gap <= slack * 10 ** -decimals + 1e-12 * size
}

const isNumbers = (column: Column): column is NumericColumn => column.type === 'number'

/**
 * Whether the last row, whose cells are `texts`, sums up the others: "yes", "no", or "doubtful" when it only looks so.
 * Without a label that says so it takes more proof, since 1, 2, 3 ends in a sum too.
 */
export function totalVerdict(columns: Column[], texts: string[], rows: number): 'yes' | 'no' | 'doubtful' {
  if (rows < 2) return 'no'
  const numbers = columns.flatMap((column, at) =>
    isNumbers(column) && !isMissing(column, rows - 1) ? [{ values: column.values, text: texts[at] }] : []
  )
  const isAverage = texts.some((text) => AVERAGE.test(text))
  if (isAverage || texts.some((text) => TOTAL.test(text))) {
    if (numbers.some(({ values, text }) => summarises(values, isAverage ? 'mean' : 'sum', text))) return 'yes'
    return texts.some((text) => /^(?:grand )?totals?:?$/i.test(text)) ? 'doubtful' : 'no'
  }
  const sums = numbers.filter(({ values }) => summarises(values, 'sum')).length
  if (sums === 0) return 'no'
  const lacksLabel = columns.some((column, at) => texts[at] === '' && column.missing === 1)
  if (!lacksLabel) return sums > 1 && sums === numbers.length && rows > 3 ? 'yes' : 'no'
  const allAgree = numbers.every(
    ({ values, text }) => summarises(values, 'sum', text) || summarises(values, 'mean', text)
  )
  return allAgree ? 'yes' : 'doubtful'
}

function labelsOf({ column, strays }: TypedColumn): CategoryColumn | undefined {
  if (column.type === 'category') return column
  return column.type === 'text' && rowCount(column) <= MOST_SEARCHED_ROWS ? asCategory(column) : strays
}

/** The rows labelled like "North Total" that add up the rows since the one before, when there are several. */
export function subtotalRows(typed: TypedColumn[]): number[] {
  const numbers = typed.map(({ column }) => column).filter(isNumbers)
  for (const { codes, levels } of typed.flatMap((column) => labelsOf(column) ?? [])) {
    const isLabel = levels.map((level) => SUBTOTAL.test(level))
    const labelled = isLabel.includes(true) ? [...codes.keys()].filter((row) => isLabel[codes[row]]) : []
    const found = labelled.filter((row, at) => {
      const start = at > 0 ? labelled[at - 1] + 1 : 0
      return numbers.some(({ values }) => summarises(values.subarray(start, row + 1), 'sum', String(values[row])))
    })
    if (found.length > 1) return found
  }
  return []
}
