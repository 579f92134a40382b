// A normal component that shrinks onto a few rows makes the likelihood as large as one likes, and chance alignments
// of a few rows give lesser spikes (McLachlan and Peel 2000, section 3.10). Neither is a finding.
import { addScaled, cholesky } from '../numeric/matrix'
import { sum } from '../numeric/statistics'
import { isOnFloor } from './normals'

export interface Extent {
  /** How many rows the component holds. */
  rows: number
  covariance: Float64Array
}

export interface Standard {
  /** The covariance of all rows. */
  overall: Float64Array
  /** The fewest rows that can give a component a covariance of its own; 0 when it shares one. */
  fewest: number
  /** The free parameters of one component. */
  parameters: number
}

/** Variance ratios, in the narrowest direction. */
const THIN = 1e-3
const NARROW = 0.05
const SMALL_SHARE = 0.05

function isBelow(covariance: Float64Array, ratio: number, reference: Float64Array): boolean {
  const rest = covariance.slice()
  addScaled(rest, -ratio, reference)
  return cholesky(rest) === undefined
}

const totalRows = (components: Extent[]): number => sum(components.map(({ rows }) => rows))

export function pooledCovariance(components: Extent[]): Float64Array {
  const total = totalRows(components)
  const pooled = new Float64Array(components[0].covariance.length)
  for (const { rows, covariance } of components) addScaled(pooled, rows / total, covariance)
  return pooled
}

/** The first component that is on the floor, or that has hardly any rows and is far thinner than the rest; else −1. */
export function findCollapsed(components: Extent[], fewest: number): number {
  const pooled = pooledCovariance(components)
  return components.findIndex(
    ({ rows, covariance }) => isOnFloor(covariance) || (rows < 2 * fewest && isBelow(covariance, THIN, pooled))
  )
}

/** A maximum with a thin component, or a small and narrow one, must lead the others by what BIC charges for one. */
export function spikeHandicap(components: Extent[], { overall, fewest, parameters }: Standard): number {
  if (findCollapsed(components, fewest) >= 0) return Infinity
  if (fewest === 0) return 0
  const total = totalRows(components)
  const pooled = pooledCovariance(components)
  const small = Math.min(SMALL_SHARE * total, 10 * fewest)
  const isDoubtful = ({ rows, covariance }: Extent): boolean =>
    isBelow(covariance, THIN, overall) || (rows < small && isBelow(covariance, NARROW, pooled))
  return components.some(isDoubtful) ? (parameters / 2) * Math.log(total) : 0
}
