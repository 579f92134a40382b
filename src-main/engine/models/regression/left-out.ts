// A least-squares fit without one row follows from the fit to all: that row's residual grows by 1/(1 − leverage).
import { serialContext } from '../../context'
import { linearPredictor } from '../../formula/design'
import type { Frame } from '../../formula/frame'
import { innerOf } from '../../formula/variables'
import { withScratch } from '../../kernels/scratch'
import { invertUpper, transpose } from '../../numeric/matrix'
import { withColumns, type Glm } from './glm'
import { LeastSquaresSolver } from './least-squares'
import { Sweeper } from './sweeper'

/** A row with more leverage than this all but fixes a coefficient alone, and the formula would lose its digits. */
const MAX_LEVERAGE = 1 - 1e-4

/**
 * Whether the design spans the same functions whichever rows it is built from. A spline's knots move with the rows.
 * So do the centres of `poly` and `scale`, but in a term of their own the intercept makes up for that.
 */
export function hasFixedSpan({ formula, variables }: Frame, intercept: boolean): boolean {
  return [...variables].every(([index, { kind }]) => {
    const part = formula.variables[index]
    if (kind === 'category' || part.kind !== 'call' || innerOf(part) === part) return true
    return part.name !== 'bs' && intercept && formula.terms.every((term) => term.length === 1 || !term.includes(index))
  })
}

export function leftOutPredictions(whole: Glm): Float64Array {
  const { rows, response, weights, offset } = whole
  const { coefficients, kept, root } = withScratch(() => new LeastSquaresSolver(whole, serialContext).solve(weights))
  const inverse = transpose(invertUpper(root))
  const directions = kept.map((_, at) => inverse.subarray(at * kept.length, (at + 1) * kept.length))
  const design = { ...withColumns(whole, kept), offset: undefined }
  const variances = withScratch(() => new Sweeper(design, 'streamed').squaredPredictions(directions))
  const predictions = linearPredictor(whole, coefficients, offset)
  for (let row = 0; row < rows; row++) {
    const leverage = (weights ? weights[row] : 1) * variances[row]
    const residual = response[row] - predictions[row]
    predictions[row] = leverage <= MAX_LEVERAGE ? response[row] - residual / (1 - leverage) : NaN
  }
  return predictions
}
