import type { Interval, Prediction } from '@shared/result/result'
import type { Predictor } from '../capabilities'
import { parameterCount, type Draws } from '../diagnostics/draws'
import { meanPredictions, predictFromDraws } from '../diagnostics/predictions'
import { pointSummary, type DrawSummary, type PosteriorSummary } from '../diagnostics/summary'
import type { Fitted, Inference } from '../fit'
import { marginalOf, scaledLaw, simulate, type ClosedForm, type Marginal } from '../methods/bayes/conjugate'
import { mixtureQuantile } from '../numeric/blurred'
import type { Distribution } from '../numeric/distributions'
import { dot, lengthOf, multiplyVector, transpose } from '../numeric/matrix'
import { createRandom } from '../numeric/random'
import { findRoot } from '../numeric/roots'
import { logistic } from '../numeric/special'
import { extent, range, sum, tailsOf } from '../numeric/statistics'
import { answerFromDraws } from './draws'

/** A conjugate posterior. */
export interface Exact {
  kind: 'exact'
  form: ClosedForm
  /** Independent ones, for what has no closed form: LOO, predictive checks, export. */
  draws: Draws
  /** Of those draws, when the analyst asked for a sampler and so expects its diagnostics. */
  summaries?: DrawSummary[]
}

/** A question is answered from this many numbers, drawn afresh. */
const ANSWER_NUMBERS = 1_000_000
const MAX_ANSWER_DRAWS = 200_000

function intervalOf(law: Marginal, level: number): Interval {
  const [lower, upper] = tailsOf(level).map(law.quantile)
  return { estimate: law.mean, se: law.sd, lower, upper }
}

/** The highest-density interval has the same density at both ends, or else one end on the bound. */
function summaryOf(law: Marginal, level: number): PosteriorSummary {
  const imbalance = (below: number): number =>
    Math.tanh(law.logDensity(law.quantile(below)) - law.logDensity(law.quantile(below + level)))
  const [least, most] = [1e-9 * (1 - level), (1 - 1e-9) * (1 - level)]
  const isSymmetric = Math.abs(imbalance((1 - level) / 2)) < 1e-9
  const atBound = imbalance(least) >= 0 ? 0 : imbalance(most) <= 0 ? 1 - level : undefined
  const below = isSymmetric ? (1 - level) / 2 : (atBound ?? findRoot(imbalance, least, most, 1e-12))
  const [median, hdiLower, hdiUpper] = [0.5, below, Math.min(1, below + level)].map(law.quantile)
  return { ...intervalOf(law, level), median, hdiLower, hdiUpper }
}

function predictLinear({ fit, problem }: Fitted<Exact>, predictor: Predictor): Prediction[] {
  const form = fit.uncertainty.form as Extract<ClosedForm, { family: 'linear' }>
  const { free, basis, centre, sigma, reference } = form.linear
  const values = fit.values.slice()
  free.forEach((index, at) => (values[index] = centre[at]))
  if (sigma >= 0) values[sigma] = reference
  const [columns, lawOf] = [transpose(basis), predictor.outcomes?.(values)]
  return range(predictor.rows).map((row) => {
    const { value, gradient } = predictor.linearise!(values, row)
    const image = multiplyVector(
      columns,
      Float64Array.from(free, (index) => gradient[index])
    )
    const spread = Number.isNaN(value) ? NaN : lengthOf(image)
    const outcome = scaledLaw(form, value, Math.hypot(spread, Math.sqrt(lawOf?.(row).variance ?? NaN)))
    const [predictiveLower, predictiveUpper] = tailsOf(problem.analysis.level).map(outcome.quantile)
    return { ...intervalOf(scaledLaw(form, value, spread), problem.analysis.level), predictiveLower, predictiveUpper }
  })
}

/** The tanh-sinh rule on (0, 1), which is exact to rounding even when the integrand is infinite at an end. */
const NODES = range(109).map((index) => {
  const t = (index - 60) / 16
  const [p, rest] = [logistic(Math.PI * Math.sinh(t)), logistic(-Math.PI * Math.sinh(t))]
  return { p, weight: (Math.PI * Math.cosh(t) * p * rest) / 16 }
})
const WEIGHTS = NODES.map(({ weight }) => weight)

/** Infinite where the terms do not die away at the ends. */
function integral(heights: number[]): number {
  const terms = heights.map((height, node) => Math.abs(height) * WEIGHTS[node])
  return Math.max(terms[0], terms.at(-1)!) <= 1e-6 * sum(terms) ? dot(heights, WEIGHTS) : Infinity
}

function predictiveQuantile(laws: Distribution[], p: number): number {
  const cdf = (x: number): number =>
    dot(
      laws.map((law) => law.cdf(x)),
      WEIGHTS
    )
  const likely = laws.filter((_, node) => NODES[node].p > 1e-6 && NODES[node].p < 1 - 1e-6)
  return mixtureQuantile({ cdf, mean: likely[likely.length >> 1].mean }, likely, p, 1e-14)
}

/** With one unknown, each row's expected response rises or falls with it, and the rest is one integral. */
function predictByQuadrature({ fit, problem }: Fitted<Exact>, predictor: Predictor, index: number): Prediction[] {
  const law = marginalOf(fit.uncertainty.form, index)!
  const valuesAt = (p: number): Float64Array => fit.values.with(index, law.quantile(p))
  const expectedAt = (values: Float64Array): Float64Array => predictor.expected({ values, converged: true })
  const nodes = NODES.map(({ p }) => valuesAt(p))
  const expected = nodes.map(expectedAt)
  const outcomes = nodes.flatMap((values) => predictor.outcomes?.(values) ?? [])
  const ends = tailsOf(problem.analysis.level).map((p) => expectedAt(valuesAt(p)))
  return range(predictor.rows).map((row) => {
    const estimate = integral(expected.map((means) => means[row]))
    const se = Math.sqrt(integral(expected.map((means) => (means[row] - estimate) ** 2)))
    const [lower, upper] = extent(ends.map((means) => means[row]))
    const laws = outcomes.map((lawOf) => lawOf(row))
    const [predictiveLower, predictiveUpper] = tailsOf(problem.analysis.level).map((p) =>
      laws.length > 0 ? predictiveQuantile(laws, p) : NaN
    )
    return { estimate, se, lower, upper, predictiveLower, predictiveUpper }
  })
}

function predict(fitted: Fitted<Exact>, predictor: Predictor): Prediction[] {
  const { model, fit, problem } = fitted
  const { form, draws } = fit.uncertainty
  const isLinear =
    form.family === 'linear' && predictor.rows > 0 && predictor.outcomes?.(fit.values)(0).normalSd !== undefined
  if (isLinear && predictor.linearise?.(fit.values, 0).link.name === 'identity') return predictLinear(fitted, predictor)
  const unknown = range(model.parameters.length).filter((index) => marginalOf(form, index))
  if (unknown.length === 1) return predictByQuadrature(fitted, predictor, unknown[0])
  return predictFromDraws(draws, predictor, problem.analysis.level, createRandom(problem.analysis.seed, 'predict'))
}

const inference: Inference<Exact> = {
  kind: 'exact',
  parameters: ({ model, fit: { values, uncertainty }, problem }) =>
    model.parameters.map(({ name }, index) => {
      const law = marginalOf(uncertainty.form, index)
      const summary = law ? summaryOf(law, problem.analysis.level) : pointSummary(values[index])
      return { name, ...uncertainty.summaries?.[index], ...summary }
    }),
  predict,
  expected: ({ model, fit }, predictor) =>
    model.linear ? predictor.expected(fit) : meanPredictions(fit.uncertainty.draws, predictor),
  answer({ fit, problem: { analysis } }, derive) {
    const count = Math.min(MAX_ANSWER_DRAWS, Math.ceil(ANSWER_NUMBERS / parameterCount(fit.uncertainty.draws)) + 4000)
    const draws = simulate(fit.uncertainty.form, fit.values, 1, count, createRandom(analysis.seed, 'answer'))
    const { rhat, gelmanRubin, essBulk, essTail, ...answer } = answerFromDraws(draws, derive, analysis.level)
    return answer
  }
}

export default inference
