import { refuse } from '@shared/refusal'
import { withoutGaps } from '@shared/table/columns'
import { usableColumn, type NumericColumn, type Table } from '@shared/table/table'
import { cholesky, submatrix } from '../numeric/matrix'
import { extent, moments, range } from '../numeric/statistics'

/** Standardised value = (value − centre) / scale. */
export interface Scaling {
  centre: number
  scale: number
}

/** The share of a column's variance below which the others are taken to reproduce it. */
const COLLINEAR = 1e-9

/** Beyond this, even a difference or a few SDs can overflow. */
const LARGEST = 1e305

export function measurement(table: Table, name: string): NumericColumn {
  const column = usableColumn(table, name)
  return 'values' in column ? column : refuse(`"${name}" is a ${column.type} column, and this model needs numbers.`)
}

export function measurements(table: Table, names: string[], most: number): NumericColumn[] {
  if (names.length > most) refuse(`This model takes at most ${most} columns, and ${names.length} are chosen.`)
  const repeated = names.find((name, index) => names.indexOf(name) < index)
  if (repeated !== undefined) refuse(`The column "${repeated}" is chosen twice.`)
  return names.map((name) => measurement(table, name))
}

/** The mean and SD (divisor n) of the values that are there. Refuses a column that does not vary. */
export function scalingOf({ name, values, missing }: NumericColumn): Scaling {
  const present = missing > 0 ? withoutGaps(values) : values
  if (present.length === 0) refuse(`"${name}" has no values.`)
  const [least, greatest] = extent(present)
  if (least === greatest) refuse(`"${name}" has the same value in every row used, so there is nothing in it to model.`)
  const size = Math.max(-least, greatest)
  if (size > LARGEST) refuse(`"${name}" has values too large to compute with: the limit is 1e305. Change its units.`)
  // Squares of very large or very small values would overflow or vanish.
  const unit = size > 1e100 || size < 1e-100 ? size : 1
  const { mean, variance } = moments(unit === 1 ? present : present.map((value) => value / unit))
  return { centre: mean * unit, scale: Math.sqrt(variance) * unit }
}

export function standardised(values: Float64Array, { centre, scale }: Scaling): Float64Array {
  const scaled = new Float64Array(values.length)
  for (let row = 0; row < values.length; row++) scaled[row] = (values[row] - centre) / scale
  return scaled
}

/** Refuses the first column that earlier ones reproduce, given the correlations of all. */
export function refuseCollinear(correlations: Float64Array, names: string[]): void {
  const isRegular = (count: number): boolean => {
    const root = cholesky(submatrix(correlations, range(count)))
    return root !== undefined && range(count).every((index) => root[index * (count + 1)] ** 2 > COLLINEAR)
  }
  if (isRegular(names.length)) return
  const redundant = names.find((_, index) => !isRegular(index + 1))
  refuse(`"${redundant}" can be worked out exactly from the columns before it. Leave it out.`)
}

/** How many different rows the columns hold, counting no further than `most` and passing over empty cells. */
export function distinctRows(columns: Float64Array[], most: number): number {
  const found: number[] = []
  for (let row = 0; row < columns[0].length && found.length < most; row++) {
    const matches = (other: number): boolean => columns.every((values) => values[row] === values[other])
    if (matches(row) && !found.some(matches)) found.push(row)
  }
  return found.length
}
