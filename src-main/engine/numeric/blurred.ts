import { countQuantile, normal, type Distribution } from './distributions'
import { findRoot } from './roots'
import { normalDensity } from './special'
import { extent, logSumExp, range, sum } from './statistics'

/** The trapezoid rule, which converges very fast for smooth functions of a normal variable. */
function normalNodes(step: number): { nodes: number[]; weights: number[] } {
  const half = Math.ceil(4.5 / step)
  const nodes = range(2 * half + 1).map((index) => (index - half) * step)
  const total = sum(nodes.map(normalDensity))
  return { nodes, weights: nodes.map((node) => normalDensity(node) / total) }
}

/** The quantiles of the `outer` parts enclose it, and `precision` is a share of their range. Counts are searched from `mean`. */
export function mixtureQuantile(
  { cdf, mean }: Pick<Distribution, 'cdf' | 'mean'>,
  outer: Distribution[],
  p: number,
  precision: number
): number {
  const { discrete, unit = 1 } = outer[0]
  if (discrete) return unit * countQuantile((count) => cdf(count * unit), p, mean / unit)
  const [least, greatest] = extent(outer.map((part) => part.quantile(p)))
  return findRoot((x) => cdf(x) - p, least, greatest, precision * (greatest - least))
}

/**
 * The law of an outcome whose parameter is itself normal: a prediction whose mean is uncertain, or a row of a new
 * group. `shifts` says that the parameter only moves the outcome, so that a normal one stays normal.
 */
export function blurred(
  outcomeAt: (parameter: number) => Distribution,
  centre: number,
  spread: number,
  shifts: boolean
): Distribution {
  const middle = outcomeAt(centre)
  if (shifts && middle.normalSd !== undefined) return normal(middle.mean, Math.hypot(middle.normalSd, spread))
  // Neighbouring nodes must lie within the outcome's own SD of each other.
  const reach = Math.abs(outcomeAt(centre + spread).mean - middle.mean) / Math.sqrt(middle.variance)
  const { nodes, weights } = normalNodes(Math.max(0.1, Math.min(1, 1 / reach || 1)))
  const parts = nodes.map((node) => outcomeAt(centre + spread * node))
  const average = (of: (part: Distribution) => number): number =>
    sum(parts.map((part, index) => weights[index] * of(part)))
  const mean = average((part) => part.mean)
  const cdf = (x: number): number => average((part) => part.cdf(x))
  return {
    mean,
    variance: average((part) => part.variance + (part.mean - mean) ** 2),
    discrete: middle.discrete,
    unit: middle.unit,
    logDensity: (x) => logSumExp(parts.map((part, index) => Math.log(weights[index]) + part.logDensity(x))),
    cdf,
    quantile: (p) => mixtureQuantile({ cdf, mean }, [parts[0], parts.at(-1)!], p, 1e-7),
    sample: (random) => outcomeAt(centre + spread * random.normal()).sample(random)
  }
}
