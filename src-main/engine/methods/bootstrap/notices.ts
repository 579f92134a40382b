import { counted, formatValue, listed } from '@shared/document/format'
import { FEW_UNITS } from '@shared/recipe/recommend'
import type { Notice } from '@shared/result/notice'
import type { Fitted } from '../../fit'
import { refitsOf, type Replicates } from '../../inference/replicates'
import { extent, range } from '../../numeric/statistics'

/** The least number of replicates beyond each end of an interval for that end to be steady. */
const TAIL_REPLICATES = 5
const SEVERE_FAILURE_SHARE = 0.5

function failures({ model, fit }: Fitted<Replicates>): Notice[] {
  const { failed, count, resampling } = fit.uncertainty
  const actions =
    resampling === 'case'
      ? [{ label: 'Keep every row, by random weights', patch: { method: { resampling: 'bayesian' } } }]
      : []
  const lacking = range(fit.uncertainty.size).flatMap((index) => {
    if (Number.isNaN(fit.values[index])) return []
    const missed = refitsOf(fit.uncertainty, index).subarray(0, count).filter(Number.isNaN).length - failed
    return missed > 0 ? [`${model.parameters[index].name} (${formatValue(missed, 'integer')})`] : []
  })
  const whole: Notice = {
    code: 'failed-replicates',
    severity: failed > SEVERE_FAILURE_SHARE * count ? 'severe' : 'caution',
    message:
      `${formatValue(failed, 'integer')} of ${counted(count, 'replicate')} could not be fitted, because the fit did ` +
      'not converge or the rows drawn lacked a level or any spread. The intervals come from the rest, so they may be too narrow.',
    actions
  }
  const partial: Notice = {
    code: 'rare-level',
    message:
      `Some of the ${counted(count, 'replicate')} drew no row of a rare level, and gave no estimate of ` +
      `${listed(lacking)}. Those intervals come from the other replicates, and rest on very few rows.`,
    actions
  }
  return [...(failed > 0 ? [whole] : []), ...(lacking.length > 0 ? [partial] : [])]
}

function noSpread({ model, fit }: Fitted<Replicates>): Notice[] {
  const names = range(fit.uncertainty.size).flatMap((index) => {
    const [least, greatest] = extent(refitsOf(fit.uncertainty, index).subarray(0, fit.uncertainty.count))
    // Among several parameters, one may well sit on its bound throughout, like a transition that never happens.
    const { min, max } = model.parameters[index]
    if (fit.uncertainty.size > 1 && Math.min(least - min, max - least) < 1e-6) return []
    return least <= greatest && greatest - least <= 1e-13 * Math.abs(least) ? [model.parameters[index].name] : []
  })
  const message =
    `Every replicate gave the same ${listed(names)}, so the interval has no width. That reflects ties or a ` +
    'constant column in these rows, and does not mean that the value is certain.'
  return names.length > 0 ? [{ code: 'degenerate', message }] : []
}

function scarcity({ problem, fit }: Fitted<Replicates>): Notice[] {
  const { count, interval, resampling, plan } = fit.uncertainty
  const needed = Math.round((2 * TAIL_REPLICATES) / (1 - problem.analysis.level))
  const replicates = Math.min(1_000_000, 10 * needed)
  const fewReplicates: Notice = {
    code: 'few-replicates',
    message: `With only ${counted(count, 'replicate')}, the ends of the intervals depend much on chance. Use more.`,
    actions: [{ label: `Use ${counted(replicates, 'replicate')}`, patch: { method: { replicates } } }]
  }
  const units = plan.unit === 'cluster' ? `levels of ${plan.column}` : 'rows'
  const fewUnits: Notice = {
    code: plan.unit === 'cluster' ? 'few-clusters' : 'few-rows',
    message: `Resampling only ${plan.units} ${units} gives intervals that are too narrow. A model's own are safer.`
  }
  const isFew = plan.units < FEW_UNITS && plan.unit !== 'case' && resampling !== 'parametric'
  return [...(count < needed && interval !== 'normal' ? [fewReplicates] : []), ...(isFew ? [fewUnits] : [])]
}

export const bootstrapNotices = (fitted: Fitted<Replicates>): Notice[] =>
  [failures, noSpread, scarcity].flatMap((check) => check(fitted))
