// Standard errors, measures and notices for a regression without group terms, following R's lm and glm.
import { assessLikelihood, criteria } from '../../assess'
import { isAtCeiling } from '../../ceilings'
import { observedFactor } from '../../climb'
import { serialContext } from '../../context'
import type { Estimate, Fit } from '../../fit'
import { designValues } from '../../formula/design'
import type { Covariance } from '../../inference/covariance'
import type { NoUncertainty } from '../../inference/none'
import type { Model, Problem } from '../../model'
import { LINKS } from '../../numeric/links'
import {
  addScaled,
  invertUpper,
  invertWithRoot,
  lengthOf,
  multiplyMatrices,
  outerSquare,
  placeSubmatrix,
  sideOf
} from '../../numeric/matrix'
import { range } from '../../numeric/statistics'
import { meatOf, needsSandwich, type Meat } from '../../robust'
import { solutions } from './estimator'
import {
  constantTerm,
  etaOf,
  extrasIn,
  extrasOf,
  extrasSurface,
  fittedMeans,
  guessExtras,
  meansAt,
  observationCount,
  pearsonStatistic,
  tallied,
  totalLoss
} from './extras'
import { FAMILIES, type RowLaw } from './families'
import { isLeastSquares, withColumns, type Glm } from './glm'
import type { LeastSquaresSolution, Solution } from './least-squares'
import {
  ceilingNotice,
  collinearNotices,
  errorShapeNotices,
  EXACT_FIT,
  overdispersionNotices,
  separationNotice,
  TOO_WIDE
} from './notices'
import type { ScoringSolution } from './scoring'
import { wideRunaways } from './wide'

/** A standard error that has grown this much since the first step belongs to a coefficient on its way to infinity. */
const RUNAWAY = 300

interface Assessment extends Pick<Fit, 'measures' | 'notices'> {
  /** Multiplies the standard errors that the solution's information implies. */
  errorScale: number
  /** For the extra parameter, if there is one. */
  extraError?: number
  freedom: number
  withheld?: number[]
}

/** Turns a factor of the scaled coefficients' covariance into one in the data's units. */
export function unscaledFactor(glm: Glm, factor: Float64Array): Float64Array {
  const { centres, factors } = glm.scaling
  const size = sideOf(factor)
  const unscaled = factor.slice()
  const shift = new Float64Array(size)
  for (let index = 0; index < size; index++) {
    const row = unscaled.subarray(index * size, (index + 1) * size)
    if (factors[index] !== 1) row.set(row.map((value) => value * factors[index]))
    if (index > 0 && centres[index] !== 0) addScaled(shift, centres[index], row)
  }
  addScaled(unscaled, -1, shift)
  return unscaled
}

function assessLeastSquares(glm: Glm, model: Model, values: Float64Array, solution: LeastSquaresSolution): Assessment {
  const { kept, residualLength, totalLength } = solution
  const observations = observationCount(glm)
  const sigma = glm.knownErrors ? 1 : values.at(-1)!
  const freedom = glm.knownErrors ? Infinity : observations - kept.length
  const misfit = glm.knownErrors
    ? residualLength ** 2 / 2
    : observations * (Math.log(residualLength / Math.sqrt(observations)) + 0.5)
  const unexplained = residualLength / totalLength
  const rSquared = 1 - unexplained ** 2
  const measures = {
    ...criteria(constantTerm(glm) - misfit, kept.length + extrasOf(glm).length, model),
    rSquared,
    deviance: residualLength ** 2
  }
  const notices = glm.knownErrors || unexplained > 1e-13 ? [] : [EXACT_FIT]
  return { measures, notices, freedom, errorScale: sigma, extraError: sigma / Math.sqrt(2 * freedom) }
}

/** The part of a perfect fit's log-likelihood that depends on the means. */
function saturatedKernel(glm: Glm, law: RowLaw): number {
  const { family, precision } = glm
  if (family === 'gamma' || (family === 'binomial' && !precision)) return 0
  const { response, counts } = precision ? glm : tallied(glm)
  return response.reduce(
    (total, y, row) => total + (counts?.[row] ?? 1) * law.kernel(y, y, precision?.[row] ?? 1, 1 - y),
    0
  )
}

/** Under separation, the coefficients that have no finite estimate. */
export function runaways(glm: Glm, { kept, root, initialRoot }: ScoringSolution): number[] | undefined {
  if (!initialRoot) return undefined
  const errors = (of: Float64Array): number[] => {
    const factor = unscaledFactor(withColumns(glm, kept), invertUpper(of))
    return kept.map((_, row) => lengthOf(factor.subarray(row * kept.length, (row + 1) * kept.length)))
  }
  const [first, last] = [errors(initialRoot), errors(root)]
  return kept.filter((_, at) => !(last[at] < RUNAWAY * first[at]))
}

function assessScoring(
  glm: Glm,
  model: Model,
  values: Float64Array,
  solution: ScoringSolution,
  isRobust: boolean
): Assessment {
  const extras = values.subarray(glm.columns.length)
  const residualFreedom = observationCount(glm) - solution.kept.length
  const withheld = runaways(glm, solution)
  const notices = withheld ? [separationNotice(glm, withheld)] : []
  const base = { notices, withheld, freedom: Infinity, errorScale: 1 }
  if (extras.length === 0) {
    const isCounted = glm.family === 'poisson' || (glm.family === 'binomial' && glm.precision)
    if (isCounted && !isRobust)
      notices.push(...overdispersionNotices(glm, pearsonStatistic(glm, fittedMeans(glm, values)), residualFreedom))
    const deviance = Math.max(0, 2 * (saturatedKernel(glm, FAMILIES[glm.family].at()) - solution.value))
    return {
      ...base,
      measures: { ...criteria(solution.value + constantTerm(glm), solution.kept.length, model), deviance }
    }
  }
  const eta = etaOf(glm, values)
  const surface = extrasSurface(glm, eta)
  const isGamma = glm.family === 'gamma'
  const law = FAMILIES[glm.family].at(isGamma ? undefined : extras)
  const deviance = Math.max(0, 2 * (saturatedKernel(glm, law) - totalLoss(glm, eta, law)))
  const unbounded = isAtCeiling(extrasOf(glm)[0].name, extras[0])
  if (unbounded) notices.push(ceilingNotice('size'))
  if (isGamma && !(deviance > 1e-14 * glm.rows)) notices.push(EXACT_FIT)
  return {
    ...base,
    measures: { ...criteria(surface.evaluate(extras, extras.slice()), solution.kept.length + 1, model), deviance },
    errorScale: isGamma ? Math.sqrt(pearsonStatistic(glm, meansAt(glm, eta)) / residualFreedom) : 1,
    extraError: unbounded ? NaN : Math.abs(observedFactor(surface, extras)?.[0] ?? NaN)
  }
}

/** Each row's contribution to the gradient of each scaled coefficient, at the dispersion of the solution's root. */
function* rowScores(glm: Glm, means: Float64Array, extras?: Float64Array): Generator<Float64Array> {
  const [law, link] = [FAMILIES[glm.family].at(extras), LINKS[glm.link]]
  const pulls = means.map((mean, row) => {
    const pull = law.score(glm.response[row], mean, glm.precision?.[row] ?? 1, 1 - mean) * link.slope(link.apply(mean))
    return (glm.counts?.[row] ?? 1) * pull || 0
  })
  for (const [index, column] of glm.columns.entries()) {
    const [centre, factor] = [glm.scaling.centres[index], glm.scaling.factors[index]]
    yield designValues(column, glm.rows).map((cell, row) => (cell - centre) * factor * pulls[row])
  }
}

function covarianceOf(
  glm: Glm,
  size: number,
  { kept, root }: Solution,
  assessment: Assessment,
  meat?: Meat
): Covariance {
  const scaled = meat ? multiplyMatrices(invertWithRoot(root), meat.factor) : invertUpper(root, assessment.errorScale)
  const factor = placeSubmatrix(new Float64Array(size * size), kept, unscaledFactor(withColumns(glm, kept), scaled))
  const covariance = outerSquare(factor)
  if (size > glm.columns.length) {
    factor[size * size - 1] = assessment.extraError!
    covariance[size * size - 1] = assessment.extraError! ** 2
  }
  const freedom = meat && meat.source !== 'sandwich' ? meat.freedom : assessment.freedom
  const source = meat?.source ?? (glm.family === 'gaussian' ? 'observed' : 'expected')
  return { kind: 'covariance', covariance, factor, source, freedom, withheld: assessment.withheld }
}

function assessWide(model: Model, glm: Glm, estimate: Estimate): Fit {
  const { values, converged } = estimate
  const estimated = values.filter((value) => !Number.isNaN(value)).length
  // The likelihood is at its maximum, where sigma has divisor n.
  const extras = isLeastSquares(glm) ? guessExtras(glm, fittedMeans(glm, values)) : extrasIn(glm, values)
  const logLik = model.likelihood!().evaluate(Float64Array.from([...values.subarray(0, glm.columns.length), ...extras]))
  const withheld = converged ? [] : wideRunaways(glm, values, serialContext)
  const separation = withheld.length > 0 ? [separationNotice(glm, withheld)] : []
  const uncertainty: NoUncertainty = { kind: 'none', withheld }
  const notices = [...collinearNotices(glm, values), ...separation, TOO_WIDE]
  return { ...estimate, measures: criteria(logLik, estimated, model), uncertainty, notices }
}

export function assessGlm(problem: Problem, model: Model, glm: Glm, estimate: Estimate): Fit {
  const { values } = estimate
  const solution = solutions.get(estimate)
  if (!solution) return assessWide(model, glm, estimate)
  const collinear = collinearNotices(glm, values)
  const isLinear = 'residualLength' in solution
  if (!isLinear && (glm.family === 'student' || glm.family === 'gaussian')) {
    const unbounded = range(values.length).filter(
      (index) => index >= glm.columns.length && isAtCeiling(model.parameters[index].name, values[index])
    )
    const fit = assessLikelihood(problem, model, estimate, unbounded)
    const isChecked = glm.family === 'student' && estimate.converged && !glm.counts && !needsSandwich(problem, model)
    const misfit = isChecked ? errorShapeNotices(glm, values) : []
    return { ...fit, notices: [...collinear, ...unbounded.map(() => ceilingNotice('nu')), ...fit.notices, ...misfit] }
  }
  const isRobust = needsSandwich(problem, model) && solution.kept.length > 0
  const assessment = isLinear
    ? assessLeastSquares(glm, model, values, solution)
    : assessScoring(glm, model, values, solution, isRobust)
  const extras = FAMILIES[glm.family].separable ? undefined : values.subarray(glm.columns.length)
  const meat = isRobust
    ? meatOf(problem, model, rowScores(withColumns(glm, solution.kept), fittedMeans(glm, values), extras))
    : undefined
  return {
    ...estimate,
    measures: assessment.measures,
    uncertainty: covarianceOf(glm, values.length, solution, assessment, meat),
    notices: [...collinear, ...assessment.notices, ...(meat?.notices ?? [])]
  }
}
