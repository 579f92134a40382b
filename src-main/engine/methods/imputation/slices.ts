import type { Random } from '../../numeric/random'

const [MEAN, ACROSS, LEVEL, ANGLE, LOW, HIGH, FIELDS] = [0, 1, 2, 3, 4, 5, 6]

/** The ellipses of the gaps that still lack a value. One array holds them, since objects would outlive a collection. */
export class Slices {
  private readonly cells: Float64Array

  /** `heights` are the log-likelihoods at the present values. */
  constructor(
    heights: Float64Array,
    { means, sds }: { means: Float64Array; sds: Float64Array },
    private readonly random: Random
  ) {
    const cells = (this.cells = new Float64Array(FIELDS * heights.length))
    for (let place = 0, at = 0; place < heights.length; place++, at += FIELDS) {
      cells[at + MEAN] = means[place]
      cells[at + HIGH] = cells[at + ANGLE] = 2 * Math.PI * random.uniform()
      cells[at + LOW] = cells[at + HIGH] - 2 * Math.PI
      cells[at + LEVEL] = heights[place] + Math.log(random.uniform())
      cells[at + ACROSS] = sds[place] * random.normal()
    }
  }

  trial(place: number, present: number): number {
    const { cells } = this
    const at = FIELDS * place
    const angle = cells[at + ANGLE]
    return cells[at + MEAN] + (present - cells[at + MEAN]) * Math.cos(angle) + cells[at + ACROSS] * Math.sin(angle)
  }

  /** Whether the trial's height is in the slice. If not, the arc shrinks, and moves to the place `next`. */
  admits(place: number, height: number, next: number): boolean {
    const { cells } = this
    const at = FIELDS * place
    const share = this.random.uniform()
    if (height > cells[at + LEVEL]) return true
    cells[at + (cells[at + ANGLE] < 0 ? LOW : HIGH)] = cells[at + ANGLE]
    cells[at + ANGLE] = cells[at + LOW] + (cells[at + HIGH] - cells[at + LOW]) * share
    for (let field = 0; field < FIELDS; field++) cells[FIELDS * next + field] = cells[at + field]
    return false
  }
}
