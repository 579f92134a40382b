// Fits the replicates and the jackknife's samples, in batches on all cores.
import { attempt } from '@shared/attempt'
import type { BootstrapSettings } from '@shared/recipe/methods/bootstrap'
import type { Sample } from '../../capabilities'
import { estimatorOf } from '../../climb'
import { defineTask, type Context } from '../../context'
import type { Estimate } from '../../fit'
import { columnMoments, type ColumnMoments } from '../../formula/column-moments'
import { withScratch } from '../../kernels/scratch'
import type { Model, Problem } from '../../model'
import { createRandom, type Random } from '../../numeric/random'
import { range } from '../../numeric/statistics'
import { bindModel } from '../../registry'
import { jackknifeWeights } from '../../resampling/jackknife'
import type { ResamplingPlan } from '../../resampling/plan'
import { MomentSums, suitsMomentSums } from './moment-sums'
import { samplerOf } from './samples'

/** Replicates in a batch share a random stream, whose start costs as much as a small fit, and one pass over memory. */
const BATCH = 10

export interface RefitInput extends Pick<BootstrapSettings, 'resampling' | 'replicates'> {
  problem: Problem
  plan: ResamplingPlan
  estimate: Estimate
  /** How many parameters to record. */
  size: number
  /** The replicates, then the jackknife's samples. */
  refits: number
  /** Shared, and filled with NaN: a row of `size` for each refit. */
  out: Float64Array
}

/**
 * False when a term was lost that the others stand in for, as when the reference level was not drawn. One whose column
 * is 0 in all of the sample leaves the others meaning what they did.
 */
function isComparable(
  { linear }: Model,
  { estimate, size }: RefitInput,
  values: Float64Array,
  { weights }: Sample
): boolean {
  let columns: ColumnMoments[] | undefined
  for (let index = 0; index < size; index++) {
    if (Number.isFinite(values[index]) || Number.isNaN(estimate.values[index])) continue
    columns ??= linear && weights ? columnMoments(linear.design, weights) : []
    if (columns[index]?.mean !== 0 || columns[index].variance !== 0) return false
  }
  return true
}

/** A sample that the model refuses, such as one with a constant column, is a failed replicate. */
const tryFit = (fit: () => Estimate): Estimate | undefined => attempt(() => withScratch(fit)).value

/** Returns the values of each refit in a batch, or undefined for one that failed. */
type BatchFitter = (refits: number[], random: Random) => (Float64Array | undefined)[]

function batchFitter(input: RefitInput, model: Model, context: Context): BatchFitter {
  const { problem, plan, estimate: start, resampling, replicates } = input
  const { seed } = problem.analysis
  const accepted = (refitted: Estimate | undefined, sample: Sample): Float64Array | undefined => {
    if (!refitted?.converged || refitted.values.length !== start.values.length) return undefined
    model.align?.(refitted.values, start.values)
    return isComparable(model, input, refitted.values, sample) ? refitted.values : undefined
  }
  const estimator = estimatorOf(model, context)
  const fitSample = (sample: Sample, random: Random): Float64Array | undefined =>
    accepted(
      tryFit(() => estimator({ ...sample, start, random })),
      sample
    )
  const leaveOut = input.refits > replicates ? jackknifeWeights(plan, seed) : undefined
  const jackknifed = (refit: number): Sample => ({ weights: leaveOut!(refit - replicates) })

  if (resampling === 'parametric' && model.simulate) {
    const simulated = (refit: number, random: Random): Estimate => {
      const table = model.simulate!(start, `${seed}/replicate/${refit}`)
      return estimatorOf(bindModel({ ...problem, table }), context)({ start, random })
    }
    return (refits, random) =>
      refits.map((refit) =>
        refit < replicates
          ? accepted(
              tryFit(() => simulated(refit, random)),
              {}
            )
          : fitSample(jackknifed(refit), random)
      )
  }
  const sampler = samplerOf(resampling, model, start, plan)
  const sampleAt = (refit: number, random: Random): Sample => (refit < replicates ? sampler(random) : jackknifed(refit))
  if (resampling === 'residual' || resampling === 'parametric' || !suitsMomentSums(model))
    return (refits, random) => refits.map((refit) => fitSample(sampleAt(refit, random), random))

  const moments = new MomentSums(model, start, BATCH)
  return (refits, random) => {
    refits.forEach((refit, slot) => moments.slots[slot].set(sampleAt(refit, random).weights!))
    moments.sum()
    return refits.map((_, slot) => moments.solve(slot) ?? fitSample({ weights: moments.slots[slot] }, random))
  }
}

const refitTask = defineTask('bootstrap', (input: RefitInput, context) => {
  const { problem, size, refits, out } = input
  // A refit's own progress would replace that of the whole.
  const fitBatch = batchFitter(input, bindModel(problem), { ...context, due: () => false, report: () => undefined })
  return (batch: number) => {
    const first = batch * BATCH
    const indices = range(Math.min(BATCH, refits - first)).map((slot) => first + slot)
    fitBatch(indices, createRandom(problem.analysis.seed, 'bootstrap', batch)).forEach((values, slot) => {
      if (values) out.set(values.subarray(0, size), (first + slot) * size)
    })
    if (context.due()) context.report({ stage: 'Resampling', fraction: first / refits })
  }
})

export function runRefits(input: RefitInput, context: Context): void {
  context.map(refitTask, input, Math.ceil(input.refits / BATCH))
}
