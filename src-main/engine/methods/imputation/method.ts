import { counted, formatValue } from '@shared/document/format'
import { MAX_COPIES } from '@shared/recipe/methods/imputation'
import type { Notice } from '@shared/result/notice'
import { recycling, usableColumn, type Column } from '@shared/table/table'
import { defineTask } from '../../context'
import type { Fit, FitRequest, MethodDefinition, SettingsOf } from '../../fit'
import type { Covariance } from '../../inference/covariance'
import type { Model } from '../../model'
import type { RegressionModel } from '../../models/regression/model'
import { MAX_NEWTON_COLUMNS } from '../../models/regression/wide'
import { createRandom } from '../../numeric/random'
import { mean, range } from '../../numeric/statistics'
import { Chain } from './chain'
import { fitWithErrors } from './parameter-draws'
import { decline, placeCompleted, planImputation, type Plan } from './plan'
import { pool } from './pooling'

export interface ImputationDetails {
  /** Each column that had gaps, and how they were filled. */
  columns: { name: string; cells: number; route: Plan['covariates'][number]['kind'] | 'response' | 'group' }[]
  completeRows: number
  isRestricted: boolean
  /** See `Pooled`. */
  missingShares: Float64Array
}

const CHAINS = 4
/** The correlation that may remain between one copy of a chain and the next. */
const MEMORY = 0.02
const SPACING = { least: 2, most: 25 }
/** The Monte Carlo error of an estimate, in its standard errors, above which more copies are advised. */
const NOISY = 0.15

interface Copy {
  fit: Fit<Covariance>
  /** Of the first copy only. */
  columns?: readonly Column[]
}

/** A chain forgets its state at about the rate of the missing information, which the incomplete rows bound. */
function spacingOf({ covariates, problem }: Plan): number {
  const incomplete = new Set(covariates.flatMap(({ gaps }) => gaps)).size / problem.table.rows
  return Math.max(SPACING.least, Math.min(SPACING.most, Math.ceil(Math.log(MEMORY) / Math.log(incomplete))))
}

/** The column in memory of its own. */
function detached(column: Column): Column {
  if ('values' in column) return { ...column, values: column.values.slice() }
  return 'codes' in column ? { ...column, codes: column.codes.slice() } : column
}

const chainTask = defineTask<{ plan: Plan; copies: number }, Copy[]>(
  'imputation-chain',
  ({ plan, copies }, context) =>
    (index) => {
      const chain = new Chain(plan, createRandom(plan.problem.analysis.seed, 'imputation', index))
      const spacing = spacingOf(plan)
      const count = Math.ceil((copies - index) / CHAINS)
      const part = { index, count: Math.min(CHAINS, copies) }
      context.report({ stage: 'Filling the gaps', part, fraction: 0 })
      const makeCopy = (copy: number): Copy => {
        if (context.due()) context.report({ stage: 'Filling the gaps', part, fraction: (copy + 1) / (count + 1) })
        chain.advance(spacing)
        const table = chain.completed()
        return {
          fit: fitWithErrors({ ...plan.problem, table }).fit,
          columns: index + copy === 0 ? table.columns.map(detached) : undefined
        }
      }
      return recycling(() => {
        chain.burnIn(spacing)
        return range(count).map((copy) => recycling(() => makeCopy(copy)))
      })
    }
)

function filledColumns({ covariates, deduced, response }: Plan): ImputationDetails['columns'] {
  return [
    { name: response.name, cells: response.gaps.length, route: 'response' as const },
    ...covariates.map(({ name, gaps, kind }) => ({ name, cells: gaps.length, route: kind })),
    ...deduced.map((column) => ({ ...column, route: 'group' as const }))
  ].filter(({ cells }) => cells > 0)
}

/** What at least half of the copies warn of. */
function commonNotices(fits: Fit[]): Notice[] {
  const all = fits.flatMap(({ notices }) => notices)
  const isCommon = (code: string): boolean =>
    2 * fits.filter(({ notices }) => notices.some((notice) => notice.code === code)).length >= fits.length
  return all.filter(({ code }, index) => all.findIndex((notice) => notice.code === code) === index && isCommon(code))
}

function copiesNotices(missingShares: Float64Array, copies: number): Notice[] {
  const share = Math.max(...missingShares)
  if (share / copies <= NOISY ** 2) return []
  const more = Math.min(MAX_COPIES, Math.max(2 * copies, Math.ceil(100 * share)))
  const message = `The gaps account for up to ${formatValue(share, 'percent')} of an estimate's variance, so ${copies} copies leave the result noticeably dependent on the seed. Use more.`
  return [
    { code: 'few-copies', message, actions: [{ label: `Use ${more} copies`, patch: { method: { copies: more } } }] }
  ]
}

const hasFormula = (model: Model): model is RegressionModel =>
  'frame' in model && Boolean(model.likelihood && model.predictor)

function obstacle(model: Model): string | undefined {
  if (!hasFormula(model)) return 'It fills the gaps of a regression.'
  if (model.rows.dropped === 0) return 'No row has a gap to fill.'
  if (model.weights && model.weights.kind !== 'precision')
    return `With ${model.weights.kind} weights a row stands for many cases, which one filled-in value cannot represent.`
  return undefined
}

function fit({
  problem,
  model,
  settings: { copies },
  context
}: FitRequest<'imputation'>): Fit<Covariance, ImputationDetails> {
  if (model.linear && model.linear.design.columns.length > MAX_NEWTON_COLUMNS)
    decline(`It pools standard errors, for which the limit is ${counted(MAX_NEWTON_COLUMNS, 'coefficient')}.`)
  const plan = planImputation(problem, model as RegressionModel)
  const made = context.map(chainTask, { plan, copies }, Math.min(CHAINS, copies)).flat()
  const fits = made.map((copy) => copy.fit)
  if (fits.some(({ values }) => values.length !== fits[0].values.length))
    decline('A level of some category occurs in only some of the copies. Merge the rare levels.')
  const { values, uncertainty, missingShares } = pool(fits)
  const columns = filledColumns(plan)
  const completed = (name: string): Column => made[0].columns!.find((column) => column.name === name)!
  const rSquared = mean(fits.map(({ measures }) => measures.rSquared))
  return {
    values,
    uncertainty,
    converged: fits.every(({ converged }) => converged),
    measures: Number.isFinite(rSquared) ? { rSquared } : {},
    notices: [...commonNotices(fits), ...copiesNotices(missingShares, copies)],
    filled: columns.map(({ name }) => placeCompleted(usableColumn(problem.table, name), completed(name), plan.rows)),
    details: {
      columns,
      completeRows: model.rows.used,
      isRestricted: (plan.problem.analysis.method as SettingsOf<'mle'>).reml,
      missingShares
    }
  }
}

export default { kind: 'imputation', obstacle, fit } satisfies MethodDefinition<'imputation'>
