// Where reweighting the draws cannot stand in for leaving a row out, the row is really left out.
import { counted } from '@shared/document/format'
import type { Notice } from '@shared/result/notice'
import type { BayesSettings } from '@shared/recipe/methods/bayes'
import { defineTask, type Context } from '../../context'
import { readDraw, spacedDraws, type Draws } from '../../diagnostics/draws'
import { casesIn, MAX_PARETO_K, unreliableRows, type Loo } from '../../diagnostics/loo'
import type { Model, Problem } from '../../model'
import { createRandom } from '../../numeric/random'
import { logSumExp, range } from '../../numeric/statistics'
import { assignPriors, isImproper, smoothed } from '../../priors/assign'
import { findMode, scalesToHold } from '../../priors/mode'
import { likelihoodSource, Posterior } from '../../priors/posterior'
import { bindModel } from '../../registry'
import { SAMPLERS } from './samplers/catalogue'
import { metricAt } from './samplers/space'
import { AdaptiveWalker } from './samplers/walker'

const REFIT_DRAWS = 400
const REFIT_WARM_UP = 30
const MAX_REFITS = 24
/** Refits × rows × parameters. */
const MAX_WORK = 100_000
/** Beyond this, a row of a model without groups is an outlier or stands alone, which the analyst should hear of. */
const MAX_MENDED_K = 1
/** A row that is given this probability when left out has nothing to get wrong. */
const CERTAIN = 0.98

interface Input {
  problem: Problem
  draws: Draws
  rows: number[]
}

const refitTask = defineTask('refit-without-row', ({ problem, draws, rows }: Input) => {
  const model = bindModel(problem)
  const priors = assignPriors(model, (problem.analysis.method as BayesSettings).priors)
  const whole = model.likelihood!()
  const points = spacedDraws(draws, REFIT_DRAWS).map((draw) => readDraw(draws, draw))
  const heights = points.map((values) => whole.evaluate(values))
  return (index) => {
    const row = rows[index]
    const weights = new Float64Array(model.rows.used).fill(1).with(row, 1 - 1 / casesIn(model, row))
    // Group deviations are integrated out of both likelihoods, so their ratio is the row's density given the others.
    const rest = model.likelihood!({ weights })
    const source = { ...likelihoodSource(rest), start: () => ({ values: points[0], latent: new Float64Array(0) }) }
    const posterior = new Posterior(model, priors, source)
    const smooth = new Posterior(model, smoothed(priors), source)
    const metric = metricAt(model, posterior, findMode(smooth, scalesToHold(model, smooth)))
    const walker = new AdaptiveWalker(posterior, SAMPLERS.split(posterior.size, posterior.size), metric).atCentre()
    const random = createRandom(problem.analysis.seed, 'refit', row)
    const values = new Float64Array(points[0].length)
    walker.warmUp(REFIT_WARM_UP, random, () => undefined)
    const without = range(points.length).map(() => {
      walker.step(random)
      walker.read(values, random)
      return (whole.evaluate(values) - rest.evaluate(values)) / 2
    })
    // The geometric bridge between the two posteriors (Meng and Wong 1996), whose weights have finite variance.
    return logSumExp(without) - logSumExp(points.map((point, at) => (rest.evaluate(point) - heights[at]) / 2))
  }
})

/** Such a row's weights are all close to 1, and k describes the shape of their tail however small that is. */
function excuseCertainRows(loo: Loo, model: Model): void {
  if (!model.response?.discrete) return
  for (const row of unreliableRows(loo)) if (loo.elpd[row] / casesIn(model, row) > Math.log(CERTAIN)) loo.k[row] = NaN
}

export function refitNotices({ refitted }: Loo): Notice[] {
  const message = `Pareto k exceeded ${MAX_PARETO_K} in ${counted(refitted.length, 'row')}. The model was fitted again without each, so the LOO score is reliable.`
  return refitted.length > 0 ? [{ code: 'pareto-k', severity: 'remark', message }] : []
}

/** Scores by refitting the rows whose Pareto k is too high, provided that this mends them all at a small cost. */
export function mendLoo(loo: Loo, input: Omit<Input, 'rows'>, model: Model, context: Context): void {
  excuseCertainRows(loo, model)
  const rows = unreliableRows(loo)
  if (rows.length === 0 || rows.length > MAX_REFITS || model.conditionals) return
  const priors = assignPriors(model, (input.problem.analysis.method as BayesSettings).priors)
  const isAffordable = rows.length * model.rows.used * priors.length <= MAX_WORK
  // Group models take whole rows only, and not one of a row's cases.
  if (model.hierarchy && rows.some((row) => casesIn(model, row) > 1)) return
  // Under flat priors, the row may be all that keeps the posterior proper.
  if (!isAffordable || priors.some(isImproper) || (!model.hierarchy && loo.k[rows[0]] > MAX_MENDED_K)) return
  context.map(refitTask, { ...input, rows }, rows.length).forEach((elpd, at) => {
    if (!Number.isFinite(elpd)) return
    loo.elpd[rows[at]] = casesIn(model, rows[at]) * elpd
    loo.k[rows[at]] = NaN
    loo.refitted.push(rows[at])
  })
}
