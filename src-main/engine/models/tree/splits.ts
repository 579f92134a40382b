// The search for a node's best split (Breiman and others 1984). For a number or two classes, Gini's impurity and
// squared error choose alike, so one search serves both.
import { kernels, scratchFloats } from '../../kernels/scratch'
import { placed, type Placed, type TreeKernels } from './orders'

/** A later split must win by more than rounding, so that the first of equals is chosen on every computer. */
const MARGIN = 1 + 1e-12
/** With more classes than two, every division of this many levels is tried. */
const MAX_EXHAUSTIVE_LEVELS = 10

/** The node being split, and the best split so far. One is reused for every node. */
export class Search {
  /** The node's stretch of each order of rows. */
  start = 0
  end = 0
  weight = 0.5
  /** The node's weighted mean target or, with many classes, each one's share. */
  readonly means: Float64Array
  /** The fall in impurity, over the node's weight. */
  gain = 0.5
  /** For a number, the last position that goes to the first child. */
  position = 0
  /** For a category, the levels that go to the first child. */
  levels: number[] = []
  private readonly bestCut = kernels<TreeKernels>().bestCut
  private readonly bestClassCut = kernels<TreeKernels>().bestClassCut
  private readonly addresses: { means: number; excess: number }
  private readonly best = placed<Float64Array>(Float64Array, 1)
  private readonly excess: Float64Array
  private readonly levelSums: Float64Array
  private readonly levelSizes: Int32Array

  /** `rows` holds each row's weight, then its weighted target or, when `width` > 1, its class. */
  constructor(
    private readonly rows: Placed<Float64Array>,
    private readonly width: number,
    private readonly minLeaf: number,
    mostLevels: number
  ) {
    this.means = scratchFloats(width)
    this.excess = scratchFloats(width)
    this.addresses = { means: this.means.byteOffset, excess: this.excess.byteOffset }
    this.levelSums = new Float64Array(mostLevels * (width + 1))
    this.levelSizes = new Int32Array(mostLevels)
  }

  /** Whether a cut in this order beats the best so far. */
  tryNumber(order: Placed, ranks: Placed): boolean {
    const { start, best, minLeaf, rows, weight, width, addresses } = this
    const first = order.address + 4 * start
    const count = this.end - start
    best.cells[0] = this.gain
    const at =
      width > 1
        ? this.bestClassCut(
            first,
            count,
            minLeaf,
            rows.address,
            ranks.address,
            weight,
            addresses.means,
            addresses.excess,
            width,
            best.address
          )
        : this.bestCut(first, count, minLeaf, rows.address, ranks.address, weight, this.means[0], best.address)
    return at >= 0 && this.accept(best.cells[0], start + at)
  }

  /** Whether a division of the category's levels beats the best so far. */
  tryCategory(order: Int32Array, codes: Int32Array): boolean {
    const { width, levelSums, levelSizes } = this
    const present = this.tally(order, codes)
    const before = this.gain
    if (width > 1 && present.length <= MAX_EXHAUSTIVE_LEVELS) this.tryEveryDivision(present)
    // Sorted by their means, the levels divide best at some point in the list (Fisher 1958). With many classes
    // that no longer holds, and the order of each class's share is tried in turn.
    else
      for (let target = 1; target <= width; target++) {
        const meanOf = (level: number): number =>
          levelSums[level * (width + 1) + target] / levelSums[level * (width + 1)]
        this.tryPrefixes(present.toSorted((a, b) => meanOf(a) - meanOf(b) || a - b))
      }
    if (this.gain > before) this.levels = this.lighterSide(present)
    for (const level of present) {
      levelSizes[level] = 0
      levelSums.fill(0, level * (width + 1), (level + 1) * (width + 1))
    }
    return this.gain > before
  }

  private accept(gain: number, position: number): boolean {
    this.gain = gain * MARGIN
    this.position = position
    return true
  }

  /** Sums each level's weight and targets, and lists the levels that the node has. */
  private tally(order: Int32Array, codes: Int32Array): number[] {
    const { width, levelSums, levelSizes } = this
    const rows = this.rows.cells
    const present: number[] = []
    for (let at = this.start; at < this.end; at++) {
      const row = order[at]
      const sums = codes[row] * (width + 1)
      if (levelSizes[codes[row]]++ === 0) present.push(codes[row])
      levelSums[sums] += rows[2 * row]
      if (width > 1) levelSums[sums + 1 + rows[2 * row + 1]] += rows[2 * row]
      else levelSums[sums + 1] += rows[2 * row + 1]
    }
    return present
  }

  private tryEveryDivision(present: number[]): void {
    for (let mask = 1; mask < 2 ** (present.length - 1); mask++) {
      const side = present.filter((_, bit) => (mask >> bit) & 1)
      this.tryPrefixes(side, side.length - 1)
    }
  }

  /** Tries sending the first few of the levels one way, for each length beyond `shortest`. */
  private tryPrefixes(levels: number[], shortest = 0): void {
    const { width, means, levelSums, minLeaf } = this
    const excess = this.excess.fill(0)
    let [left, size, taken] = [0, 0, 0]
    for (let at = 0; at < levels.length; at++) {
      const level = levels[at]
      const sums = level * (width + 1)
      let spread = 0
      const weight = levelSums[sums]
      left += weight
      size += this.levelSizes[level]
      for (let target = 0; target < width; target++) {
        const own = (excess[target] += levelSums[sums + 1 + target] - means[target] * weight)
        spread += own * own
      }
      if (at < shortest || size < minLeaf || this.end - this.start - size < minLeaf) continue
      const gain = spread / (left * (this.weight - left))
      if (gain > this.gain && this.accept(gain, 0)) taken = at + 1
    }
    if (taken > 0) this.levels = levels.slice(0, taken)
  }

  /** Only the lighter side is listed, so that a level the node never saw follows the majority. */
  private lighterSide(present: number[]): number[] {
    const side = new Set(this.levels)
    const weight = this.levels.reduce((total, level) => total + this.levelSums[level * (this.width + 1)], 0)
    return present.filter((level) => side.has(level) === 2 * weight <= this.weight).sort((a, b) => a - b)
  }
}
