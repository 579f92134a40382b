// Least squares on many rows: each fold's cross products are formed once, and no row is read again.
import { sharedFloats } from '@shared/table/table'
import { defineTask, type Context } from '../../context'
import { designCell, type DesignColumn } from '../../formula/design'
import { BLOCK_ROWS, coreKernels, paddedColumns } from '../../kernels/core'
import { scratchFloats } from '../../kernels/scratch'
import { isLeastSquares, meanResponse } from '../../models/regression/glm'
import { isSparse } from './sparse-columns'
import { ALL_ROWS, trains, type LossSurface, type Objective } from './surface'

const MAX_FOLDS = 100
const MAX_CELLS = 6e7
/** Past this many columns, a sparse design's rows are quicker to read than its cross products are to factor. */
const MAX_SPARSE_COLUMNS = 1500
/** Without folds, the rows are cut into this many parts, to be summed on all cores. */
const PLAIN_PARTS = 4

/** [X y]′W[X y] for each part of the rows: those never held out, then each fold. */
export interface Grams {
  width: number
  /** Shared. Each part's square matrix is full, not triangular. */
  cells: Float64Array
  cases: number[]
  /** Taken from the response, to keep the sums accurate. */
  centre: number
}

const partCount = ({ folds }: Objective): number => (folds ? folds.labels.length + 1 : PLAIN_PARTS)

export function suitsGrams(objective: Objective): boolean {
  const { rows, columns } = objective.glm
  if (columns.length > MAX_SPARSE_COLUMNS && isSparse(objective.glm)) return false
  const parts = partCount(objective)
  const isSmall = parts <= MAX_FOLDS + 1 && parts * columns.length ** 2 <= MAX_CELLS
  return isLeastSquares(objective.glm) && rows > columns.length && isSmall
}

function rowsOfPart({ glm, folds }: Objective, part: number): Int32Array {
  const rows = new Int32Array(glm.rows)
  const assignment = folds?.assignments[0]
  let count = 0
  for (let row = 0; row < glm.rows; row++)
    if (part === (assignment ? assignment[row] + 1 : Math.floor((row * PLAIN_PARTS) / glm.rows))) rows[count++] = row
  return rows.subarray(0, count)
}

function gather(column: DesignColumn, rows: Int32Array, out: Float64Array, offset: number): void {
  const { values, codes } = column
  if (values && !codes) for (let at = 0; at < rows.length; at++) out[offset + at] = values[rows[at]]
  else for (let at = 0; at < rows.length; at++) out[offset + at] = designCell(column, rows[at])
}

function mirror(matrix: Float64Array, width: number): void {
  for (let row = 1; row < width; row++)
    for (let column = 0; column < row; column++) matrix[row * width + column] = matrix[column * width + row]
}

const gramTask = defineTask('penalised cross products', (input: { objective: Objective } & Omit<Grams, 'cases'>) => {
  const { objective, width, cells, centre } = input
  const { columns, scaling, response, offset, weights, counts } = objective.glm
  const { standardise, scaleRows, addCrossProducts } = coreKernels()
  const [block, roots, sums] = [BLOCK_ROWS * width, BLOCK_ROWS, width * width].map(scratchFloats)
  const last = columns.length * BLOCK_ROWS

  function add(rows: Int32Array): void {
    for (let index = 0; index < columns.length; index++) {
      gather(columns[index], rows, block, index * BLOCK_ROWS)
      standardise(
        block.byteOffset + 8 * index * BLOCK_ROWS,
        rows.length,
        scaling.centres[index],
        scaling.factors[index]
      )
    }
    for (let at = 0; at < rows.length; at++) {
      block[last + at] = response[rows[at]] - (offset ? offset[rows[at]] : 0) - centre
      roots[at] = weights ? Math.sqrt(weights[rows[at]]) : 1
    }
    roots.fill(0, rows.length)
    if (weights || rows.length % 2) scaleRows(block.byteOffset, rows.length, width, roots.byteOffset, block.byteOffset)
    addCrossProducts(block.byteOffset, block.byteOffset, rows.length, width, sums.byteOffset)
  }

  return (part: number) => {
    const rows = rowsOfPart(objective, part)
    sums.fill(0)
    for (let first = 0; first < rows.length; first += BLOCK_ROWS) add(rows.subarray(first, first + BLOCK_ROWS))
    mirror(sums, width)
    cells.set(sums, part * sums.length)
    return counts ? rows.reduce((total, row) => total + counts[row], 0) : rows.length
  }
})

export function gramsOf(objective: Objective, context: Context): Grams {
  const { glm } = objective
  const width = paddedColumns(glm.columns.length + 1)
  const parts = partCount(objective)
  const grams = { width, cells: sharedFloats(parts * width * width), centre: glm.intercept ? meanResponse(glm) : 0 }
  return { ...grams, cases: context.map(gramTask, { objective, ...grams }, parts) }
}

export function gramSurface(objective: Objective, { width, cells, cases, centre }: Grams, fold: number): LossSurface {
  const { addMultiple } = coreKernels()
  const size = objective.glm.columns.length
  const [gram, held, pulls, work] = [width * width, width * width, width, width].map(scratchFloats)
  const trained = [...cases.keys()].filter((part) => trains(objective, fold, part - 1))
  const total = trained.reduce((sum, part) => sum + cases[part], 0)
  const load = (part: number): void => held.set(cells.subarray(part * held.length, (part + 1) * held.length))
  for (const part of trained) {
    load(part)
    addMultiple(gram.byteOffset, 1 / total, held.byteOffset, held.length)
  }
  if (fold !== ALL_ROWS) load(fold + 1)
  let current: { coefficients: Float64Array; support: readonly number[] } = {
    coefficients: new Float64Array(size),
    support: []
  }

  /** The residuals' sum of squares, leaving in `out` their product with each column. */
  function residualProducts(matrix: Float64Array, out: Float64Array): number {
    const { coefficients, support } = current
    const valueOf = (column: number): number => coefficients[column] - (column === 0 ? centre : 0)
    out.set(matrix.subarray(size * width, (size + 1) * width))
    for (const column of support)
      addMultiple(out.byteOffset, -valueOf(column), matrix.byteOffset + 8 * column * width, width)
    let squares = out[size]
    for (const column of support) squares -= valueOf(column) * out[column]
    return Math.max(0, squares)
  }

  return {
    isQuadratic: true,
    rank: size,
    origin: centre,
    moments: {
      means: gram.slice(0, size).map((product) => product / gram[0]),
      squares: gram.slice(0, size).map((_, column) => gram[column * (width + 1)] / gram[0])
    },
    moveTo(coefficients, support) {
      current = { coefficients, support }
      return residualProducts(gram, pulls) / 2
    },
    pulls(columns) {
      for (let at = 0; at < columns.length; at++) work[at] = pulls[columns[at]]
      return work
    },
    curve(columns, direction) {
      work.fill(0)
      columns.forEach((column, at) =>
        addMultiple(work.byteOffset, direction[at], gram.byteOffset + 8 * column * width, width)
      )
      return direction.map((_, at) => work[columns[at]])
    },
    curvatures(column, others, out) {
      for (let at = 0; at < others.length; at++) out[at] = gram[column * width + others[at]]
      return gram[column * (width + 1)]
    },
    heldOutDeviance: () => residualProducts(held, work)
  }
}
