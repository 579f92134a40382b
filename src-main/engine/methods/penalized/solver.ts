// Follows the minimum of loss plus penalty as the penalty weakens, by proximal Newton steps from the last solution.
import { refuse } from '@shared/refusal'
import { range } from '../../numeric/statistics'
import { once } from '../../once'
import { ActiveSet } from './active-set'
import { ConjugateGradients } from './conjugate-gradients'
import type { Stepper, Strength } from './stepper'
import type { LossSurface, Objective } from './surface'

/** Past this size a Cholesky root costs more than it saves, if a weakening ridge penalty changes it or passes are cheap. */
const MAX_FACTORED = 800
const MAX_STEPS = 500
/** Columns are watched if their pull is within this many steps of the penalty from entering. */
const WATCHED_STEPS = 2

interface Violation {
  column: number
  pull: number
  /** Of the pull over the penalty, for a column of unit size. */
  excess: number
}

export class PathSolver {
  /** Of the scaled columns. */
  readonly coefficients: Float64Array
  /** Half the mean deviance at `coefficients`. */
  loss: number
  private stepper: Stepper
  private readonly suspects: (level: number) => ArrayLike<number>
  private readonly isActive: Uint8Array
  private readonly before: Float64Array
  /** The gain that is not worth another step, and the pull on a column of unit size that would give it. */
  private readonly tolerance: number
  private readonly slack: number
  private watched: number[] = []

  /** `precision` is relative to the loss without predictors. */
  constructor(
    private readonly objective: Objective,
    readonly surface: LossSurface,
    private readonly penalties: Float64Array,
    precision: number
  ) {
    const size = penalties.length
    const coefficients = (this.coefficients = new Float64Array(size))
    this.before = new Float64Array(size)
    this.isActive = new Uint8Array(size)
    this.suspects = surface.screen?.(penalties) ?? once(() => range(size))
    const capacity = Math.min(size, objective.mix < 1 || surface.isSparse ? MAX_FACTORED : surface.rank + 2)
    this.stepper = new ActiveSet(surface, penalties, coefficients, capacity)
    coefficients[0] = surface.origin
    this.loss = surface.moveTo(coefficients, objective.glm.intercept ? [0] : [])
    if (!Number.isFinite(this.loss))
      refuse('The fit has nowhere to start. Use the default link, keep the intercept, or rescale the response.')
    this.restart({ lasso: 0, ridge: 0 }, 1)
    this.tolerance = precision * Math.max(this.loss, surface.isQuadratic ? 1e-16 * surface.origin ** 2 : 1e-3)
    this.slack = Math.sqrt(this.tolerance * surface.curvatures(0, [], this.before))
    this.descend({ lasso: 0, ridge: 0 }, () => [])
  }

  get active(): readonly number[] {
    return this.stepper.active
  }

  /** Moves to the minimum at `lambda`, and says whether it got there. `next` is the strength that will follow. */
  solve(lambda: number, next = lambda): boolean {
    const { mix } = this.objective
    const strength = { lasso: lambda * mix, ridge: 2 * lambda * (1 - mix) }
    if (this.stepper.isStale?.(strength)) this.restart(strength)
    const level = mix * Math.max(lambda / 2, lambda - WATCHED_STEPS * (lambda - next))
    return this.descend(strength, (isSettled) => {
      const found = this.violations(this.watched, strength.lasso, 0)
      return found.length > 0 || !isSettled ? found : this.violations(this.suspects(level), strength.lasso, level)
    })
  }

  /** Steps and lets columns enter, until a step gains nothing and no column wants to. */
  private descend(strength: Strength, violations: (isSettled: boolean) => Violation[]): boolean {
    const { surface, coefficients, tolerance } = this
    for (let count = 0, last = Infinity, boost = 0; count < MAX_STEPS; count++) {
      const ceiling = surface.isQuadratic ? Infinity : this.remember(strength)
      const { stepper } = this
      const { gain, isExact } = stepper.step(strength, tolerance)
      this.loss = surface.moveTo(coefficients, stepper.active)
      if (Number.isNaN(gain)) return false
      if (!surface.isQuadratic && !(this.loss + this.penalty(strength) <= ceiling)) {
        // The step overshot: go back, and try with the curvature there, overstated if that has been tried.
        coefficients.set(this.before)
        this.loss = surface.moveTo(coefficients, this.support())
        this.restart(strength, (boost = Math.max(1, 4 * boost)))
        if (boost > 1e12) return false
        continue
      }
      const isSettled = (surface.isQuadratic && isExact) || gain * Math.max(1, boost) < tolerance
      // Second derivatives cost as much as a step for each active column, so old ones serve while they converge.
      const isSlow = gain > last * (stepper instanceof ActiveSet ? Math.min(0.3, stepper.active.length / 200) : 0)
      if (!isSettled && (boost > 1 || isSlow)) this.restart(strength, Math.max(1, (boost = boost > 1 ? boost / 2 : 0)))
      const found = violations(isSettled)
      if (found.length === 0 && isSettled) return true
      this.admit(found, strength, isSettled)
      last = found.length > 0 ? Infinity : gain
    }
    return false
  }

  /** Saves the coefficients, and returns the most that the objective may be after a step from them. */
  private remember(strength: Strength): number {
    this.before.set(this.coefficients)
    return (this.loss + this.penalty(strength)) * (1 + 1e-10) + (this.surface.rounding ?? 0)
  }

  private penalty({ lasso, ridge }: Strength): number {
    let total = 0
    for (const column of this.stepper.active) {
      const size = Math.abs(this.penalties[column] * this.coefficients[column])
      total += size * (lasso + (ridge * size) / 2)
    }
    return total
  }

  private support(): number[] {
    const { coefficients, penalties } = this
    const columns: number[] = []
    for (let column = 0; column < penalties.length; column++)
      if (coefficients[column] !== 0 || penalties[column] === 0) columns.push(column)
    return columns
  }

  /** Enters the non-zero columns anew; with `boost`, at the current point's curvature. */
  private restart(strength: Strength, boost?: number): void {
    if (boost) this.surface.refresh?.(boost)
    this.stepper.clear()
    for (const column of this.support())
      this.stepper.enter(column, this.penalties[column] && Math.sign(this.coefficients[column]), strength, true)
  }

  /** The inactive columns whose pull exceeds the penalty. A full scan, with a `level`, also renews the watched ones. */
  private violations(columns: ArrayLike<number>, lasso: number, level: number): Violation[] {
    const { surface, penalties, slack } = this
    const { squares } = surface.moments
    const inactive = this.inactiveAmong(columns)
    const pulls = surface.pulls(inactive)
    const found: Violation[] = []
    const watched: number[] = []
    for (let at = 0; at < inactive.length; at++) {
      const column = inactive[at]
      const excess = Math.abs(pulls[at]) - lasso * penalties[column]
      if (Math.abs(pulls[at]) >= level * penalties[column]) watched.push(column)
      if (excess > 0 && excess > slack * Math.sqrt(squares[column]))
        found.push({ column, pull: pulls[at], excess: excess / Math.sqrt(squares[column]) })
    }
    if (columns !== this.watched) this.watched = watched
    return found
  }

  private inactiveAmong(columns: ArrayLike<number>): number[] {
    const { penalties, isActive } = this
    const { active } = this.stepper
    const inactive: number[] = []
    for (let at = 0; at < active.length; at++) isActive[active[at]] = 1
    for (let at = 0; at < columns.length; at++)
      if (!isActive[columns[at]] && penalties[columns[at]] < Infinity) inactive.push(columns[at])
    isActive.fill(0)
    return inactive
  }

  /** The worst first, and under a lasso not so many at once that most would leave again. */
  private admit(found: Violation[], strength: Strength, isSettled: boolean): void {
    const most = strength.lasso > 0 ? 10 + this.stepper.active.length / 2 : Infinity
    const { surface, penalties, coefficients, stepper } = this
    const isCrowded = stepper.active.length + Math.min(most, found.length) > MAX_FACTORED
    if ((strength.ridge > 0 || surface.isSparse) && isCrowded && stepper instanceof ActiveSet) {
      this.stepper = new ConjugateGradients(surface, penalties, coefficients)
      this.restart(strength)
    }
    found.sort((a, b) => b.excess - a.excess)
    for (let at = 0; at < found.length && at < most; at++) {
      const insist = at === 0 && isSettled
      if (!this.stepper.enter(found[at].column, Math.sign(found[at].pull), strength, insist) && insist) return
    }
  }
}
