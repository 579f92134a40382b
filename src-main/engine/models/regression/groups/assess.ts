import { listed } from '@shared/document/format'
import type { Notice } from '@shared/result/notice'
import { criteria } from '../../../assess'
import { isAtCeiling } from '../../../ceilings'
import { serialContext } from '../../../context'
import type { Estimate, Fit } from '../../../fit'
import { spreadWithout, type Covariance } from '../../../inference/covariance'
import { NO_UNCERTAINTY } from '../../../inference/none'
import type { Model } from '../../../model'
import { diagonalOf, invertUpper, outerSquare, placeSubmatrix, transpose } from '../../../numeric/matrix'
import { range, sum } from '../../../numeric/statistics'
import { runaways, unscaledFactor } from '../assess'
import { extrasOf } from '../extras'
import { FAMILIES } from '../families'
import type { Profiled } from './gaussian'
import { ceilingNotice, collinearNotices, separationNotice } from '../notices'
import { score } from '../scoring'
import { sweepsOf } from '../sweep'
import { mixedSolutions, solveMixed, valuesAt, type MixedSolution } from './estimator'
import type { Mixed } from './marginal'

const DIFFERENCE_STEP = 1e-3

/** A factor of the covariance of the coefficients given the variances. */
const coefficientFactor = ({ reduced }: MixedSolution, { root, sigma }: Profiled): Float64Array =>
  unscaledFactor(reduced.glm, invertUpper(root, sigma))

/**
 * By the delta method from the optimiser's coordinates. Gaussian coefficients are conditional on the variances, as in
 * lme4, with Satterthwaite's degrees of freedom, as in lmerTest.
 */
function spreadOf(
  mixed: Mixed,
  solution: MixedSolution,
  size: number
): { factor: Float64Array; freedoms?: Float64Array } {
  const { centre, basis, locate } = solution.maximum.spread()
  const directions = transpose(basis)
  const slopes = range(centre.length).map((direction) => {
    const [ahead, behind] = [1, -1].map((side) => {
      const point = locate(
        centre.map((value, index) => value + side * DIFFERENCE_STEP * directions[direction * centre.length + index])
      )
      return [
        ...valuesAt(mixed, solution, point),
        ...(point.profiled ? diagonalOf(outerSquare(coefficientFactor(solution, point.profiled))) : [])
      ]
    })
    return ahead.map((value, index) => (value - behind[index]) / (2 * DIFFERENCE_STEP) || 0)
  })
  const { profiled } = locate(centre)
  const count = profiled ? mixed.glm.columns.length : 0
  const factor = new Float64Array(size * size)
  slopes.forEach((slope, direction) => {
    for (let index = count; index < size; index++) factor[index * size + count + direction] = slope[index]
  })
  if (!profiled) return { factor }

  const conditional = coefficientFactor(solution, profiled)
  const freedoms = new Float64Array(size).fill(Infinity)
  diagonalOf(outerSquare(conditional)).forEach((variance, at) => {
    const unsteadiness = sum(slopes.map((slope) => slope[size + at] ** 2))
    freedoms[solution.kept[at]] = Math.max(1, (2 * variance ** 2) / unsteadiness)
  })
  // A group SD rests on the groups alone. With eight of them, a normal interval would cover under 90% of the time.
  let next = count + extrasOf(mixed.glm).length
  for (const { effects, levels } of mixed.terms) {
    freedoms.fill(Math.max(1, levels.length - 1), next, next + effects.length)
    next += (effects.length * (effects.length + 1)) / 2
  }
  return { factor: placeSubmatrix(factor, solution.kept, conditional), freedoms }
}

function singularNotices(model: Model, { reduced, settled }: MixedSolution, atBound: number[]): Notice[] {
  const singular = reduced.terms.filter(({ factorStart, effects }) =>
    effects.some((_, row) => settled.factors[factorStart + row * (effects.length + 1)] === 0)
  )
  if (singular.length === 0) return []
  const names =
    atBound.length > 0
      ? atBound.map((index) => model.parameters[index].name)
      : singular.map(({ name }) => `the covariance by ${name}`)
  const message =
    `The fit is singular: ${listed(names)} ${names.length > 1 ? 'lie' : 'lies'} on the boundary, because the groups differ no more, or in no more ways, than chance explains. ` +
    'The coefficients are still usable. Simplify the group term, or fit by Bayes, which shows how much variation remains plausible.'
  return [{ code: 'degenerate', message, actions: [{ label: 'Fit by Bayes', patch: { method: { kind: 'bayes' } } }] }]
}

/** Separation by the fixed terms alone carries over to any model that adds groups to them. */
function separated({ glm }: Mixed): Notice | undefined {
  if (!FAMILIES[glm.family].discrete || glm.columns.length === 0) return undefined
  const solution = score(glm, sweepsOf(glm, serialContext), serialContext)
  const withheld = solution && runaways(glm, solution)
  return withheld && separationNotice(glm, withheld)
}

export function assessMixed(model: Model, mixed: Mixed, estimate: Estimate, restricted: boolean): Fit {
  const { values } = estimate
  const separation = separated(mixed)
  if (separation)
    return {
      values: values.map(() => NaN),
      converged: false,
      uncertainty: NO_UNCERTAINTY,
      measures: {},
      notices: [separation]
    }
  const solution = mixedSolutions.get(estimate) ?? solveMixed(mixed, restricted, values)
  const size = model.parameters.findIndex(({ role }) => role === 'deviation')
  const measures = criteria(solution.maximum.value, size - (mixed.glm.columns.length - solution.kept.length), model)
  if (!estimate.converged) return { ...estimate, uncertainty: NO_UNCERTAINTY, measures, notices: [] }

  const { factor, freedoms } = spreadOf(mixed, solution, size)
  const atBound = range(size).filter((index) =>
    [model.parameters[index].min, model.parameters[index].max].some(
      (bound) => Math.abs(values[index] - bound) < (bound ? 1e-12 : 1e-300)
    )
  )
  const unbounded = range(size).filter(
    (index) => model.parameters[index].role === 'shape' && isAtCeiling(model.parameters[index].name, values[index])
  )
  const undefinedCorrelations = range(size).filter(
    (index) => model.parameters[index].role === 'correlation' && values[index] === 0
  )
  const { marginal } = solution.maximum
  marginal.evaluate(solution.settled)
  const { system, factors, errorScale } = marginal.conditional()
  const deviationErrors = system.variances(factors).map((variance) => errorScale * Math.sqrt(Math.max(0, variance)))
  const uncertainty: Covariance = {
    kind: 'covariance',
    ...spreadWithout(factor, [...atBound, ...unbounded, ...undefinedCorrelations]),
    freedoms,
    deviationErrors,
    freedom: Infinity,
    source: freedoms ? 'expected' : 'observed'
  }
  const ceilings = unbounded.map((index) => ceilingNotice(model.parameters[index].name))
  return {
    ...estimate,
    uncertainty,
    measures,
    notices: [...collinearNotices(mixed.glm, values), ...singularNotices(model, solution, atBound), ...ceilings]
  }
}
