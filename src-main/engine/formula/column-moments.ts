import { moments, sum } from '../numeric/statistics'
import { columnRuns, type Design } from './design'

export interface ColumnMoments {
  mean: number
  variance: number
}

/** The columns of one category take a single pass between them. */
export function columnMoments(
  { columns, rows }: Pick<Design, 'columns' | 'rows'>,
  weights?: Float64Array
): ColumnMoments[] {
  const total = weights ? sum(weights) : rows
  return columnRuns(columns).flatMap(({ first, count, values, codes, columnOf }) => {
    if (!codes) return values ? moments(values, weights) : { mean: 1, variance: 0 }
    const [sums, squares] = [new Float64Array(count), new Float64Array(count)]
    for (let row = 0; row < rows; row++) {
      const index = columnOf!.get(codes[row])
      if (index === undefined) continue
      const [weight, cell] = [weights?.[row] ?? 1, values?.[row] ?? 1]
      sums[index - first] += weight * cell
      squares[index - first] += weight * cell * cell
    }
    return Array.from(sums, (own, at) => ({
      mean: own / total,
      variance: Math.max(0, squares[at] / total - (own / total) ** 2)
    }))
  })
}
