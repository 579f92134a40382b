// A mixture's components, in standardised units: their shapes, and their M step.
import type { MixtureSpec } from '@shared/recipe/models/mixture'
import { floored, normalFromMoments, VARIANCE_FLOOR } from '../../em/normals'
import { addScaled, diagonalMatrix, diagonalOf } from '../../numeric/matrix'
import { sum } from '../../numeric/statistics'
import type { Component, Rows } from './passes'

export type Shape = MixtureSpec['covariance']

/** What EM needs, as plain data. */
export interface MixtureData {
  rows: Rows
  size: number
  shape: Shape
  /** What standardising added to each row's log density. */
  logScale: number
}

/** In SDs. */
const TWINS = 1e-3

export const isDense = (shape: Shape): boolean => shape === 'full' || shape === 'tied'

/** The free parameters of one covariance matrix. */
export function covarianceParameters(shape: Shape, columns: number): number {
  return isDense(shape) ? (columns * (columns + 1)) / 2 : shape === 'diagonal' ? columns : 1
}

/** Its weight, mean and own covariance. */
export const componentParameters = (shape: Shape, columns: number): number =>
  1 + columns + covarianceParameters(shape, columns)

/** The fewest rows that can give a component a covariance of its own. */
export const fewestRows = (shape: Shape, columns: number): number =>
  shape === 'tied' ? 0 : shape === 'full' ? columns + 1 : 2

/** A point of EM holds each component's weight, mean and covariance in turn. */
export function pointOf(components: Component[]): Float64Array {
  const columns = components[0].mean.length
  const width = 1 + columns + columns ** 2
  const point = new Float64Array(components.length * width)
  components.forEach(({ weight, mean, covariance }, index) => {
    point[index * width] = weight
    point.set(mean, index * width + 1)
    point.set(covariance, index * width + 1 + columns)
  })
  return point
}

export function componentsOf(point: Float64Array, columns: number): Component[] {
  const components: Component[] = []
  for (let at = 0, width = 1 + columns + columns ** 2; at < point.length; at += width) {
    const covariance = point.subarray(at + 1 + columns, at + width)
    components.push({ weight: point[at], mean: point.subarray(at + 1, at + 1 + columns), covariance })
  }
  return components
}

/** Each component's own mean and covariance, with the number of rows that it holds as its weight. */
export function summarise(moments: Float64Array, about: Component[]): Component[] {
  const width = moments.length / about.length
  return about.map(({ mean: centre }, index) => {
    const { mean, covariance } = normalFromMoments(moments.subarray(index * width, (index + 1) * width), centre)
    return { weight: moments[index * width], mean, covariance }
  })
}

function shaped(covariance: Float64Array, shape: Shape): Float64Array {
  if (isDense(shape)) return floored(covariance)
  const variances = diagonalOf(covariance)
  if (shape === 'spherical') variances.fill(sum(variances) / variances.length)
  return diagonalMatrix(variances.map((variance) => Math.max(variance, VARIANCE_FLOOR)))
}

/** The most likely components of the given shape, with weights that sum to 1. */
export function constrain(components: Component[], shape: Shape): Component[] {
  const total = components.reduce((sum, { weight }) => sum + weight, 0)
  let shared: Float64Array | undefined
  if (shape === 'tied') {
    shared = new Float64Array(components[0].covariance.length)
    for (const { weight, covariance } of components) addScaled(shared, weight / total, covariance)
    shared = floored(shared)
  }
  return components.map(({ weight, mean, covariance }) => ({
    weight: weight / total,
    mean,
    covariance: shared ?? shaped(covariance, shape)
  }))
}

/** Whether two components are the same, which makes the point a smaller mixture that EM cannot leave. */
export function hasTwins(components: Component[]): boolean {
  const areTwins = ({ mean, covariance }: Component, other: Component): boolean => {
    const sd = (column: number): number => Math.sqrt(covariance[column * (mean.length + 1)])
    const unit = (at: number): number => sd(at % mean.length) * sd(Math.floor(at / mean.length))
    return (
      mean.every((value, column) => Math.abs(value - other.mean[column]) < TWINS * sd(column)) &&
      covariance.every((value, at) => Math.abs(value - other.covariance[at]) < TWINS * unit(at))
    )
  }
  return components.some((component, index) => components.slice(0, index).some((other) => areTwins(component, other)))
}
