// The log-likelihood around its maximum, beside the parabola that the standard errors stand for.
import type { ChartBlock } from '@shared/document/blocks'
import type { Chart, Mark } from '@shared/document/chart'
import { contourLines } from '@shared/document/contours'
import { grid, type Series } from '@shared/document/thinning'
import type { Likelihood } from '@main/engine/capabilities'
import type { Covariance } from '@main/engine/inference/covariance'
import { profileOf } from '@main/engine/methods/mle/profile'
import { freeSlope, fromFree, toFree } from '@main/engine/numeric/bounds'
import { cholesky } from '@main/engine/numeric/matrix'
import { normalQuantile } from '@main/engine/numeric/special'
import type { Analysed } from '../../parts'
import { levelLabel } from '../../words'

const REACH = 3
const MOST_CURVES = 6
/** In log-likelihood: a small part of a pixel. */
const DRAWING_PRECISION = 1e-3
const EXACT = { name: 'Log-likelihood', colour: 0 }
const APPROXIMATE = { name: 'Quadratic approximation', colour: 1, dashed: true }

export function profileCurves(
  { model, fit, problem, result }: Analysed<Covariance>,
  likelihood: Likelihood,
  indices: number[]
): ChartBlock[] {
  const steps = grid(-REACH, REACH, indices.length > 1 ? 13 : 41)
  const cutoff = -(normalQuantile((1 + problem.analysis.level) / 2) ** 2) / 2
  const panels = indices.slice(0, MOST_CURVES).flatMap((index): Chart[] => {
    const profile = profileOf(likelihood, model.parameters, fit, index, DRAWING_PRECISION)
    if (!profile) return []
    const { name, estimate, se } = result.parameters[index]
    const x = steps.map(profile.valueAt)
    const visible = (height: number): number => (height > -REACH * REACH ? height : NaN)
    const marks: Mark[] = [
      { kind: 'rule', axis: 'y', at: cutoff, colour: 'muted' },
      { kind: 'line', x, y: steps.map((step) => visible(profile.heightAt(step) - fit.measures.logLik)), ...EXACT },
      { kind: 'line', x, y: x.map((value) => visible(-(((value - estimate) / se) ** 2) / 2)), ...APPROXIMATE }
    ]
    return [{ x: { title: name }, y: { title: 'Below the maximum' }, marks, height: indices.length > 1 ? 0.75 : 1 }]
  })
  const caption =
    `The sharper the peak, the more information and the smaller the standard error. The values above the level line form the ${levelLabel(problem.analysis.level)} profile interval; ` +
    'where the two curves part, prefer it to the Wald interval.'
  return panels.length > 0
    ? [
        {
          kind: 'chart',
          id: 'likelihood-curves',
          help: 'likelihood-curve',
          title: 'The log-likelihood around its maximum',
          caption,
          panels
        }
      ]
    : []
}

/** For a model of exactly two parameters. */
export function likelihoodContours({ model, fit }: Analysed<Covariance>, likelihood: Likelihood): ChartBlock[] {
  const root = cholesky(fit.uncertainty.covariance)
  if (!root) return []
  // The grid is laid out in whitened coordinates, so that a narrow ridge is traced as well as a round peak.
  const shifts = (first: number, second: number): number[] => [root[0] * first, root[1] * first + root[3] * second]
  const valuesAt = (first: number, second: number): number[] =>
    shifts(first, second).map((shift, index) => {
      const [estimate, bounds] = [fit.values[index], model.parameters[index]]
      return fromFree(toFree(estimate, bounds) + shift / freeSlope(estimate, bounds), bounds)
    })
  const steps = grid(-4, 4, 31)
  const heights = steps.flatMap((second) =>
    steps.map((first) =>
      Math.max(-50, likelihood.evaluate(Float64Array.from(valuesAt(first, second))) - fit.measures.logLik)
    )
  )
  const line = (points: number[][]): Series => ({ x: points.map(([x]) => x), y: points.map(([, y]) => y) })
  // In two dimensions, the region that holds a share p lies above log(1 − p).
  const marks = [0.5, 0.95].flatMap((share): Mark[] => {
    const { x, y } = contourLines(steps, steps, heights, Math.log(1 - share))
    const radius = Math.sqrt(-2 * Math.log(1 - share))
    const ellipse = grid(0, 2 * Math.PI, 73).map((angle) =>
      shifts(radius * Math.cos(angle), radius * Math.sin(angle)).map((shift, index) => fit.values[index] + shift)
    )
    return [
      { kind: 'line', ...line(x.map((first, at) => valuesAt(first, y[at]))), ...EXACT },
      { kind: 'line', ...line(ellipse), ...APPROXIMATE }
    ]
  })
  marks.push({ kind: 'point', x: [fit.values[0]], y: [fit.values[1]], size: 8, colour: 'ink', name: 'Maximum' })
  const [first, second] = model.parameters.map(({ name }) => ({ title: name }))
  const caption =
    'The 50% and 95% regions. The information matrix describes the dashed ellipses: the closer they lie to the solid lines, the better the standard errors.'
  return [
    {
      kind: 'chart',
      id: 'likelihood-contours',
      help: 'likelihood-curve',
      title: 'Contours of the log-likelihood',
      caption,
      panels: [{ x: first, y: second, marks, height: 1.15 }]
    }
  ]
}
