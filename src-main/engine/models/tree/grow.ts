// Grows trees on reweighted rows. Each feature is sorted once; a split divides every order stably, so that each node
// owns the same stretch of all of them and nothing is sorted again.
import { privateStore } from '../../capabilities'
import { forecastWidth } from '../../held-out/forecast'
import { kernels } from '../../kernels/scratch'
import type { Response } from '../../model'
import type { Random } from '../../numeric/random'
import { midrange } from '../../numeric/statistics'
import type { Feature } from '../learner'
import { keepRows, placed, sortRows, type Placed, type TreeKernels } from './orders'
import { Search } from './splits'
import { LEAF, type Tree } from './tree'

/** A gain below this share of the node's squared spread is rounding error. */
const LEAST_GAIN = 1e-14

export interface Limits {
  depth: number
  minLeaf: number
  /** How many features to draw at each split. */
  features?: number
}

/** Holds the sorted features and all working memory, much of it scratch, which every tree that it grows reuses. */
export class Grower {
  private readonly width: number
  private readonly sorted: ReturnType<typeof sortRows>[]
  private readonly divide = kernels<TreeKernels>().divideOrder
  /** Which of the orders belongs to each feature. A category can use any. */
  private readonly orderOf: number[]
  /** Two sets of orders: the nodes of even depth read one and write the other. */
  private readonly orders: Placed[][]
  private readonly rows: Float64Array
  private readonly sides: Placed<Uint8Array>
  private readonly search: Search
  private readonly nodes: Omit<Tree, 'sets'>
  private readonly candidates: Int32Array
  private sets: number[] = []
  private nodeCount = 0
  private targets: Float64Array
  /** Targets are searched as (target − centre)/unit, so that no square overflows or vanishes. */
  private readonly centre: number
  private readonly unit: number
  private random?: Random

  constructor(
    private readonly features: Feature[],
    private readonly response: Response,
    private readonly limits: Limits
  ) {
    const count = response.values.length
    const numbers = features.filter(({ levels }) => !levels)
    this.width = forecastWidth(response.levels)
    this.targets = response.values
    const { centre, reach } = midrange(response.values)
    this.centre = centre
    this.unit = reach || 1
    this.sorted = numbers.map(({ values }) => sortRows(values as Float64Array))
    if (numbers.length === 0) this.sorted.push(sortRows(new Float64Array(count)))
    let next = 0
    this.orderOf = features.map(({ levels }) => (levels ? 0 : next++))
    this.orders = [0, 1].map(() => this.sorted.map(() => placed<Int32Array>(Int32Array, count)))
    const rows = placed<Float64Array>(Float64Array, 2 * count)
    this.rows = rows.cells
    this.sides = placed<Uint8Array>(Uint8Array, count)
    this.candidates = Int32Array.from(features.keys())
    const mostLevels = features.reduce((most, { levels }) => Math.max(most, levels?.length ?? 0), 0)
    this.search = new Search(rows, this.width, limits.minLeaf, mostLevels)
    const most = 2 * Math.min(2 ** limits.depth, Math.ceil(count / limits.minLeaf))
    this.nodes = {
      feature: new Int32Array(most),
      cut: new Float64Array(most),
      child: new Int32Array(most),
      forecast: new Float64Array(most * this.width),
      size: new Int32Array(most)
    }
  }

  grow(weights?: Float64Array, targets = this.response.values, random?: Random, store = privateStore): Tree {
    this.targets = targets
    this.random = random
    this.sets = []
    this.nodeCount = 1
    this.candidates.sort()
    this.loadRows(weights)
    const [kept] = this.sorted.map(({ order }, at) => keepRows(order, this.sides.cells, this.orders[0][at].cells))
    this.growNode(0, 0, kept, 0, this.orders[0][0].cells)
    const { feature, cut, child, forecast, size } = this.nodes
    return {
      feature: store(feature.subarray(0, this.nodeCount)),
      cut: store(cut.subarray(0, this.nodeCount)),
      child: store(child.subarray(0, this.nodeCount)),
      forecast: store(forecast.subarray(0, this.nodeCount * this.width)),
      size: store(size.subarray(0, this.nodeCount)),
      sets: Int32Array.from(this.sets)
    }
  }

  private loadRows(weights?: Float64Array): void {
    const { rows, sides, targets, width, centre, unit } = this
    for (let row = 0; row < targets.length; row++) {
      const weight = weights ? weights[row] : 1
      rows[2 * row] = weight
      rows[2 * row + 1] = width > 1 ? targets[row] : (weight * (targets[row] - centre)) / unit
      sides.cells[row] = +(weight > 0)
    }
  }

  private canSplit(size: number, depth: number): boolean {
    return depth < this.limits.depth && size >= 2 * this.limits.minLeaf
  }

  /** `members` is any order that holds the node's rows in its stretch. */
  private growNode(node: number, start: number, end: number, depth: number, members: Int32Array): void {
    const { nodes, search } = this
    search.start = start
    search.end = end
    const spread = this.width > 1 ? this.describeClasses(node, members) : this.describeNumbers(node, members)
    nodes.size[node] = end - start
    nodes.cut[node] = nodes.child[node] = 0
    search.gain = LEAST_GAIN * spread * spread
    const from = this.orders[depth & 1]
    const feature = (nodes.feature[node] =
      spread > 0 && this.canSplit(end - start, depth) ? this.bestFeature(from) : LEAF)
    if (feature === LEAF) return

    const order = from[this.orderOf[feature]].cells
    const middle = this.features[feature].levels
      ? this.markLevels(node, feature, order)
      : this.markCut(node, feature, order)
    const to = this.orders[1 - (depth & 1)]
    // Two leaves need only know their rows, which one order tells them.
    const needed = this.canSplit(Math.max(middle - start, end - middle), depth + 1) ? to.length : 1
    for (let at = 0; at < needed; at++) {
      const target = to[at].address
      this.divide(
        from[at].address + 4 * start,
        end - start,
        this.sides.address,
        target + 4 * start,
        target + 4 * middle
      )
    }
    const child = (nodes.child[node] = this.nodeCount)
    this.nodeCount += 2
    this.growNode(child, start, middle, depth + 1, to[0].cells)
    this.growNode(child + 1, middle, end, depth + 1, to[0].cells)
  }

  /** Records the node's mean, and gives the spread of its targets in the search's units. */
  private describeNumbers(node: number, members: Int32Array): number {
    const { rows, targets, search } = this
    const base = targets[members[search.start]]
    let weight = 0
    let scaled = 0
    let shift = 0
    let reach = 0
    for (let at = search.start; at < search.end; at++) {
      const row = members[at]
      weight += rows[2 * row]
      scaled += rows[2 * row + 1]
      shift += rows[2 * row] * (targets[row] - base)
      reach += Math.abs(targets[row] - base)
    }
    search.weight = weight
    search.means[0] = scaled / weight
    this.nodes.forecast[node] = base + shift / weight
    return reach / (search.end - search.start) / this.unit
  }

  /** Records the node's shares, and gives 0 if it is pure. */
  private describeClasses(node: number, members: Int32Array): number {
    const { rows, search } = this
    const shares = search.means
    for (let level = 0; level < shares.length; level++) shares[level] = 0
    let weight = 0
    for (let at = search.start; at < search.end; at++) {
      weight += rows[2 * members[at]]
      shares[rows[2 * members[at] + 1] | 0] += rows[2 * members[at]]
    }
    search.weight = weight
    let spread = 1
    for (let level = 0; level < shares.length; level++) {
      this.nodes.forecast[node * shares.length + level] = shares[level] /= weight
      if (shares[level] === 1) spread = 0
    }
    return spread
  }

  /** Draws the set number of features, and goes on drawing while none of them can split the node. */
  private bestFeature(orders: Placed[]): number {
    const { candidates, search, random } = this
    const wanted = this.limits.features ?? candidates.length
    let best = LEAF
    for (let tried = 0; tried < candidates.length && (tried < wanted || best === LEAF); tried++) {
      const drawn = random && wanted < candidates.length ? tried + random.index(candidates.length - tried) : tried
      const feature = candidates[drawn]
      candidates[drawn] = candidates[tried]
      candidates[tried] = feature
      const { values, levels } = this.features[feature]
      const order = orders[this.orderOf[feature]]
      if (
        levels
          ? search.tryCategory(order.cells, values as Int32Array)
          : search.tryNumber(order, this.sorted[this.orderOf[feature]].ranks)
      )
        best = feature
    }
    return best
  }

  /** Records the cut and each row's side, and gives the position at which the second child starts. */
  private markCut(node: number, feature: number, order: Int32Array): number {
    const { start, end, position } = this.search
    const { values } = this.features[feature]
    const below = values[order[position]]
    const above = values[order[position + 1]]
    const midway = below / 2 + above / 2
    this.nodes.cut[node] = midway > below ? midway : above
    for (let at = start; at < end; at++) this.sides.cells[order[at]] = +(at > position)
    return position + 1
  }

  private markLevels(node: number, feature: number, order: Int32Array): number {
    const { start, end, levels } = this.search
    const { values } = this.features[feature]
    const first = new Set(levels)
    this.nodes.cut[node] = this.sets.push(levels.length) - 1
    for (const level of levels) this.sets.push(level)
    let middle = end
    for (let at = start; at < end; at++) middle -= this.sides.cells[order[at]] = +!first.has(values[order[at]])
    return middle
  }
}
