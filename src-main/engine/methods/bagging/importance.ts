// Permutation importance (Breiman 2001): how much worse each replicate predicts its out-of-bag rows once one input
// has been shuffled.
import { spacedIndices } from '@shared/document/thinning'
import type { Importance } from '@shared/result/result'
import { takeCells } from '@shared/table/columns'
import { defineTask, type Context } from '../../context'
import type { Fitted } from '../../fit'
import { forecastWidth } from '../../held-out/forecast'
import { naturalLoss, scoreOf } from '../../held-out/scoring'
import type { Ensemble } from '../../inference/ensemble'
import type { Problem } from '../../model'
import { createRandom, shuffle } from '../../numeric/random'
import { range } from '../../numeric/statistics'
import { bindModel } from '../../registry'
import { resamplingPlan } from '../../resampling/plan'
import { weightDrawer } from '../../resampling/weights'
import { ballot, meanLoss, outOfBag, replicateStream } from './replicates'

/** Enough to rank the inputs, however large the ensemble and the table are. */
const [MOST_MEMBERS, MOST_ROWS, MOST_CELLS] = [100, 2000, 50_000]

interface Input {
  problem: Problem
  members: Ensemble['members']
}

/** Each member's out-of-bag error with one input shuffled; past the last input, with none. */
const shuffleTask = defineTask<Input, Float64Array>('importance', ({ problem, members }, context) => {
  const model = bindModel(problem)
  const { seed } = problem.analysis
  const { values, trials, levels } = model.response!
  const rows = shuffle(range(model.rows.used), createRandom(seed, 'importance')).slice(0, MOST_ROWS)
  const pick = (all: Float64Array): Float64Array => Float64Array.from(rows, (row) => all[row])
  const loss = naturalLoss(model, context, { ...model.response!, values: pick(values), trials: trials && pick(trials) })
  const weights = model.weights && pick(model.weights.values)
  const draw = weightDrawer(resamplingPlan(problem, model, { series: () => [values] }))
  const unseen = members.map(({ replicate }) => outOfBag(pick(draw(replicateStream(seed, replicate)))))
  const inputs = model.inputs!().map((column) => takeCells(column, rows))
  const votes = new Float64Array(rows.length * forecastWidth(levels))
  return (index) => {
    const order = shuffle(range(rows.length), createRandom(seed, 'importance', index))
    const columns = inputs.map((column, at) => (at === index ? takeCells(column, order) : column))
    const predictor = model.predictor!({ rows: rows.length, columns })
    return Float64Array.from(
      members,
      (member, at) => meanLoss(loss, ballot(predictor, member, levels, unseen[at], votes), unseen[at], weights).mean
    )
  }
})

/** The mean rise in error for each input, the largest first. */
export function permutationImportance({ problem, model, fit }: Fitted<Ensemble>, context: Context): Importance[] {
  const names = model.inputs?.().map(({ name }) => name) ?? []
  if (names.length === 0) return []
  const { members: all } = fit.uncertainty
  const most = Math.min(MOST_MEMBERS, Math.ceil(MOST_CELLS / Math.min(MOST_ROWS, model.rows.used)))
  const members = spacedIndices(all.length, most).map((index) => all[index])
  const errors = context.map(shuffleTask, { problem, members }, names.length + 1)
  // An out-of-bag cluster is always new, so shuffling the clusters' labels would measure nothing.
  const cluster = problem.analysis.cluster ?? model.cluster
  return names
    .map((name, at) => {
      const { mean, se } = scoreOf(errors[at].map((error, member) => error - errors[names.length][member]))
      return { name, estimate: mean, se }
    })
    .filter(({ name }) => name !== cluster)
    .sort((a, b) => b.estimate - a.estimate)
}
