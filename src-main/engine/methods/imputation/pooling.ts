// Rubin's (1987) rules, with the small-sample degrees of freedom of Barnard and Rubin (1999).
import { QrDecomposition } from 'ml-matrix'
import { wellConditionedRoot } from '../../formula/rank'
import type { Covariance } from '../../inference/covariance'
import { addScaled, diagonalMatrix, diagonalOf, placeSubmatrix, sideOf, submatrix } from '../../numeric/matrix'
import { mean, range, variance } from '../../numeric/statistics'

/** Up to this, a variance that is computed from the covariance keeps six digits. */
const INFLATION_LIMIT = 1e9

export interface CopyFit {
  values: Float64Array
  uncertainty: Covariance
}

export interface Pooled extends CopyFit {
  /** For each parameter before the deviations, the share of its variance that is due to the gaps. */
  missingShares: Float64Array
}

function degreesOfFreedom(share: number, copies: number, complete: number): number {
  const fromCopies = (copies - 1) / share ** 2
  const fromRows = complete === Infinity ? Infinity : ((complete + 1) / (complete + 3)) * complete * (1 - share)
  return 1 / (1 / fromCopies + 1 / fromRows)
}

/** Where the estimates are so correlated that sums of covariances lose their digits, the factors are pooled by QR. */
function pooledFactor(fits: CopyFit[], values: Float64Array, covariance: Float64Array): Float64Array | undefined {
  const [copies, size] = [fits.length, sideOf(covariance)]
  const free = range(size).filter((index) => covariance[index * (size + 1)] > 0)
  if (wellConditionedRoot(submatrix(covariance, free), INFLATION_LIMIT)) return undefined
  const directions = fits.flatMap(({ values: own, uncertainty: { factor } }) => [
    free.map((index) => (own[index] - values[index] || 0) * Math.sqrt((1 + 1 / copies) / (copies - 1))),
    ...range(size).map((column) => free.map((index) => factor![index * size + column] / Math.sqrt(copies)))
  ])
  const root = new QrDecomposition(directions).upperTriangularMatrix.transpose().to1DArray()
  const factor = diagonalMatrix(diagonalOf(covariance))
  return placeSubmatrix(factor, free, Float64Array.from(root))
}

export function pool(fits: CopyFit[]): Pooled {
  const copies = fits.length
  const { covariance: first, deviationErrors, freedom, freedoms } = fits[0].uncertainty
  const size = sideOf(first)
  const across = (index: number): number[] => fits.map((fit) => fit.values[index])
  const values = fits[0].values.map((_, index) => mean(across(index)))
  const between = new Float64Array(first.length)
  for (const fit of fits) {
    const errors = values.slice(0, size).map((value, index) => fit.values[index] - value || 0)
    errors.forEach((error, row) =>
      addScaled(between.subarray(row * size, (row + 1) * size), ((1 + 1 / copies) * error) / (copies - 1), errors)
    )
  }
  const covariance = between.slice()
  for (const { uncertainty } of fits) addScaled(covariance, 1 / copies, uncertainty.covariance)
  const missingShares = Float64Array.from(
    range(size),
    (index) => between[index * (size + 1)] / covariance[index * (size + 1)] || 0
  )
  const pooledError = (_: number, index: number): number => {
    const within = mean(fits.map(({ uncertainty }) => uncertainty.deviationErrors![index] ** 2))
    return Math.sqrt(within + (1 + 1 / copies) * variance(across(size + index)))
  }
  const own = missingShares.map((share, index) => degreesOfFreedom(share, copies, freedoms?.[index] ?? freedom))
  return {
    values,
    missingShares,
    uncertainty: {
      kind: 'covariance',
      source: 'imputation',
      covariance,
      factor: pooledFactor(fits, values, covariance),
      freedom: own.reduce((least, each) => Math.min(least, each)),
      freedoms: own,
      deviationErrors: deviationErrors?.map(pooledError)
    }
  }
}
