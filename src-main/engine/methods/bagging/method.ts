// Bootstrap aggregating (Breiman 1996), and with `features` the random forest (Breiman 2001).
import { attempt } from '@shared/attempt'
import { counted, formatValue } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { NOT_CONVERGED } from '../../assess'
import { privateStore } from '../../capabilities'
import { canEstimate, estimatorOf } from '../../climb'
import { defineTask, type Context } from '../../context'
import type { Estimate, Fit, FitRequest, MethodDefinition } from '../../fit'
import { forecastWidth, type Forecast } from '../../held-out/forecast'
import { naturalLoss, rowLosses, scoreOf, type Loss } from '../../held-out/scoring'
import type { Ensemble } from '../../inference/ensemble'
import type { Model, Problem } from '../../model'
import { addScaled } from '../../numeric/matrix'
import { range, sortedQuantile, sum } from '../../numeric/statistics'
import { bindModel } from '../../registry'
import { resamplingPlan, type ResamplingPlan } from '../../resampling/plan'
import { weightDrawer } from '../../resampling/weights'
import { ballot, meanLoss, outOfBag, replicateStream, sharedStore } from './replicates'

/** Each batch is also a point on the curve of out-of-bag error. */
const BATCHES = 24
/** Replicates × parameters, or × rows for a learner. Beyond this, an ensemble outgrows memory. */
const MAX_CELLS = 1e8
/** Every batch keeps a tally of this size. */
const MAX_VOTES = 20_000_000

const UNPREDICTED =
  'Some replicates give predictions that are too large or outside the model’s range, so they cannot be averaged. Look for extreme values in the data, or give a custom model’s parameters limits that keep every row in range.'

export interface BaggingDetails {
  loss: string
  /** The out-of-bag error of the first so many replicates. */
  curve: { replicates: number[]; errors: number[] }
  /** The mean out-of-bag error of the replicates, each taken alone. */
  singleError: number
  plan: Pick<ResamplingPlan, 'unit' | 'column'>
}

interface Input {
  problem: Problem
  plan: ResamplingPlan
  features?: number
  /** Where each batch begins, and the last one ends. */
  bounds: number[]
  /** See `Context.posts`. */
  posts?: boolean
}

interface Batch {
  members: Ensemble['members']
  /** Each row's total of out-of-bag forecasts, and how many there were. */
  totals: Forecast
  counts: Float64Array
  /** Each member's own out-of-bag error. */
  errors: number[]
  /** From the first batch alone: the fit to all rows. */
  single?: Estimate
}

function tally(batch: Batch, forecast: Forecast, rows: Int32Array, loss: Loss, weights?: Float64Array): void {
  const { totals, counts } = batch
  const width = totals.length / counts.length
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]
    for (let cell = row * width; cell < (row + 1) * width; cell++) totals[cell] += forecast[cell]
    counts[row]++
  }
  const { mean, size, isWhole } = meanLoss(loss, forecast, rows, weights)
  if (size > 0 || !isWhole) batch.errors.push(isWhole ? mean : NaN)
}

const batchTask = defineTask<Input, Batch>('bagging', ({ problem, plan, features, bounds, posts }, context) => {
  const model = bindModel(problem)
  const store = posts ? sharedStore() : privateStore
  const estimator = estimatorOf(model, context, { features, store })
  const predictor = model.predictor!()
  const draw = weightDrawer(plan)
  const loss = naturalLoss(model, context)
  const { levels } = model.response!
  const start = model.parameters.length > 0 ? estimator() : undefined
  const votes = new Float64Array(plan.rows * forecastWidth(levels))
  const unseen = new Int32Array(plan.rows)
  // The largest batches go first, so that the threads finish together.
  return (index) => {
    const [first, end] = bounds.slice(bounds.length - 2 - index)
    if (context.due()) context.report({ stage: 'Bagging', fraction: 1 - end / bounds.at(-1)! })
    const totals = store(votes.fill(0))
    const batch: Batch = { members: [], errors: [], totals, counts: new Float64Array(plan.rows) }
    for (let replicate = first; replicate < end; replicate++) {
      const random = replicateStream(problem.analysis.seed, replicate)
      const weights = draw(random)
      const { value: estimate } = attempt(() => estimator({ weights, random, start }))
      if (!estimate?.converged) continue
      const rows = outOfBag(weights, unseen)
      batch.members.push({ ...estimate, replicate })
      tally(batch, ballot(predictor, estimate, levels, rows, votes), rows, loss, model.weights?.values)
    }
    return first === 0 ? { ...batch, single: start ?? estimator() } : batch
  }
})

/** The error after each batch, and the final forecast of each row by the members that never saw it. */
function outOfBagCurve(batches: Batch[], model: Model, loss: Loss): { errors: number[]; forecast: Forecast } {
  const [totals, counts] = [new Float64Array(batches[0].totals.length), new Float64Array(model.rows.used)]
  const [forecast, width] = [totals.slice(), totals.length / counts.length]
  const errors = batches.map((batch) => {
    addScaled(totals, 1, batch.totals)
    addScaled(counts, 1, batch.counts)
    for (let cell = 0; cell < totals.length; cell++) forecast[cell] = totals[cell] / counts[Math.floor(cell / width)]
    return scoreOf(rowLosses(loss, forecast, counts.length), model.weights?.values).mean
  })
  return { errors, forecast }
}

/** The interval that holds most out-of-bag errors serves for a new case too (Zhang and others 2020). */
function errorRange({ response }: Model, forecast: Forecast, level: number): number[] | undefined {
  if (response!.discrete) return undefined
  const errors = forecast
    .map((value, row) => response!.values[row] - value)
    .filter(Number.isFinite)
    .sort()
  const tail = (1 - level) / 2
  return errors.length * tail >= 1 ? [sortedQuantile(errors, tail), sortedQuantile(errors, 1 - tail)] : undefined
}

/** Why the fit to all rows lacks an estimate or did not settle, which the plain fit knows how to tell. */
function plainNotices(model: Model, single: Estimate, context: Context): Notice[] {
  if (single.converged && !single.values.some(Number.isNaN)) return []
  const all = model.assess?.(estimatorOf(model, context)(), context).notices ?? []
  const causes = all.filter(({ code }) => code === 'collinear' || code === 'separation')
  return single.converged || causes.some(({ code }) => code === 'separation') ? causes : [NOT_CONVERGED, ...causes]
}

function noticesOf(failed: number, replicates: number, { order }: Problem['analysis']): Notice[] {
  const failures =
    `${failed} of ${counted(replicates, 'replicate')} (${formatValue(failed / replicates, 'percent')}) could not be fitted ` +
    'or did not converge, and were left out. The model may be too large for the data.'
  const peeking =
    `Out-of-bag rows are predicted from later ${order} as well as earlier, so the out-of-bag error may flatter a forecast. ` +
    'A comparison scores the model on the future alone.'
  return [
    ...(failed > 0 ? [{ code: 'failed-replicates', message: failures }] : []),
    ...(order === undefined ? [] : [{ code: 'ordered-rows', message: peeking }])
  ]
}

function runBatches(
  { problem, model, settings: { replicates, features } }: FitRequest<'bagging'>,
  context: Context
): {
  batches: Batch[]
  bounds: number[]
  plan: ResamplingPlan
} {
  const plan = resamplingPlan(problem, model, { series: () => [model.response!.values] })
  const bounds = [...new Set(range(BATCHES + 1).map((batch) => Math.ceil(replicates * (batch / BATCHES) ** 2)))]
  return {
    plan,
    bounds,
    batches: context
      .map(batchTask, { problem, plan, features, bounds, posts: context.posts }, bounds.length - 1)
      .reverse()
  }
}

function fit(request: FitRequest<'bagging'>): Fit<Ensemble, BaggingDetails> {
  const { problem, model, settings, context } = request
  if (settings.features !== undefined && !('features' in model)) refuse('"features" applies only to trees.')
  const [size, noun] = model.parameters.length > 0 ? [model.parameters.length, 'parameters'] : [model.rows.used, 'rows']
  if (settings.replicates * size > MAX_CELLS)
    refuse(
      `Replicates × ${noun} may be at most ${formatValue(MAX_CELLS, 'integer')}. ` +
        `With these ${noun}, ask for ${counted(Math.floor(MAX_CELLS / size), 'replicate')} or fewer.`
    )
  if (model.rows.used * forecastWidth(model.response!.levels) > MAX_VOTES)
    refuse(
      `Rows × classes may be at most ${formatValue(MAX_VOTES, 'integer')} in bagging. Merge some classes, or use fewer rows.`
    )
  const { batches, bounds, plan } = runBatches(request, context)
  const members = batches.flatMap((batch) => batch.members)
  const single = batches[0].single!
  if (members.length === 0) refuse('No replicate could be fitted. Fit the model by maximum likelihood to see why.')
  const loss = naturalLoss(model, context)
  const { errors, forecast } = outOfBagCurve(batches, model, loss)
  const alone = batches.flatMap((batch) => batch.errors)
  // A row whose forecast is NaN would drop out of the score, and leave it looking good.
  if (alone.some(Number.isNaN)) refuse(UNPREDICTED)
  const meanOf = (index: number): number => sum(members.map(({ values }) => values[index] || 0)) / members.length
  return {
    ...single,
    values: single.values.map((value, index) => (Number.isNaN(value) ? NaN : meanOf(index))),
    uncertainty: {
      kind: 'ensemble',
      members,
      single: single.values,
      errorRange: errorRange(model, forecast, problem.analysis.level)
    },
    measures: { oobError: errors.at(-1)! },
    notices: [
      ...plainNotices(model, single, context),
      ...noticesOf(settings.replicates - members.length, settings.replicates, problem.analysis)
    ],
    details: {
      loss: loss.name,
      curve: { replicates: bounds.slice(1), errors },
      singleError: sum(alone) / alone.length,
      plan: { unit: plan.unit, column: plan.column }
    }
  }
}

const method: MethodDefinition<'bagging'> = {
  kind: 'bagging',
  obstacle(model) {
    if (!model.response || !model.predictor) return 'It predicts no response, so there is nothing to average.'
    if (model.sequential) return 'Its rows form a sequence, which cannot be resampled.'
    return canEstimate(model) ? undefined : 'It is made of other fits. Bag those instead, and then average them.'
  },
  fit
}

export default method
