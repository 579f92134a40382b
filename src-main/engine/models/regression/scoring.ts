// Fisher scoring for the coefficients of a generalised linear model, with its extra parameters held.
import { sharedFloats } from '@shared/table/table'
import type { Context } from '../../context'
import { wellConditionedRoot } from '../../formula/rank'
import { withScratch } from '../../kernels/scratch'
import { LINKS } from '../../numeric/links'
import { dot, multiplyVector, solveWithRoot } from '../../numeric/matrix'
import { range } from '../../numeric/statistics'
import { FAMILIES } from './families'
import {
  fromScaled,
  hasSteadyInformation,
  isCanonical,
  meanResponse,
  nullIntercept,
  toScaled,
  withColumns,
  type Glm
} from './glm'
import { LeastSquaresSolver, spreadOver, type Solution } from './least-squares'
import { isLarge, isStreamed, sweepsOf, type Sweeps } from './sweep'
import type { Sweep } from './sweeper'

const MAX_ITERATIONS = 200
/** Steps correct their own errors, so the information need only be good for the standard errors. */
const INFLATION_LIMIT = 1e7
const PILOT_SHARE = 1 / 8

export interface ScoringSolution extends Solution {
  /** The log-likelihood, less the rows' constants. */
  value: number
  converged: boolean
  /** Under separation, the root of the information before it collapsed. */
  initialRoot?: Float64Array
}

interface Ascent {
  scaled: Float64Array
  extras?: Float64Array
  precise?: boolean
  share?: number
  /** Give up on a design that needs QR. */
  tentative?: boolean
  /** Information that is good enough for the first step. */
  root?: Float64Array
}

type Summit = Pick<ScoringSolution, 'value' | 'converged' | 'root' | 'precise' | 'initialRoot'> & {
  scaled: Float64Array
}

/**
 * The expected information can misjudge the curvature by a steady factor, which makes scoring crawl or oscillate.
 * The next step is scaled by the length that would have suited the last, given the slope before and after it.
 */
export function suitedLength(length: number, before: number, after: number): number {
  return before > after ? Math.max(0.2, Math.min(2, (length * before) / (before - after))) : 1
}

const squaredLength = (root: Float64Array, vector: Float64Array): number => {
  const image = multiplyVector(root, vector)
  return dot(image, image)
}

/**
 * Undefined when the start is infeasible or the information singular. Separation shows as steps that gain nothing
 * yet still move the linear predictor: measured by the first information they stay long (Lesaffre and Albert 1989).
 */
function ascend(glm: Glm, sweeps: Sweeps, start: Ascent): Summit | undefined {
  const { extras, share } = start
  const { discrete } = FAMILIES[glm.family]
  let { scaled, precise = false, root } = start
  const measure = (coefficients: Float64Array, fresh: boolean): Sweep =>
    sweeps(glm, { coefficients, extras, share, products: fresh ? (precise ? 'root' : 'matrix') : undefined })
  const rootOf = (sweep: Sweep): Float64Array | undefined => {
    const quick = precise ? sweep.products : wellConditionedRoot(sweep.products, INFLATION_LIMIT)
    if (quick || start.tentative) return quick
    precise = true
    return measure(scaled, true).products
  }

  // Newton's last step squares the error that is left, so with many rows one pass fewer is still exact to rounding.
  const tolerance = share ? glm.columns.length : glm.rows * (isLarge(glm) && isCanonical(glm) ? 1e-10 : 1e-16)
  let fresh = !root
  let here = measure(scaled, fresh)
  let initialRoot = root
  let isFinal = false
  for (let iteration = 0, last = Infinity, length = 1; Number.isFinite(here.value); iteration++) {
    if (fresh && !isFinal) root = rootOf(here)
    isFinal = fresh && hasSteadyInformation(glm)
    const step = root && solveWithRoot(root, here.gradient.slice())
    if (!root || !step?.every(Number.isFinite)) return undefined
    initialRoot ??= root
    const decrement = dot(step, here.gradient)
    // A continuous family is scored at unit dispersion, so its log-likelihood shows what a unit is worth.
    const unit = discrete || extras ? 1 : Math.max(Math.abs(here.value) / glm.rows, 1e-300)
    const summit = { scaled, root, precise, value: here.value, converged: false }
    if (discrete && fresh && decrement < 1e-10 && squaredLength(initialRoot, step) > 1e-5)
      return { ...summit, initialRoot }
    const moved = (by: number): Float64Array => scaled.map((value, index) => value + by * step[index])
    const settled = decrement < unit * tolerance || (decrement < 1e-7 * unit && decrement > 0.9 * last)
    if (fresh && settled && (!discrete || share || squaredLength(initialRoot, step) <= 1e-5))
      return { ...summit, scaled: moved(1), value: here.value + decrement / 2, converged: true }
    if (iteration === MAX_ITERATIONS) return summit

    fresh = true
    let next = measure(moved(length), !isFinal)
    while (!(next.value >= here.value - 1e-13 * Math.abs(here.value))) {
      if ((length /= 2) < 1e-12) return { ...summit, converged: decrement < 1e-6 * unit }
      next = measure(moved(length), !isFinal)
    }
    ;[scaled, here, last] = [moved(length), next, decrement]
    length = isCanonical(glm) || decrement > unit ? 1 : suitedLength(length, decrement, dot(step, here.gradient))
  }
  return undefined
}

/** The response on the link's scale, drawn towards its mean by `pull` to keep it inside the link's range. */
function linkedResponse(glm: Glm, pull: number): Glm {
  const link = LINKS[glm.link]
  const centre = meanResponse(glm)
  const response = sharedFloats(glm.rows)
  for (let row = 0; row < glm.rows; row++) {
    const linked = link.apply(glm.response[row] + pull * (centre - glm.response[row]))
    response[row] = Number.isFinite(linked) ? linked : link.apply(centre)
  }
  return { ...glm, response, family: 'gaussian', link: 'identity' }
}

function interceptAlone(glm: Glm): Float64Array {
  const scaled = new Float64Array(glm.columns.length)
  scaled[0] = nullIntercept(glm)
  return scaled
}

/** With a canonical link, Newton's first step from the mean is as good as least squares, and needs no second design. */
function fromMean(glm: Glm): Ascent | undefined {
  const isSuited = glm.intercept && !glm.offset && FAMILIES[glm.family].discrete && isCanonical(glm)
  return isSuited ? { scaled: interceptAlone(glm), tentative: true } : undefined
}

/** A fit to an eighth of the rows, which brings a large design most of the way and shows that it has full rank. */
function pilot(glm: Glm, sweeps: Sweeps, extras?: Float64Array): Ascent | undefined {
  if (!isStreamed(glm) || !glm.intercept || glm.rows < 400 * glm.columns.length) return undefined
  const scaled = interceptAlone(glm)
  const summit = ascend(glm, sweeps, { scaled, extras, share: PILOT_SHARE, tentative: true })
  const isTame =
    summit?.converged &&
    summit.scaled.every((value, index) => Math.abs(value - scaled[index]) < 6 || !FAMILIES[glm.family].discrete)
  return isTame
    ? { scaled: summit.scaled, extras, root: summit.root.map((value) => value / Math.sqrt(PILOT_SHARE)) }
    : undefined
}

function solutionOf(glm: Glm, kept: number[], { scaled, ...summit }: Summit): ScoringSolution {
  return {
    ...summit,
    kept,
    coefficients: spreadOver(glm.columns.length, kept, fromScaled(withColumns(glm, kept), scaled))
  }
}

/** Starts from least squares on the link's scale, which also finds the redundant columns. */
function fromScratch(glm: Glm, sweeps: Sweeps, context: Context, extras?: Float64Array): ScoringSolution | undefined {
  for (const pull of [FAMILIES[glm.family].discrete ? 0.3 : 0, 1]) {
    const { coefficients, kept, precise } = new LeastSquaresSolver(linkedResponse(glm, pull), context).solve(
      glm.weights
    )
    const reduced = withColumns(glm, kept)
    const scaled = toScaled(
      reduced,
      kept.map((index) => coefficients[index])
    )
    const whole = kept.length === glm.columns.length
    const summit = ascend(reduced, whole ? sweeps : sweepsOf(reduced, context), {
      scaled,
      extras,
      precise: precise && whole && !isLarge(glm)
    })
    if (summit) return solutionOf(glm, kept, summit)
  }
  return undefined
}

/** Undefined when no coefficients can be found that keep every mean in the family's range. */
export function score(
  glm: Glm,
  sweeps: Sweeps,
  context: Context,
  extras?: Float64Array,
  start?: Float64Array
): ScoringSolution | undefined {
  const count = glm.columns.length
  const isUsable = start?.subarray(0, count).every(Number.isFinite)
  const warm = isUsable ? { scaled: toScaled(glm, start!), extras } : (pilot(glm, sweeps, extras) ?? fromMean(glm))
  const summit = warm && ascend(glm, sweeps, warm)
  // A warm start that needed QR may have met a redundant column, which only the cold start can name.
  if ((summit?.converged || (summit?.initialRoot && warm!.tentative)) && !summit.precise)
    return solutionOf(glm, range(count), summit)
  return withScratch(() => fromScratch(glm, sweeps, context, extras))
}
