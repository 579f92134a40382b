// The path of coefficients on all rows, and of held-out errors in each fold, on all cores.
import { defineTask, type Context } from '../../context'
import { withScratch } from '../../kernels/scratch'
import { extent, range } from '../../numeric/statistics'
import { gramSurface, type Grams } from './gram-surface'
import { rowSpace, suitsRowSpace } from './row-space'
import { residentDesign, RowSurface, type ResidentDesign } from './row-surface'
import { PathSolver } from './solver'
import { isSparse, SparseColumns } from './sparse-columns'
import { ALL_ROWS, penaltiesOf, type LossSurface, type Objective } from './surface'

/** Of the objective, relative to the loss without predictors. A fold's fit serves only to rank the strengths. */
const PRECISION = { reported: 1e-15, fold: 1e-10 }

export interface PathInput {
  objective: Objective
  grams?: Grams
}

export interface PathPoint {
  converged: boolean
  /** Half the mean deviance of the training rows, and the summed deviance of those held out. */
  loss: number
  heldOut: number
  /** On all rows only: the scaled columns that may be non-zero, and their coefficients. */
  support: number[]
  values: number[]
}

export interface Path {
  points: PathPoint[]
  /** On all rows only. See `penaltiesOf`. */
  penalties?: Float64Array
  spreads?: Float64Array
}

interface Training {
  surface: LossSurface
  penalties: Float64Array
  design?: ResidentDesign
}

function trainingsOf({ objective, grams }: PathInput): (fold: number) => Training {
  const sparse = !grams && isSparse(objective.glm) ? new SparseColumns(objective.glm) : undefined
  const design = grams || sparse ? undefined : residentDesign(objective.glm)
  const held = sparse ?? design
  return (fold) => {
    const surface = held ? new RowSurface(objective, held, fold) : gramSurface(objective, grams!, fold)
    return { surface, design, penalties: penaltiesOf(objective, surface.moments) }
  }
}

const pathTask = defineTask('penalised path', (input: PathInput & { lambdas: number[] }, context) => {
  const { objective, lambdas } = input
  const trainingAt = trainingsOf(input)
  const count = 1 + (objective.folds?.labels.length ?? 0)
  return (index: number): Path => {
    const fold = index - 1
    const training = trainingAt(fold)
    const space =
      training.design && suitsRowSpace(objective)
        ? rowSpace(objective, training.design, training.penalties, fold)
        : undefined
    const { surface, penalties } = space ?? training
    const solver = new PathSolver(objective, surface, penalties, PRECISION[fold === ALL_ROWS ? 'reported' : 'fold'])
    const points = lambdas.map((lambda, step): PathPoint => {
      if (context.due())
        context.report({ stage: 'Fitting the path', fraction: step / lambdas.length, part: { index, count } })
      const point = { converged: solver.solve(lambda, lambdas[step + 1]), loss: solver.loss }
      if (fold !== ALL_ROWS) return { ...point, heldOut: surface.heldOutDeviance(), support: [], values: [] }
      const coefficients = space?.expand(solver.coefficients) ?? solver.coefficients
      const support = space
        ? range(coefficients.length).filter((column) => coefficients[column] !== 0)
        : solver.active.slice()
      return { ...point, heldOut: 0, support, values: support.map((column) => coefficients[column]) }
    })
    if (fold !== ALL_ROWS) return { points }
    const spreads = penaltiesOf({ ...objective, standardize: true }, training.surface.moments)
    return { points, penalties: training.penalties, spreads }
  }
})

/** The path on all rows, then that of each fold. `lambdas` must fall. */
export function fitPaths(input: PathInput, lambdas: number[], context: Context): Path[] {
  return context.map(pathTask, { ...input, lambdas }, 1 + (input.objective.folds?.labels.length ?? 0))
}

/** From a strength that leaves next to nothing of the coefficients to one that hardly holds them back. */
export function lambdaRange(input: PathInput): [strongest: number, weakest: number] {
  const { glm, mix } = input.objective
  const isWide = glm.rows <= glm.columns.length
  return withScratch(() => {
    const { surface, penalties } = trainingsOf(input)(ALL_ROWS)
    // Leaves the surface at the fit without predictors.
    new PathSolver(input.objective, surface, penalties, PRECISION.reported)
    const columns = range(penalties.length).filter((column) => column > 0 && penalties[column] < Infinity)
    const pulls = surface.pulls(columns)
    const pull = extent(columns.map((column, at) => Math.abs(pulls[at]) / penalties[column]))[1]
    const [flattest, steepest] = extent(
      columns.map((column) => surface.curvatures(column, [], penalties) / penalties[column] ** 2)
    )
    // Each part of the penalty has its own scale, and that of an absent part is infinite.
    const strongest = Math.min(pull / mix, (500 * steepest * Math.max(1, columns.length / glm.rows)) / (1 - mix))
    const weakest = Math.min(((isWide ? 1e-2 : 1e-4) * pull) / mix, ((isWide ? 1e-2 : 1e-5) * flattest) / (1 - mix))
    return strongest > 0 && strongest < Infinity ? [strongest, Math.max(weakest, 1e-10 * strongest)] : [1, 1e-4]
  })
}

export function geometricGrid(first: number, last: number, count: number): number[] {
  return range(count).map((step) => (step === count - 1 ? last : first * (last / first) ** (step / (count - 1))))
}
