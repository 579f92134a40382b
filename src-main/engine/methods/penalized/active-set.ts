import type { CoreKernels } from '../../kernels/core'
import { kernels, scratchFloats } from '../../kernels/scratch'
import { penalisedSlope, type Step, type Stepper, type Strength } from './stepper'
import type { LossSurface } from './surface'

/** The kernels in `assembly/triangular.ts`. */
export interface TriangularKernels extends CoreKernels {
  substituteForward(root: number, stride: number, size: number, vector: number): void
  substituteBackward(root: number, stride: number, size: number, vector: number): void
  appendToRoot(root: number, stride: number, size: number, above: number): void
  deleteFromRoot(root: number, stride: number, size: number, doomed: number): void
}

/** The least share of a column's curvature that the others may leave unexplained. */
const LEAST_PIVOT = 1e-11
/** The root is kept until the ridge penalty falls below this share of the one in it. */
const STALE_RIDGE = 0.8

/**
 * Newton's method with the signs held, on a Cholesky root that is updated as columns enter and leave (Osborne, Presnell
 * and Turlach 2000). It is exact however correlated the columns are.
 */
export class ActiveSet implements Stepper {
  readonly active: number[] = []
  private readonly signs: Int8Array
  private readonly kernels = kernels<TriangularKernels>()
  private readonly stride: number
  private readonly root: Float64Array
  private readonly slopes: Float64Array
  private readonly move: Float64Array
  /** The strongest ridge penalty in the root. One that has since weakened only shortens the steps. */
  private ridge = 0

  constructor(
    private readonly surface: LossSurface,
    private readonly penalties: Float64Array,
    private readonly coefficients: Float64Array,
    private readonly capacity: number
  ) {
    this.stride = capacity + 2
    this.signs = new Int8Array(capacity)
    ;[this.root, this.slopes, this.move] = [this.stride * capacity, capacity, capacity].map(scratchFloats)
  }

  enter(column: number, sign: number, { ridge }: Strength, insist: boolean): boolean {
    const { active, root, stride, move: above } = this
    const size = active.length
    if (size === this.capacity) return false
    const own = this.surface.curvatures(column, active, above) + ridge * this.penalties[column] ** 2
    this.kernels.substituteForward(root.byteOffset, stride, size, above.byteOffset)
    const pivot = own - this.kernels.dotProduct(above.byteOffset, above.byteOffset, size)
    const isIndependent = pivot > LEAST_PIVOT * own
    if (!isIndependent && !insist) return false
    this.kernels.appendToRoot(root.byteOffset, stride, size, above.byteOffset)
    // With a tiny pivot, the step runs along the direction that leaves the fit alone until another column leaves.
    root[size * (stride + 1)] = Math.sqrt(Math.max(pivot, LEAST_PIVOT * own, 1e-300))
    this.ridge = Math.max(this.ridge, ridge)
    active.push(column)
    this.signs[size] = sign
    return isIndependent
  }

  clear(): void {
    this.active.length = this.ridge = 0
  }

  isStale({ ridge }: Strength): boolean {
    return ridge < STALE_RIDGE * this.ridge
  }

  step(strength: Strength): Step {
    const { active, signs, slopes, move, root, stride, kernels } = this
    this.readSlopes(strength)
    for (let gain = 0; ;) {
      const size = active.length
      move.set(slopes)
      kernels.substituteForward(root.byteOffset, stride, size, move.byteOffset)
      const decrement = kernels.dotProduct(move.byteOffset, move.byteOffset, size)
      kernels.substituteBackward(root.byteOffset, stride, size, move.byteOffset)
      const blocker = strength.lasso > 0 ? this.firstToCross() : -1
      const share = blocker < 0 ? 1 : -this.coefficients[active[blocker]] / move[blocker]
      this.advance(share)
      gain += decrement * share * (2 - share)
      if (blocker < 0) return { gain, isExact: strength.ridge === this.ridge }
      kernels.deleteFromRoot(root.byteOffset, stride, size, blocker)
      this.coefficients[active.splice(blocker, 1)[0]] = 0
      signs.copyWithin(blocker, blocker + 1, size)
      slopes.copyWithin(blocker, blocker + 1, size)
    }
  }

  private readSlopes(strength: Strength): void {
    const { active, signs, slopes, surface, penalties, coefficients } = this
    const pulls = surface.pulls(active)
    for (let at = 0; at < active.length; at++)
      slopes[at] = penalisedSlope(pulls[at], strength, penalties[active[at]], signs[at], coefficients[active[at]])
  }

  /** The position of the first penalised coefficient that the move takes through 0, or −1. */
  private firstToCross(): number {
    const { active, signs, move, coefficients } = this
    let [first, least] = [-1, 1]
    for (let at = 0; at < active.length; at++) {
      if (move[at] * signs[at] >= 0) continue
      const share = -coefficients[active[at]] / move[at]
      if (share > least) continue
      first = at
      least = share
    }
    return first
  }

  private advance(share: number): void {
    const { active, slopes, move, coefficients } = this
    for (let at = 0; at < active.length; at++) coefficients[active[at]] += share * move[at]
    this.kernels.standardise(slopes.byteOffset, active.length, 0, 1 - share)
  }
}
