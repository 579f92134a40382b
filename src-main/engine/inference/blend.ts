// An average's intervals are those of a mixture of its members, so they widen where the members disagree.
import type { Prediction } from '@shared/result/result'
import type { Predictor } from '../capabilities'
import type { Context } from '../context'
import type { Fitted, Inference } from '../fit'
import { alignedPredictions } from '../held-out/forecast'
import type { BlendPredictor } from '../models/average/blend'
import { findRoot } from '../numeric/roots'
import { normalCdf, normalQuantile } from '../numeric/special'
import { extent, sum } from '../numeric/statistics'
import none from './none'

export interface Blend {
  kind: 'blend'
  /** Each member's root mean squared error on held-out rows, which stands in where it has no predictive interval. */
  typicalErrors?: number[]
}

/** Half, give or take rounding. */
export const LEAST_STATED_WEIGHT = 0.5 - 1e-9

const pointEstimates: Inference = none

/** One member's belief about one row: normal on each side of its centre, and reaching its own interval's ends. */
interface Belief {
  weight: number
  centre: number
  lower: number
  upper: number
}

/** The mixture's equal-tailed interval, which lies within the members' own, and so within the response's range. */
function mixtureInterval(beliefs: Belief[], tail: number, critical: number): number[] {
  if (beliefs.some(({ lower, upper }) => Number.isNaN(lower + upper))) return [NaN, NaN]
  const cdf = (x: number): number =>
    beliefs.reduce((total, { weight, centre, lower, upper }) => {
      const reach = Math.max(0, x < centre ? centre - lower : upper - centre)
      return total + weight * normalCdf(x === centre ? 0 : (critical * (x - centre)) / reach)
    }, 0)
  return (['lower', 'upper'] as const).map((end, side) => {
    const [least, greatest] = extent(beliefs.map((belief) => belief[end]))
    const excess = (x: number): number => cdf(x) - (side ? 1 - tail : tail)
    if (excess(least) >= 0) return least
    if (excess(greatest) <= 0 || !Number.isFinite(greatest - least)) return greatest
    return findRoot(excess, least, greatest, 1e-9 * (greatest - least))
  })
}

function predict(fitted: Fitted<Blend>, blend: Predictor, context: Context): Prediction[] {
  if (blend.shares) return pointEstimates.predict(fitted, blend, context)
  const { fit, model, problem } = fitted
  const { levels, discrete, trials } = model.response!
  const tail = (1 - problem.analysis.level) / 2
  const critical = -normalQuantile(tail)
  const members = (blend as BlendPredictor).members(fit).flatMap((member, at) => {
    const weight = fit.values[at]
    const typicalError = levels ? NaN : (fit.uncertainty.typicalErrors?.[at] ?? NaN)
    return weight > 0
      ? [{ weight, typicalError, rows: alignedPredictions(member.fitted, member.predictor, context, levels) }]
      : []
  })
  return Array.from({ length: blend.rows }, (_, row) => {
    const own = members.map(({ rows, ...member }) => ({ ...member, ...rows[row], centre: Number(rows[row].estimate) }))
    const estimate = sum(own.map(({ weight, centre }) => weight * centre))
    // A member with no interval for the mean adds only its disagreement, which is too little once it dominates.
    const stated = sum(own.map(({ weight, se }) => (se >= 0 ? weight : 0))) >= LEAST_STATED_WEIGHT
    const ofMean = own.map((each) =>
      each.se >= 0 || !stated ? each : { ...each, lower: each.centre, upper: each.centre }
    )
    const ofCase = own.map(({ weight, centre, typicalError, predictiveLower, predictiveUpper }) =>
      Number.isNaN(predictiveLower)
        ? { weight, centre, lower: centre - critical * typicalError, upper: centre + critical * typicalError }
        : { weight, centre, lower: predictiveLower, upper: predictiveUpper }
    )
    const [lower, upper] = mixtureInterval(ofMean, tail, critical)
    const [below, above] = mixtureInterval(ofCase, tail, critical)
    const variance = sum(own.map(({ weight, centre, se }) => weight * ((se || 0) ** 2 + (centre - estimate) ** 2)))
    const counts = discrete && !trials
    return {
      estimate,
      se: stated ? Math.sqrt(variance) : NaN,
      lower: Math.min(lower, estimate),
      upper: Math.max(upper, estimate),
      predictiveLower: counts ? Math.max(0, Math.floor(below)) : below,
      predictiveUpper: counts ? Math.ceil(above) : above
    }
  })
}

const inference: Inference<Blend> = { ...pointEstimates, kind: 'blend', predict }

export default inference
