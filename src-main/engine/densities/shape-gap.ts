// Whether values have the shape of a fitted distribution.
import { formatValue } from '@shared/document/format'
import { spacedIndices } from '@shared/document/thinning'
import type { Distribution } from '../numeric/distributions'

const SORTED_ROWS = 20_000
const COMPARED_ROWS = 100
/** Chance takes the gap times the root of the rows past this in under 1 fit in 100 (Lilliefors 1967, 1969). */
const CHANCE_GAP = 1.3
/** A smaller gap matters little, however certain it is. */
const NOTABLE_GAP = 0.03

/** Kolmogorov's distance. A density's cdf may pass anywhere through the step at a tie, which rounding explains. */
function largestGap(values: Float64Array, law: Distribution): number {
  const sorted = Float64Array.from(spacedIndices(values.length, SORTED_ROWS), (row) => values[row]).sort()
  const compared = new Set(spacedIndices(sorted.length, COMPARED_ROWS).map((rank) => sorted[rank]))
  const gaps = [...compared].map((value) => {
    const [below, upTo] = [sorted.indexOf(value) / sorted.length, (sorted.lastIndexOf(value) + 1) / sorted.length]
    const fitted = law.cdf(value)
    return law.discrete ? Math.abs(fitted - upTo) : Math.max(fitted - upTo, below - fitted)
  })
  return Math.max(0, ...gaps)
}

/** How the values depart from the law, as a clause, or undefined if chance could explain it. */
export function shapeGap(values: Float64Array, law: Distribution): string | undefined {
  const gap = largestGap(values, law)
  return gap > Math.max(NOTABLE_GAP, CHANCE_GAP / Math.sqrt(values.length))
    ? `the share of values below some point is off by ${formatValue(gap, 'percent')}`
    : undefined
}
