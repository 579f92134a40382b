import type { ChainDiagnostics, Interval } from '@shared/result/result'
import { defineTask, type Context } from '../context'
import { chainKernels, sortingRoom } from '../kernels/chains'
import { coreKernels } from '../kernels/core'
import { scratchFloats, withScratch } from '../kernels/scratch'
import { normalQuantile } from '../numeric/special'
import { mean, sortedQuantile } from '../numeric/statistics'
import { FEW_NUMBERS, parameterCount, parameterDraws, type Draws } from './draws'
import { Mixing } from './mixing'

export interface PosteriorSummary extends Interval {
  median: number
  hdiLower: number
  hdiUpper: number
}

export type DrawSummary = PosteriorSummary & ChainDiagnostics

const NO_DIAGNOSTICS: ChainDiagnostics = { rhat: NaN, gelmanRubin: NaN, essBulk: NaN, essTail: NaN, mcse: NaN }

export function pointSummary(value: number): PosteriorSummary {
  return { estimate: value, se: 0, lower: value, upper: value, median: value, hdiLower: value, hdiUpper: value }
}

/** The narrowest interval that holds the given share of the draws. */
function highestDensity(sorted: Float64Array, level: number): { hdiLower: number; hdiUpper: number } {
  const span = Math.ceil(level * sorted.length) - 1
  let best = 0
  for (let first = 1; first + span < sorted.length; first++)
    if (sorted[first + span] - sorted[first] < sorted[best + span] - sorted[best]) best = first
  return { hdiLower: sorted[best], hdiUpper: sorted[best + span] }
}

/** Blom's normal scores, for whole and half ranks. */
function normalScores(count: number): Float64Array {
  const scores = scratchFloats(2 * count)
  for (let twice = 0; twice < count; twice++) {
    scores[twice] = normalQuantile((twice / 2 + 5 / 8) / (count + 1 / 4))
    scores[2 * count - 2 - twice] = -scores[twice]
  }
  return scores
}

/** Summarises one quantity after another, with one sort for each. It holds scratch memory. */
export class Summariser {
  private readonly kernels = chainKernels()
  private readonly half: number
  /** How many draws the half-chains hold: a chain of odd length loses its middle one. */
  private readonly count: number
  private readonly whole: Mixing
  private readonly split: Mixing
  private readonly arrays: Record<'halves' | 'sorted' | 'order' | 'folded' | 'work' | 'scores', Float64Array>

  constructor(
    private readonly chains: number,
    private readonly length: number,
    private readonly level: number
  ) {
    this.half = Math.floor(length / 2)
    const count = (this.count = 2 * chains * this.half)
    this.whole = new Mixing(chains, length)
    this.split = new Mixing(2 * chains, this.half)
    const [halves, sorted, order, folded, work] = [count, count, count, count, sortingRoom(count)].map(scratchFloats)
    this.arrays = { halves, sorted, order, folded, work, scores: normalScores(count) }
  }

  /** The values must be finite. */
  summarise(values: Float64Array): DrawSummary {
    const sorted = this.sort(values)
    const median = sortedQuantile(sorted, 0.5)
    const spread = sorted[sorted.length - 1] - sorted[0]
    if (spread === 0) return { ...pointSummary(median), ...NO_DIAGNOSTICS }

    const { chains, length, level } = this
    const whole = this.rescaled(this.whole, values, median, spread)
    const squares = (length > 1 ? whole.within * chains * (length - 1) : 0) + whole.between * (chains - 1) * length
    const se = spread * Math.sqrt(squares / (values.length - 1))
    return {
      estimate: median + spread * mean(whole.means),
      se,
      lower: sortedQuantile(sorted, (1 - level) / 2),
      upper: sortedQuantile(sorted, (1 + level) / 2),
      median,
      ...highestDensity(sorted, level),
      ...this.rankDiagnostics(median),
      gelmanRubin: whole.rhat(),
      essTail: Math.min(this.sizeBelow(sortedQuantile(sorted, 0.05)), this.sizeBelow(sortedQuantile(sorted, 0.95))),
      mcse: se / Math.sqrt(this.rescaled(this.split, this.arrays.halves, median, spread).effectiveSize())
    }
  }

  /** Fills and ranks the half-chains, and returns all the values in order. */
  private sort(values: Float64Array): Float64Array {
    const { half, length, count } = this
    const { halves, sorted, order, work } = this.arrays
    for (let chain = 0; chain < this.chains; chain++) {
      halves.set(values.subarray(chain * length, chain * length + half), 2 * chain * half)
      halves.set(values.subarray((chain + 1) * length - half, (chain + 1) * length), (2 * chain + 1) * half)
    }
    this.kernels.sortValues(halves.byteOffset, count, sorted.byteOffset, order.byteOffset, work.byteOffset)
    return count === values.length ? sorted : values.slice().sort()
  }

  /** On a unit scale, so that no square overflows or vanishes. */
  private rescaled(mixing: Mixing, values: Float64Array, centre: number, spread: number): Mixing {
    mixing.values.set(values)
    coreKernels().standardise(mixing.values.byteOffset, values.length, centre, 1 / spread)
    return mixing.measure()
  }

  private rankDiagnostics(median: number): Pick<ChainDiagnostics, 'rhat' | 'essBulk'> {
    const { kernels, count, split } = this
    const { sorted, order, folded, work, scores } = this.arrays
    kernels.scoreRanks(sorted.byteOffset, order.byteOffset, count, scores.byteOffset, split.values.byteOffset)
    const [bulk, essBulk] = [split.measure().rhat(), split.effectiveSize()]
    kernels.foldSorted(sorted.byteOffset, order.byteOffset, count, median, folded.byteOffset, work.byteOffset)
    kernels.scoreRanks(folded.byteOffset, work.byteOffset, count, scores.byteOffset, split.values.byteOffset)
    // Two values either side of the median fold to one, which must not hide what the bulk shows.
    return { rhat: Math.max(bulk, split.measure().rhat() || bulk), essBulk }
  }

  private sizeBelow(limit: number): number {
    this.kernels.markAtMost(this.arrays.halves.byteOffset, this.count, limit, this.split.values.byteOffset)
    return this.split.measure().effectiveSize()
  }
}

const summaryTask = defineTask(
  'summarise-draws',
  ({ draws, level }: { draws: Draws; level: number }) => {
    const summariser = new Summariser(draws.chains, draws.length, level)
    return (parameter) => summariser.summarise(parameterDraws(draws, parameter))
  },
  ({ draws }) => draws.values.length <= FEW_NUMBERS
)

export function summariseDraws(draws: Draws, level: number, context: Context): DrawSummary[] {
  return withScratch(() => context.map(summaryTask, { draws, level }, parameterCount(draws)))
}
