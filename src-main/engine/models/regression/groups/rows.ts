import { constantsOf, extrasOf, type Constants } from '../extras'
import { FAMILIES } from '../families'
import { sweeperFor } from '../likelihood'
import type { Sweeper } from '../sweeper'
import { addToRows } from './effects'
import type { Mixed } from './marginal'

/** The rows' log-likelihood given the deviations, which enter as an offset. */
export class GroupedRows {
  /** Each row's derivative with respect to its linear predictor, and its expected information. */
  readonly scores: Float64Array
  readonly curvatures: Float64Array
  readonly extraScores: Float64Array
  readonly sweeper: Sweeper
  private readonly offset: Float64Array
  private readonly constants: Constants

  constructor(private readonly mixed: Mixed) {
    const { glm } = mixed
    this.scores = new Float64Array(glm.rows)
    this.curvatures = new Float64Array(glm.rows)
    this.offset = new Float64Array(glm.rows)
    this.extraScores = new Float64Array(extrasOf(glm).length)
    this.sweeper = sweeperFor({ ...glm, offset: this.offset })
    this.constants = constantsOf(glm)
  }

  /** `shift` is added to every linear predictor. */
  setDeviations(deviations: Float64Array, shift = 0, first = 0, last = this.offset.length): void {
    const { offset } = this
    const base = this.mixed.glm.offset
    offset.fill(shift, first, last)
    if (base) for (let row = first; row < last; row++) offset[row] += base[row]
    addToRows(this.mixed.terms, deviations, offset, first, last)
  }

  /** Fills in the scores, the curvatures and `sweeper.gradient`. The constants and `extraScores` only when `whole`. */
  evaluate(scaled: Float64Array, extras: Float64Array, whole: boolean): number {
    const law = FAMILIES[this.mixed.glm.family].at(extras)
    let next = 0
    this.extraScores.fill(0)
    this.sweeper.setCoefficients(scaled)
    const kernel = this.sweeper.score(
      law,
      (rows, count) => {
        const isFull = count === rows.score.length
        this.scores.set(isFull ? rows.score : rows.score.subarray(0, count), next)
        this.curvatures.set(isFull ? rows.curvature : rows.curvature.subarray(0, count), next)
        next += count
      },
      whole ? this.extraScores : undefined
    )
    const constant = whole ? this.constants(law, this.extraScores) : 0
    return Number.isNaN(kernel + constant) ? -Infinity : kernel + constant
  }
}
