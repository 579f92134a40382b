import { symmetricEigen } from './eigen'
import { addScaled, diagonalMatrix, dot, multiplyMatrices, multiplyVector, transpose } from './matrix'

/** Returns the value at a point and overwrites the gradient. −∞ or NaN marks a point that is not allowed. */
export interface Objective {
  (point: Float64Array, gradient: Float64Array): number
  /** A cheaper objective that has the same Hessian at the point, if there is one. */
  near?(point: Float64Array): Objective | undefined
}

export interface Peak {
  point: Float64Array
  value: number
  converged: boolean
}

export interface Curvature {
  /** Its columns are directions in which the objective falls as a standard normal's log density: B·B′ = −H⁻¹. */
  basis: Float64Array
  /** False where the surface is flat or curves upward in some direction, so that B·B′ is no covariance. */
  definite: boolean
}

/** With more coordinates, a Hessian by differences costs more than the extra steps of L-BFGS. */
export const MAX_NEWTON_SIZE = 40
const MAX_ITERATIONS = 500
/** In standard errors, so that rounding and truncation errors are alike in every direction. */
const DIFFERENCE_STEP = 1e-3
const MAX_STRETCH = 1e3
/** The squared distance to the maximum, in standard errors. */
const TOLERANCE = 1e-16

/** The change in the gradient along a direction, by central differences, shortening the step near a forbidden region. */
function gradientChange(objective: Objective, point: Float64Array, direction: Float64Array): Float64Array {
  const [ahead, behind] = [new Float64Array(point.length), new Float64Array(point.length)]
  const shifted = (step: number): Float64Array => point.map((value, index) => value + step * direction[index])
  for (let step = DIFFERENCE_STEP; step > 1e-15; step /= 100) {
    const allowed = Number.isFinite(objective(shifted(step), ahead) + objective(shifted(-step), behind))
    const change = behind.map((value, index) => (value - ahead[index]) / (2 * step))
    if (allowed && change.every(Number.isFinite)) return change
  }
  return new Float64Array(point.length)
}

/** Measures the Hessian along the basis and returns the basis that whitens it, with how far the old one was off. */
function whiten(objective: Objective, point: Float64Array, basis: Float64Array): Curvature & { distortion: number } {
  const size = point.length
  const directions = transpose(basis)
  const measured = new Float64Array(size * size)
  for (let index = 0; index < size; index++) {
    const change = gradientChange(objective, point, directions.subarray(index * size, (index + 1) * size))
    measured.set(multiplyVector(directions, change), index * size)
  }
  const mirrored = transpose(measured)
  const symmetric = measured.map((value, at) => (value + mirrored[at]) / 2)
  if (!symmetric.every(Number.isFinite)) return { basis, definite: false, distortion: Infinity }
  const { values, vectors } = symmetricEigen(symmetric)
  // Taking magnitudes turns a saddle into a peak, so the step always climbs (Dauphin et al. 2014).
  const stretches = values.map((value) => Math.min(MAX_STRETCH, 1 / Math.sqrt(Math.abs(value))))
  return {
    basis: multiplyMatrices(
      basis,
      vectors.map((value, at) => value * stretches[at % size])
    ),
    definite: values[0] * MAX_STRETCH ** 2 > 1,
    distortion: Math.max(...stretches.map((stretch) => Math.max(stretch, 1 / stretch)))
  }
}

/** The curvature at a point, from a first guess at each coordinate's scale or from an earlier basis. */
export function curvatureAt(whole: Objective, point: Float64Array, guess: Float64Array): Curvature {
  if (point.length === 0) return { basis: guess, definite: true }
  const objective = whole.near?.(point) ?? whole
  let current = whiten(
    objective,
    point,
    guess.length === point.length && point.length > 1 ? diagonalMatrix(guess) : guess
  )
  for (let pass = 0; pass < 6 && current.distortion > 2; pass++) current = whiten(objective, point, current.basis)
  return { basis: current.basis, definite: current.definite && current.distortion <= 2 }
}

/** Halves the step until it gains enough (Armijo). Near the top, where rounding hides gains, it only must not lose. */
export function climbAlong(
  objective: Objective,
  from: Peak,
  step: Float64Array,
  slope: number,
  gradient: Float64Array
): Peak | undefined {
  const noise = 1e-13 * (1 + Math.abs(from.value))
  for (let length = 1; length > 1e-18; length /= 2) {
    const point = from.point.slice()
    addScaled(point, length, step)
    // A step that rounds to nothing would pass the test below, and be taken again and again.
    if (length < 1 && point.every((value, index) => value === from.point[index])) break
    const value = objective(point, gradient)
    const enough = value >= from.value + 1e-4 * length * slope - (length === 1 ? noise : 0)
    if (enough && value < Infinity && gradient.every(Number.isFinite)) return { point, value, converged: false }
  }
  return undefined
}

/**
 * Newton's method, with the Hessian taken from differences of the gradient in coordinates that the last Hessian
 * whitened, which makes it blind to units and to ill conditioning. No coordinate moves more than its `reach` a step.
 */
export function newtonMaximum(
  objective: Objective,
  start: Float64Array,
  scales: Float64Array,
  reach?: Float64Array
): Peak & { basis: Float64Array } {
  const gradient = new Float64Array(start.length)
  let peak: Peak = { point: start, value: objective(start, gradient), converged: start.length === 0 }
  let basis = diagonalMatrix(scales)
  if (!Number.isFinite(peak.value) || start.length === 0) return { ...peak, basis }
  let lastDecrement = Infinity
  let whitened: ReturnType<typeof whiten> | undefined
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    // A Hessian that is still bringing the top much nearer with each step is kept.
    let pull = multiplyVector(transpose(basis), gradient)
    if (!whitened?.definite || !(dot(pull, pull) < lastDecrement / 30)) {
      whitened = whiten(objective.near?.(peak.point) ?? objective, peak.point, basis)
      basis = whitened.basis
      pull = multiplyVector(transpose(basis), gradient)
    }
    const decrement = dot(pull, pull)
    const stalled = decrement < 1e-9 && decrement > lastDecrement / 10
    if ((decrement < TOLERANCE && (whitened.definite || iteration > 5)) || stalled)
      return { ...peak, converged: true, basis }
    const step = multiplyVector(basis, pull)
    const excess = reach ? Math.max(1, ...step.map((move, index) => Math.abs(move) / reach[index])) : 1
    const next = climbAlong(
      objective,
      peak,
      step.map((move) => move / excess),
      decrement / excess,
      gradient
    )
    if (!next) return { ...peak, converged: decrement < 1e-5, basis }
    ;[peak, lastDecrement] = [next, decrement]
  }
  return { ...peak, basis }
}
