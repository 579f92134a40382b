// Any family, from the rows themselves. A thread loads the design once, and a fold only changes the rows' weights.
import { copyCells } from '../../formula/design'
import { arithmeticKernels } from '../../kernels/arithmetic'
import { scratchFloats, withScratch } from '../../kernels/scratch'
import { ColumnLists, selectionKernels } from '../../kernels/selection'
import { FAMILIES } from '../../models/regression/families'
import { isLeastSquares, meanResponse, type Glm } from '../../models/regression/glm'
import { lossOf, lossRows, type LossRows } from '../../models/regression/loss'
import { LINKS } from '../../numeric/links'
import { sideOf } from '../../numeric/matrix'
import { mean } from '../../numeric/statistics'
import { Screen } from './screen'
import { SparseColumns } from './sparse-columns'
import { trains, type ColumnMoments, type LossSurface, type Objective } from './surface'

/** With more columns than this, second derivatives are not remembered, and columns are screened. */
const FEW_COLUMNS = 500
/** A deviance is a difference of log-likelihoods, whose terms grow with the counts. */
const ROUNDING = 1e-12

export interface ResidentDesign {
  /** Scaled, column-major, and padded with rows of zeros. */
  cells: Float64Array
  stride: number
  screen?: Screen
}

const strideOf = (rows: number): number => 4 * Math.ceil(rows / 4)

export function residentDesign({ rows, columns, scaling }: Glm): ResidentDesign {
  const { standardise } = arithmeticKernels()
  const stride = strideOf(rows)
  const cells = scratchFloats(stride * columns.length)
  for (let index = 0; index < columns.length; index++) {
    copyCells(columns[index], 0, rows, cells, index * stride)
    standardise(cells.byteOffset + 8 * index * stride, rows, scaling.centres[index], scaling.factors[index])
    if (rows % 2) cells[index * stride + rows] = 0
  }
  return { cells, stride, screen: columns.length > FEW_COLUMNS ? new Screen(cells, stride, columns.length) : undefined }
}

/** Returns a function that gives half the weighted deviance at `rows.eta`, and fills in the scores and curvatures. */
function halfDeviance({ glm, extras }: Objective, rows: LossRows): () => number {
  const { eta, response, weights, score, curvature, work } = rows
  const { linearCombination, elementProducts, dotProduct } = arithmeticKernels()
  if (isLeastSquares(glm)) {
    curvature.set(weights)
    return () => {
      linearCombination(response.byteOffset, 1, eta.byteOffset, -1, eta.length, work.byteOffset)
      elementProducts(weights.byteOffset, work.byteOffset, eta.length, score.byteOffset)
      return dotProduct(score.byteOffset, work.byteOffset, eta.length) / 2
    }
  }
  const law = FAMILIES[glm.family].at(extras)
  const loss = lossOf(FAMILIES[glm.family], LINKS[glm.link])
  let perfect = 0
  for (let row = 0; row < glm.rows; row++)
    if (weights[row] > 0) perfect += weights[row] * law.kernel(response[row], response[row], 1, 1 - response[row])
  return () => perfect - loss(rows, eta.length, law)
}

/** The training rows' weights are divided by their cases, which makes the loss a mean. */
function splitRows(objective: Objective, stride: number, fold: number): [train: LossRows, held: LossRows] {
  const { rows, response, weights, counts } = objective.glm
  const [train, held] = [lossRows(stride), lossRows(stride)]
  const assignment = objective.folds?.assignments[0]
  train.response.set(response)
  train.weights.fill(0)
  held.weights.fill(0)
  let cases = 0
  for (let row = 0; row < rows; row++) {
    const isTrained = trains(objective, fold, assignment ? assignment[row] : 0)
    if (isTrained) cases += counts ? counts[row] : 1
    if (isTrained || assignment![row] === fold) (isTrained ? train : held).weights[row] = weights ? weights[row] : 1
  }
  arithmeticKernels().standardise(train.weights.byteOffset, stride, 0, 1 / cases)
  return [train, { ...held, eta: train.eta, response: train.response }]
}

function momentsOf({ cells, stride }: ResidentDesign, { weights }: LossRows): ColumnMoments {
  const { columnSums, standardise } = selectionKernels()
  const size = cells.length / stride
  return withScratch(() => {
    const [means, squares] = [scratchFloats(size), scratchFloats(size)]
    columnSums(cells.byteOffset, stride, size, weights.byteOffset, means.byteOffset, squares.byteOffset)
    const factor = 1 / means[0]
    for (const sums of [means, squares]) standardise(sums.byteOffset, size, 0, factor)
    return { means: means.slice(), squares: squares.slice() }
  })
}

/** A class, since closures made anew for each fold would throw away the solver's compiled code each time. */
export class RowSurface implements LossSurface {
  readonly isQuadratic: boolean
  readonly isSparse: boolean
  readonly rank: number
  readonly origin: number
  readonly rounding: number
  readonly moments: ColumnMoments
  private readonly kernels = arithmeticKernels()
  private readonly offset?: Float64Array
  private readonly train: LossRows
  private readonly trainLoss: () => number
  private readonly heldLoss: () => number
  private readonly lists: ColumnLists | SparseColumns
  /** Each row's curvature when the surface was last refreshed. */
  private readonly metric: Float64Array
  /** Second derivatives, NaN until measured. A ridge penalty asks for the same ones again and again as it weakens. */
  private readonly known?: Float64Array

  constructor(
    objective: Objective,
    private readonly design: ResidentDesign | SparseColumns,
    fold: number
  ) {
    const { glm } = objective
    const isSparse = design instanceof SparseColumns
    const stride = strideOf(glm.rows)
    const size = isSparse ? glm.columns.length : design.cells.length / stride
    const [train, held] = splitRows(objective, stride, fold)
    const average = meanResponse(glm)
    this.isQuadratic = isLeastSquares(glm)
    this.isSparse = isSparse
    this.rank = Math.min(size, glm.rows)
    this.origin = glm.intercept ? LINKS[glm.link].apply(average) - (glm.offset ? mean(glm.offset) : 0) : 0
    this.rounding =
      ROUNDING * (FAMILIES[glm.family].discrete ? (1 + average) * Math.max(1, mean(glm.weights ?? [1])) : 1)
    this.moments = isSparse ? design.moments(train.weights) : momentsOf(design, train)
    this.offset = glm.offset
    this.train = train
    this.trainLoss = halfDeviance(objective, train)
    this.heldLoss = halfDeviance(objective, held)
    this.lists = isSparse ? design : new ColumnLists(design.cells, stride)
    this.metric = scratchFloats(stride)
    this.known = objective.mix < 1 && size <= FEW_COLUMNS ? new Float64Array(size * size) : undefined
  }

  moveTo(coefficients: Float64Array, support: readonly number[]): number {
    const { eta } = this.train
    if (this.offset) eta.set(this.offset)
    else eta.fill(0)
    this.lists.add(support, coefficients, false, eta)
    return this.trainLoss()
  }

  pulls(columns: ArrayLike<number>): Float64Array {
    return this.lists.products(columns, this.train.score)
  }

  curve(columns: readonly number[], direction: Float64Array): Float64Array {
    const { work } = this.train
    this.lists.add(columns, direction, true, work.fill(0))
    this.kernels.elementProducts(this.metric.byteOffset, work.byteOffset, work.length, work.byteOffset)
    return this.lists.products(columns, work).slice(0, columns.length)
  }

  curvatures(column: number, others: readonly number[], out: Float64Array): number {
    const { known } = this
    if (!known) return this.measure(column, others, out)
    const size = sideOf(known)
    const row = known.subarray(column * size)
    const missing = others.filter((other) => Number.isNaN(row[other]))
    if (missing.length > 0 || Number.isNaN(row[column])) row[column] = this.measure(column, missing, out)
    missing.forEach((other, at) => (row[other] = known[other * size + column] = out[at]))
    for (let at = 0; at < others.length; at++) out[at] = row[others[at]]
    return row[column]
  }

  refresh(boost: number): void {
    this.kernels.affineMap(this.train.curvature.byteOffset, boost, 0, this.metric.length, this.metric.byteOffset)
    this.known?.fill(NaN)
  }

  screen(penalties: Float64Array): ((level: number) => Int32Array) | undefined {
    return this.design instanceof SparseColumns ? undefined : this.design.screen?.against(this.train.score, penalties)
  }

  heldOutDeviance(): number {
    return 2 * this.heldLoss()
  }

  private measure(column: number, others: readonly number[], out: Float64Array): number {
    if (this.design instanceof SparseColumns) return this.design.weightedProducts(column, others, this.metric, out)
    const { cells, stride } = this.design
    const { work } = this.train
    const address = cells.byteOffset + 8 * column * stride
    this.kernels.elementProducts(this.metric.byteOffset, address, stride, work.byteOffset)
    out.set(this.lists.products(others, work).subarray(0, others.length))
    return this.kernels.dotProduct(work.byteOffset, address, stride)
  }
}
