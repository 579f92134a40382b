import { refuse } from '@shared/refusal'
import type { Model } from '../model'
import { lbfgsMaximum } from '../numeric/lbfgs'
import { curvatureAt, MAX_NEWTON_SIZE, newtonMaximum, type Curvature, type Objective } from '../numeric/newton'
import { priorQuantile } from './assign'
import type { Posterior } from './posterior'

/** Beyond this, no Hessian is formed at all. */
const MAX_DENSE_SIZE = 300

export interface Mode {
  /** With the latent coordinates where they started. */
  point: Float64Array
  converged: boolean
  /** Of the free parameters, unless there are too many. */
  curvature?: Curvature
}

/** The model's own start, or failing that the middle of the priors. */
export function feasibleStart(posterior: Posterior): Float64Array {
  const point = posterior.start()
  const gradient = new Float64Array(posterior.size)
  if (posterior.evaluate(point, gradient) > -Infinity) return point
  const medians = posterior.free.map((index) => [index, priorQuantile(posterior.priors[index], 0.5)] as const)
  posterior.moveTo(point, new Map(medians.filter(([, median]) => Number.isFinite(median))))
  if (posterior.evaluate(point, gradient) > -Infinity) return point
  return refuse(
    'The data are impossible both at the starting values and at the middle of the priors. ' +
      'Check the fixed values, the limits of the priors and the starting values.'
  )
}

/** The objective over some of its coordinates, with the others held where they are in `point`. */
export function restricted(objective: Objective, point: Float64Array, moving: number[]): Objective {
  if (moving.length === point.length) return objective
  const [whole, pull] = [point.slice(), new Float64Array(point.length)]
  const place = (part: Float64Array): Float64Array => {
    for (let at = 0; at < moving.length; at++) whole[moving[at]] = part[at]
    return whole
  }
  const narrowed: Objective = (part, gradient) => {
    const height = objective(place(part), pull)
    for (let at = 0; at < moving.length; at++) gradient[at] = pull[moving[at]]
    return height
  }
  narrowed.near = (part) => {
    const standIn = objective.near?.(place(part))
    return standIn && restricted(standIn, whole, moving)
  }
  return narrowed
}

/** With `held`, those parameters stay at the given values, and the curvature is still that of them all. */
export function findMode(posterior: Posterior, held = new Map<number, number>()): Mode {
  const { free, scales, reach } = posterior
  const point = feasibleStart(posterior)
  posterior.moveTo(point, held)
  const evaluate = posterior.objective()
  const all = [...free.keys()]
  const moving = all.filter((at) => !held.has(free[at]))
  const part = (vector: Float64Array): Float64Array => Float64Array.from(moving, (at) => vector[at])
  const objective = restricted(evaluate, point, moving)
  const peak =
    moving.length > MAX_NEWTON_SIZE
      ? { ...lbfgsMaximum(objective, part(point), part(scales)), basis: scales }
      : newtonMaximum(objective, part(point), part(scales), part(reach))
  moving.forEach((at, place) => (point[at] = peak.point[place]))
  if (free.length > MAX_DENSE_SIZE) return { point, converged: peak.converged }
  const guess = held.size > 0 ? scales : peak.basis
  const curvature = curvatureAt(restricted(evaluate, point, all), point.slice(0, free.length), guess)
  return { point, converged: peak.converged, curvature }
}

/**
 * With as many other parameters as rows, a model can fit exactly, and its density has a spike of no mass where the
 * errors' scale is zero. These values of the scales keep a search for the bulk of the posterior away from it.
 */
export function scalesToHold({ parameters, rows }: Model, posterior: Posterior): Map<number, number> {
  const scales = posterior.free.filter((index) => parameters[index].role === 'scale')
  if (posterior.free.length - scales.length < rows.used) return new Map()
  return new Map(
    scales.map((index) => {
      const { min, max } = posterior.priors[index]
      return [index, min + Math.min(posterior.unitOf(index), max - min) / 2]
    })
  )
}
