import type { Estimator } from '../../capabilities'
import { climb, observedFactor } from '../../climb'
import type { Density } from '../../densities/density'
import { withScratch } from '../../kernels/scratch'
import { dampedScorer, scoringOf } from './scoring'

/** A cautious first step keeps a parameter from being thrown onto a plateau; a bold one can cross a ridge. */
const FIRST_DAMPINGS = [1, 1e-4, 1e4, 1e-2, 1e2]
const WARM_DAMPING = 1e-6
const MAX_ROUNDS = 6

/** Takes turns between the curve's parameters and the rest, such as sigma, and then finishes with Newton on all. */
export function customEstimator(density: Density, start: Float64Array): Estimator {
  const scoring = scoringOf(density)
  const { parameters } = density.parts
  return (sample = {}) =>
    withScratch(() => {
      const tape = density.tape(density.sampleRows(sample))
      const surface = { parameters, evaluate: density.evaluator(tape) }
      const score = dampedScorer(density, scoring, tape, surface.evaluate)
      if (sample.start) return climb(surface, score(sample.start.values, WARM_DAMPING))

      const attempt = (damping: number): ReturnType<typeof climb> => {
        let values = start
        for (let round = 0, height = -Infinity; round < MAX_ROUNDS; round++) {
          const rest = climb({ ...surface, fixed: scoring.moved }, score(values, damping))
          values = rest.values
          if (!(rest.height > height + 0.01)) break
          height = rest.height
        }
        return climb(surface, values)
      }
      const tried: ReturnType<typeof climb>[] = []
      for (const damping of FIRST_DAMPINGS) {
        const peak = attempt(damping)
        const isHighest = tried.every(({ height }) => height < peak.height + 1e-6)
        if (isHighest && peak.converged && observedFactor(surface, peak.values)) return peak
        tried.push(peak)
      }
      return tried.reduce((best, peak) => (peak.height > best.height ? peak : best))
    })
}
