import { addScaled, dot } from '../../numeric/matrix'
import { penalisedSlope, type Step, type Stepper, type Strength } from './stepper'
import type { LossSurface } from './surface'

const MAX_ITERATIONS = 500
/** Where the approximation will change anyway, a solve stops once its squared residual has shrunk this much. */
const FORCING = 1e-4
/** Without a ridge penalty the active columns may reproduce each other, so this share of the diagonal is added. */
const DAMPING = 1e-8
const PROJECTED_SHARES = [1, 0.5, 0.2]

/**
 * Newton's method with the signs held, by conjugate gradients and a projected search (after Moré and Toraldo 1991),
 * for too many active columns to factor. A ridge penalty keeps the system well conditioned, and so do a category's levels.
 */
export class ConjugateGradients implements Stepper {
  active: number[] = []
  private signs: number[] = []
  /** For each active column of a sparse design, its second derivative. */
  private readonly diagonal: Float64Array

  constructor(
    private readonly surface: LossSurface,
    private readonly penalties: Float64Array,
    private readonly coefficients: Float64Array
  ) {
    this.diagonal = new Float64Array(penalties.length)
  }

  enter(column: number, sign: number): boolean {
    if (this.surface.isSparse) this.diagonal[column] = this.surface.curvatures(column, [], this.diagonal)
    this.active.push(column)
    this.signs.push(sign)
    return true
  }

  clear(): void {
    this.active.length = this.signs.length = 0
  }

  step(strength: Strength, tolerance: number): Step {
    const { surface, penalties, coefficients } = this
    let slopes = surface.pulls(this.active).slice(0, this.active.length)
    this.active.forEach((column, at) => {
      slopes[at] = penalisedSlope(slopes[at], strength, penalties[column], this.signs[at], coefficients[column])
    })
    for (let gain = 0; ;) {
      const { move, isExact } = this.solve(slopes, strength, tolerance)
      // How far along the move each coefficient reaches 0.
      const reaches = move.map((change, at) =>
        strength.lasso > 0 && change * this.signs[at] < 0 ? -coefficients[this.active[at]] / change : Infinity
      )
      if (reaches.every((reach) => reach > 1)) {
        this.active.forEach((column, at) => (coefficients[column] += move[at]))
        return { gain: gain + dot(slopes, move), isExact }
      }
      const { share, change, curved } = this.search(slopes, move, reaches, strength)
      const stays = (_: number, at: number): boolean => reaches[at] > share
      gain += 2 * dot(slopes, change) - dot(change, curved)
      this.active.forEach(
        (column, at) => (coefficients[column] = stays(column, at) ? coefficients[column] + change[at] : 0)
      )
      slopes = slopes.map((slope, at) => slope - curved[at]).filter(stays)
      this.active = this.active.filter(stays)
      this.signs = this.signs.filter(stays)
    }
  }

  /** The longest share of the move that gains with coefficients stopped at 0, or else that to the first 0. */
  private search(
    slopes: Float64Array,
    move: Float64Array,
    reaches: Float64Array,
    strength: Strength
  ): { share: number; change: Float64Array; curved: Float64Array } {
    const first = reaches.reduce((least, reach) => Math.min(least, reach))
    for (let attempt = 0; ; attempt++) {
      const share = Math.max(first, PROJECTED_SHARES[attempt] ?? 0)
      const change = move.map((whole, at) => whole * Math.min(share, reaches[at]))
      const curved = this.curve(change, strength)
      if (share === first || 2 * dot(slopes, change) > dot(change, curved)) return { share, change, curved }
    }
  }

  /** The objective's second derivatives times a direction. */
  private curve(direction: Float64Array, { ridge }: Strength): Float64Array {
    const { active, penalties, diagonal } = this
    const curved = this.surface.curve(active, direction)
    for (let at = 0; at < active.length; at++)
      curved[at] += (ridge > 0 ? ridge * penalties[active[at]] ** 2 : DAMPING * diagonal[active[at]]) * direction[at]
    return curved
  }

  /** Scaling by the columns' variances keeps together the many directions that only the penalty curves. */
  private solve(slopes: Float64Array, strength: Strength, tolerance: number): { move: Float64Array; isExact: boolean } {
    const { active, surface, penalties } = this
    const { means, squares } = surface.moments
    const level = surface.curvatures(0, [], slopes)
    const scales = slopes.map((_, at) => {
      const column = active[at]
      const variance = column === 0 ? 1 : Math.max(0, squares[column] - means[column] ** 2)
      return 1 / ((this.diagonal[column] || level * variance) + strength.ridge * penalties[column] ** 2)
    })
    const move = new Float64Array(slopes.length)
    const residual = slopes.slice()
    const direction = new Float64Array(slopes.length)
    let size = redirect(direction, residual, scales, Infinity)
    const enough = Math.max(1e-4 * tolerance, surface.isQuadratic ? 0 : FORCING * size)
    for (let iteration = 0; iteration < MAX_ITERATIONS && size > enough; iteration++) {
      const curved = this.curve(direction, strength)
      const length = size / dot(direction, curved)
      addScaled(move, length, direction)
      addScaled(residual, -length, curved)
      size = redirect(direction, residual, scales, size)
    }
    return { move, isExact: size <= tolerance && strength.ridge > 0 }
  }
}

/** Makes the next conjugate direction, and returns the scaled residual's squared size. */
function redirect(direction: Float64Array, residual: Float64Array, scales: Float64Array, lastSize: number): number {
  let size = 0
  for (let at = 0; at < residual.length; at++) size += scales[at] * residual[at] ** 2
  const kept = size / lastSize
  for (let at = 0; at < residual.length; at++) direction[at] = scales[at] * residual[at] + kept * direction[at]
  return size
}
