import { sharedFloats } from '@shared/table/table'
import { addScaled } from '../numeric/matrix'

/**
 * A column of a design matrix: `values` (1 if absent) in the rows where `codes` equals `code` (all if absent), and 0
 * elsewhere. Numeric predictors are the table's own arrays and a category's columns share one array of codes, so a
 * design costs almost no memory and crosses threads without a copy.
 */
export interface DesignColumn {
  name: string
  /** Its index in `Design.terms`. */
  term: number
  values?: Float64Array
  codes?: Int32Array
  code?: number
}

export interface Design {
  rows: number
  /** Whether the first column is the intercept. */
  intercept: boolean
  columns: DesignColumn[]
  /** Each term's label and variables, such as `wt:cyl` with `wt` and `factor(cyl)`. The intercept has none. */
  terms: { label: string; variables: string[] }[]
}

export function designCell({ values, codes, code }: DesignColumn, row: number): number {
  if (codes && codes[row] !== code) return 0
  return values ? values[row] : 1
}

/** Writes `count` rows of the column, from row `first`, to `out` at `offset`. */
export function copyCells(column: DesignColumn, first: number, count: number, out: Float64Array, offset = 0): void {
  const { values, codes, code } = column
  if (!codes) {
    if (values) out.set(values.subarray(first, first + count), offset)
    else out.fill(1, offset, offset + count)
  } else if (values) {
    for (let row = 0; row < count; row++) out[offset + row] = codes[first + row] === code ? values[first + row] : 0
  } else {
    for (let row = 0; row < count; row++) out[offset + row] = Number(codes[first + row] === code)
  }
}

/** The whole column, which must not be modified. */
export function designValues(column: DesignColumn, rows: number): Float64Array {
  if (column.values && !column.codes) return column.values
  const cells = new Float64Array(rows)
  copyCells(column, 0, rows, cells)
  return cells
}

/** One plain column, or neighbours that differ only in their code, of which a row has at most one. */
export interface ColumnRun extends Pick<DesignColumn, 'values' | 'codes'> {
  first: number
  count: number
  /** Each code's column. */
  columnOf?: Map<number, number>
}

export function columnRuns(columns: readonly DesignColumn[]): ColumnRun[] {
  const runs: ColumnRun[] = []
  columns.forEach(({ values, codes, code }, index) => {
    const last = runs.at(-1)
    if (codes && last?.codes === codes && last.values === values && !last.columnOf!.has(code!)) {
      last.columnOf!.set(code!, index)
      last.count++
    } else runs.push({ first: index, count: 1, values, codes, columnOf: codes && new Map([[code!, index]]) })
  })
  return runs
}

/** One row of design × coefficients, where a NaN coefficient counts as 0. */
export function rowProduct(runs: ColumnRun[], coefficients: ArrayLike<number>, row: number): number {
  let total = 0
  for (const { first, values, codes, columnOf } of runs) {
    const index = codes ? columnOf!.get(codes[row]) : first
    if (index !== undefined) total += (coefficients[index] || 0) * (values ? values[row] : 1)
  }
  return total
}

/** design × coefficients + offset, where a NaN coefficient counts as 0. */
export function linearPredictor(
  { columns, rows }: Pick<Design, 'columns' | 'rows'>,
  coefficients: ArrayLike<number>,
  offset?: Float64Array
): Float64Array {
  const eta = offset ? new Float64Array(offset) : new Float64Array(rows)
  for (let index = 0; index < columns.length;) {
    const { codes, values } = columns[index]
    if (!codes) {
      if (coefficients[index]) addScaled(eta, coefficients[index], values ?? new Float64Array(rows).fill(1))
      index++
      continue
    }
    // The columns of one category take a single pass between them.
    const byCode: number[] = []
    for (; columns[index]?.codes === codes && columns[index].values === values; index++) {
      while (byCode.length <= columns[index].code!) byCode.push(0)
      byCode[columns[index].code!] += coefficients[index] || 0
    }
    addByCode(eta, byCode, codes, values)
  }
  return eta
}

function addByCode(eta: Float64Array, byCode: number[], codes: Int32Array, values?: Float64Array): void {
  for (let row = 0; row < eta.length; row++) {
    const coefficient = codes[row] < byCode.length ? byCode[codes[row]] : 0
    if (coefficient) eta[row] += values ? coefficient * values[row] : coefficient
  }
}

/** Row by row, where an absent array stands for ones. */
export function product(first?: Float64Array, second?: Float64Array): Float64Array | undefined {
  if (!first || !second) return first ?? second
  const result = sharedFloats(first.length)
  for (let row = 0; row < first.length; row++) result[row] = first[row] * second[row]
  return result
}
