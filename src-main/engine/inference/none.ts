import type { Interval, Prediction } from '@shared/result/result'
import type { Predictor } from '../capabilities'
import type { Inference } from '../fit'
import { refuse } from '@shared/refusal'

/** A point estimate with no honest interval: a tree, a lasso, a mixture before it is bootstrapped. */
export interface NoUncertainty {
  kind: 'none'
  /** Parameters whose values serve for predictions, but stand for infinity. */
  withheld?: number[]
}

export const NO_UNCERTAINTY: NoUncertainty = { kind: 'none' }

export const pointInterval = (estimate: number): Interval => ({ estimate, se: NaN, lower: NaN, upper: NaN })

/** Predictions without intervals. A classifier's are labelled by `levels`, and carry its shares. */
export function pointPredictions(expected: Float64Array, levels?: string[], shares?: Float64Array): Prediction[] {
  return Array.from(expected, (value, row) => {
    const prediction = { ...pointInterval(value), predictiveLower: NaN, predictiveUpper: NaN }
    if (!shares || !levels || Number.isNaN(value)) return prediction
    const rowShares = levels.map((level, index) => ({ level, share: shares[row * levels.length + index] }))
    return { ...prediction, estimate: levels[value], shares: rowShares }
  })
}

const inference: Inference<NoUncertainty> = {
  kind: 'none',
  parameters({ model, fit }) {
    const withheld = new Set(fit.uncertainty.withheld)
    return model.parameters.map(({ name }, index) => ({
      name,
      ...pointInterval(withheld.has(index) ? NaN : fit.values[index])
    }))
  },
  predict: ({ model, fit }, predictor: Predictor) =>
    pointPredictions(predictor.expected(fit), model.response?.levels, predictor.shares?.(fit)),
  answer({ fit }, derive) {
    const { values, isCondition } = derive(1, (parameter) => fit.values.slice(parameter, parameter + 1))
    return isCondition ? refuse(NEEDS_POSTERIOR) : pointInterval(values[0])
  }
}

export const NEEDS_POSTERIOR =
  'Only a Bayesian fit can say how probable a comparison is. Ask for the difference instead.'

export default inference
