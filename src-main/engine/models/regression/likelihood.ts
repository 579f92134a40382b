import type { Likelihood } from '../../capabilities'
import { serialContext } from '../../context'
import { wellConditionedRoot } from '../../formula/rank'
import { BLOCK_ROWS } from '../../kernels/core'
import { withScratch } from '../../kernels/scratch'
import { LINKS } from '../../numeric/links'
import { addScaled, dot, multiplyVector, transpose } from '../../numeric/matrix'
import { glmEstimator } from './estimator'
import { constantsOf, constantTerm, extrasIn, extrasOf, fittedMeans, guessExtras, observationCount } from './extras'
import { FAMILIES } from './families'
import { isCanonical, isLeastSquares, nullIntercept, toScaled, unscaleGradient, type Glm } from './glm'
import { LeastSquaresSolver } from './least-squares'
import { rowLogDensities } from './loss'
import { Sweeper } from './sweeper'
import { MAX_NEWTON_COLUMNS } from './wide'

/** Each thread that samples keeps its own copy of a design up to this size, and streams a larger one. */
const RESIDENT_CELLS = 1 << 24

/** Up to this variance inflation, cross products give the curvature as well as differences do. */
const INFLATION_LIMIT = 1e7

type Evaluate = Likelihood['evaluate']

/** From sufficient statistics, so that the cost does not depend on the rows. */
function gaussianEvaluate(glm: Glm): Evaluate {
  const { root, scaling } = withScratch(() => {
    const solver = new LeastSquaresSolver(glm, serialContext)
    return { root: solver.root(glm.weights).root, scaling: solver.augmented.scaling }
  })
  const count = glm.columns.length
  const constant = constantTerm(glm)
  const observations = observationCount(glm)
  const factor = scaling.factors[count]
  const [scaled, pull] = [new Float64Array(count + 1), new Float64Array(count + 1)]
  return (values, gradient) => {
    const sigma = glm.knownErrors ? 1 : values[count]
    toScaled(glm, values, scaled)
    scaled[0] -= scaling.centres[count]
    scaled[count] = -1 / factor
    pull.fill(0)
    let squares = 0
    for (let row = 0; row <= count; row++) {
      const at = row * (count + 1)
      let residual = 0
      for (let column = row; column <= count; column++) residual += root[at + column] * scaled[column]
      residual /= sigma
      squares += residual * residual
      for (let column = row; column < count; column++) pull[column] -= (root[at + column] * residual) / sigma
    }
    if (gradient) unscaleGradient(glm, pull, gradient)
    if (gradient && !glm.knownErrors) gradient[count] = (squares - observations) / sigma
    return sigma > 0 ? constant - observations * Math.log(sigma) - squares / 2 : -Infinity
  }
}

function sweepEvaluate(glm: Glm, sweeper: Sweeper): Evaluate {
  const count = glm.columns.length
  const family = FAMILIES[glm.family]
  const [scaled, extraScores] = [new Float64Array(count), new Float64Array(extrasOf(glm).length)]
  const fixedLaw = extraScores.length === 0 ? family.at() : undefined
  const constants = constantsOf(glm)
  return (values, gradient) => {
    sweeper.setCoefficients(toScaled(glm, values, scaled))
    const law = fixedLaw ?? family.at(values.subarray(count))
    const scores = fixedLaw ? undefined : extraScores.fill(0)
    const total = sweeper.score(law, undefined, scores) + constants(law, scores)
    if (scores) gradient?.set(scores, count)
    if (gradient) unscaleGradient(glm, sweeper.gradient, gradient)
    return Number.isNaN(total) ? -Infinity : total
  }
}

/** For a canonical link, where one pass gives the whole Hessian. */
function quadraticNear(glm: Glm, sweeper: Sweeper, centre: Float64Array): Evaluate | undefined {
  const sweep = sweeper.sweep({ coefficients: toScaled(glm, centre), products: 'matrix' })
  const root = wellConditionedRoot(sweep.products, INFLATION_LIMIT)
  if (!root) return undefined
  const [from, lower] = [centre.slice(), transpose(root)]
  return (values, gradient) => {
    const step = toScaled(
      glm,
      from.map((value, index) => values[index] - value)
    )
    const image = multiplyVector(root, step)
    const pull = sweep.gradient.slice()
    addScaled(pull, -1, multiplyVector(lower, image))
    if (gradient) unscaleGradient(glm, pull, gradient)
    return sweep.value + dot(sweep.gradient, step) - dot(image, image) / 2
  }
}

export function pointwiseOf(glm: Glm, sweeper: Sweeper): Likelihood['pointwise'] {
  const densities = rowLogDensities(FAMILIES[glm.family], LINKS[glm.link])
  return (values, out, firstRow = 0) => {
    const law = FAMILIES[glm.family].at(extrasIn(glm, values))
    const end = firstRow + out.length
    sweeper.setCoefficients(toScaled(glm, values))
    for (let block = Math.floor(firstRow / BLOCK_ROWS), row = firstRow; row < end; block++) {
      const first = block * BLOCK_ROWS
      const last = Math.min(end - first, BLOCK_ROWS)
      const rows = sweeper.predict(block)
      densities(rows, row - first, last, law)
      for (; row < first + last; row++) out[row - firstRow] = rows.score[row - first]
    }
  }
}

/** The maximum where there is one, and otherwise the intercept alone. */
export function startOf(glm: Glm): Float64Array {
  const count = glm.columns.length
  if (count <= Math.min(MAX_NEWTON_COLUMNS, glm.rows / 2)) {
    const { values, converged } = withScratch(() => glmEstimator(glm, serialContext)())
    const isInside = values
      .subarray(count)
      .every((extra) => extra > 0 && (FAMILIES[glm.family].separable || extra < 1e3 || glm.family === 'student'))
    if (converged && isInside)
      return values.map((value, index) =>
        extrasOf(glm)[index - count]?.name === 'nu' ? Math.min(value, 30) : value || 0
      )
  }
  const coefficients = new Float64Array(count)
  if (glm.intercept) coefficients[0] = nullIntercept(glm)
  return Float64Array.from([...coefficients, ...guessExtras(glm, fittedMeans(glm, coefficients))])
}

export const sweeperFor = (glm: Glm): Sweeper =>
  new Sweeper(glm, glm.rows * glm.columns.length <= RESIDENT_CELLS ? 'resident' : 'streamed')

export function glmLikelihood(glm: Glm): Likelihood {
  const sweeper = sweeperFor(glm)
  const summarises = isLeastSquares(glm) && glm.columns.length <= Math.min(MAX_NEWTON_COLUMNS, glm.rows)
  let evaluate: Evaluate | undefined
  return {
    start: () => startOf(glm),
    evaluate: (values, gradient) =>
      (evaluate ??= summarises ? gaussianEvaluate(glm) : sweepEvaluate(glm, sweeper))(values, gradient),
    near: isCanonical(glm) && !isLeastSquares(glm) ? (values) => quadraticNear(glm, sweeper, values) : undefined,
    pointwise: pointwiseOf(glm, sweeper)
  }
}
