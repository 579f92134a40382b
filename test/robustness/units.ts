// A change of units or of origin must change the estimates in step, or be refused. It must never give other numbers.
import { outcomeOf } from './outcome'
import { changed, problemOf } from './tables'

/** Methods whose answers are random, or that default priors rounded to three digits can move. */
const TOLERANCES = { bayes: 1, map: 0.02, imputation: 1 }

/** Whether `after` is `before` times a small power of the factor, or shifted by its logarithm. */
function isInStep(before, after, factor, tolerance, size) {
  if (typeof before.estimate === 'string' || Number.isNaN(before.estimate))
    return Object.is(before.estimate, after.estimate)
  const slack = tolerance * (before.se || size || 1)
  const undone = [-2, -1, 0, 1, 2].flatMap((power) => [
    [after.estimate / factor ** power, after.se / factor ** power],
    [after.estimate - power * Math.log(factor), after.se]
  ])
  const isLike = (se) => !(before.se > 0) || Math.abs(Math.log(se / before.se)) <= tolerance
  return undone.some(([estimate, se]) => Math.abs(estimate - before.estimate) <= slack && isLike(se))
}

/** One group's deviation can be near 0 by chance, so it is judged by the largest of its kind. */
function sizeAmong(estimates, own) {
  if (!own.name?.startsWith('site[')) return Math.abs(own.estimate)
  const kindOf = ({ name = '' }) => name.replace(/^site\[\w\]/, 'site')
  return Math.max(
    ...estimates.filter((other) => kindOf(other) === kindOf(own)).map(({ estimate }) => Math.abs(estimate))
  )
}

export const rescaled = (pair, name, factor) =>
  outcomeOf(
    ...problemOf(
      pair,
      changed(name, (value) => value * factor)
    ),
    false
  )

/** The estimates that are out of step with those from the ordinary table. */
export function unitFaults(pair, ordinary, { value, crash }, factor) {
  if (!value) return crash ? [crash] : []
  const [before, after] = [ordinary, value].map(({ result }) => [...result.parameters, ...result.predictions])
  const tolerance = TOLERANCES[pair.method.kind] ?? 1e-3
  return before.flatMap((own, at) =>
    after[at] && isInStep(own, after[at], factor, tolerance, sizeAmong(before, own))
      ? []
      : `${own.name ?? 'prediction'}: ${own.estimate} ± ${own.se} became ${after[at]?.estimate} ± ${after[at]?.se}`
  )
}

/** How the prediction for the first row differs, once a column is moved far from 0, from that of the ordinary table. */
export function originFaults(pair, ordinary, name, shift) {
  const { value, crash } = outcomeOf(
    ...problemOf(
      pair,
      changed(name, (cell) => cell + shift)
    ),
    false
  )
  if (!value) return crash ? [crash] : []
  const [before, after] = [ordinary, value].map(({ result }) => result.predictions[0])
  const back =
    name === 'y' && typeof after.estimate === 'number' ? { ...after, estimate: after.estimate - shift } : after
  const isSame = isInStep(before, back, 1, TOLERANCES[pair.method.kind] ?? 1e-3, Math.abs(before.estimate))
  return isSame ? [] : [`the prediction ${before.estimate} ± ${before.se} became ${back.estimate} ± ${back.se}`]
}
