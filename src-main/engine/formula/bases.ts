// Bases that are built from the fitted rows and then applied unchanged to new ones, as R's are.
import { refuse } from '@shared/refusal'
import { sharedFloats } from '@shared/table/table'
import { arithmeticKernels } from '../kernels/arithmetic'
import { coreKernels } from '../kernels/core'
import { scratchCopy, scratchFloats, withScratch } from '../kernels/scratch'
import { mean, range, sortedQuantile, standardDeviation } from '../numeric/statistics'

export type Basis = (values: Float64Array) => Float64Array[]

function mapShared(values: Float64Array, rule: (value: number, row: number) => number): Float64Array {
  const mapped = sharedFloats(values.length)
  for (let row = 0; row < values.length; row++) mapped[row] = rule(values[row], row)
  return mapped
}

function requireDistinct(label: string, values: Float64Array, needed: number): void {
  const seen = new Set<number>()
  for (const value of values) if (seen.add(value).size >= needed) return
  refuse(`${label} needs at least ${needed} distinct values, but there are only ${seen.size}.`)
}

export function rawPolynomial(degree: number): Basis {
  return (values) => range(degree).map((order) => mapShared(values, (value) => value ** (order + 1)))
}

export function standardScores(label: string, fitted: Float64Array): Basis {
  requireDistinct(label, fitted, 2)
  const [centre, spread] = [mean(fitted), standardDeviation(fitted)]
  return (values) => [mapShared(values, (value) => (value - centre) / spread)]
}

/** Orthonormal over the fitted rows, by the three-term recurrence (Forsythe 1957). */
export function orthogonalPolynomial(label: string, fitted: Float64Array, degree: number): Basis {
  requireDistinct(label, fitted, degree + 1)
  const centre = mean(fitted)
  const steps: { shift: number; norm: number }[] = []
  // The first call, on the fitted rows, records each step; later calls replay them.
  const basis: Basis = (values) =>
    withScratch(() => {
      const { length } = values
      const { affineMap, elementProducts } = arithmeticKernels()
      const { addMultiple, dotProduct } = coreKernels()
      const x = scratchCopy(values).byteOffset
      affineMap(x, 1, -centre, length, x)
      let [older, newer, next] = [
        scratchFloats(length),
        scratchFloats(length).fill(fitted.length ** -0.5),
        scratchFloats(length)
      ]
      return range(degree).map((order) => {
        const at = next.byteOffset
        elementProducts(x, newer.byteOffset, length, at)
        const shift = steps[order]?.shift ?? dotProduct(at, newer.byteOffset, length)
        addMultiple(at, -shift, newer.byteOffset, length)
        addMultiple(at, -(steps[order - 1]?.norm ?? 0), older.byteOffset, length)
        steps[order] ??= { shift, norm: Math.sqrt(dotProduct(at, at, length)) }
        affineMap(at, 1 / steps[order].norm, 0, length, at)
        ;[older, newer, next] = [newer, next, older]
        const column = sharedFloats(length)
        column.set(newer)
        return column
      })
    })
  const own = basis(fitted)
  return (values) => (values === fitted ? own : basis(values))
}

/** The `degree` + 1 B-splines that are not zero on the interval that starts at knot `span` (de Boor 1978). */
function splineValues(x: number, knots: number[], span: number, degree: number, out: Float64Array): void {
  out[0] = 1
  for (let order = 1; order <= degree; order++) {
    let carried = 0
    for (let index = 0; index < order; index++) {
      const left = knots[span + 1 - order + index]
      const right = knots[span + 1 + index]
      const share = out[index] / (right - left)
      out[index] = carried + (right - x) * share
      carried = (x - left) * share
    }
    out[order] = carried
  }
}

/** Knots at quantiles, without the first spline. Beyond the fitted range, the end pieces continue. */
export function spline(label: string, fitted: Float64Array, columns: number, degree: number): Basis {
  if (columns < degree) refuse(`${label} needs at least ${degree} degrees of freedom.`)
  requireDistinct(label, fitted, 2)
  const sorted = fitted.toSorted()
  const pieces = columns - degree + 1
  const knots = range(columns + degree + 2).map((index) =>
    sortedQuantile(sorted, Math.min(1, Math.max(0, (index - degree) / pieces)))
  )
  const spans = range(columns + 1).filter((span) => knots[span] < knots[span + 1])
  return (values) => {
    const basis = range(columns + 1).map(() => sharedFloats(values.length))
    const local = new Float64Array(degree + 1)
    for (let row = 0; row < values.length; row++) {
      let piece = spans.length - 1
      while (piece > 0 && !(knots[spans[piece]] <= values[row])) piece--
      splineValues(values[row], knots, spans[piece], degree, local)
      for (let index = 0; index <= degree; index++) basis[spans[piece] - degree + index][row] = local[index]
    }
    return basis.slice(1)
  }
}
