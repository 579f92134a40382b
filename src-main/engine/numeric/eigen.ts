import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { sideOf } from './matrix'
import { extent } from './statistics'

/** Relative to the largest entry. The library divides by entries off the diagonal, and tiny ones overflow it. */
const NEGLIGIBLE = 1e-100

/** Eigenvalues in rising order, and their vectors as columns. The entries must be finite. */
export function symmetricEigen(matrix: Float64Array): { values: Float64Array; vectors: Float64Array } {
  const size = sideOf(matrix)
  // The library's squares of very large or small entries would overflow.
  const scale = Math.max(...extent(matrix).map(Math.abs)) || 1
  const scaled = matrix.map((value, at) =>
    at % (size + 1) > 0 && Math.abs(value / scale) < NEGLIGIBLE ? 0 : value / scale
  )
  const eigen = new EigenvalueDecomposition(Matrix.from1DArray(size, size, scaled), { assumeSymmetric: true })
  return {
    values: Float64Array.from(eigen.realEigenvalues, (value) => value * scale),
    vectors: Float64Array.from(eigen.eigenvectorMatrix.to1DArray())
  }
}
