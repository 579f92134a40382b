import { attempt } from '@shared/attempt'
import { refuse } from '@shared/refusal'
import type { Notice } from '@shared/result/notice'
import { fitProblem } from '../../analyse'
import type { Context } from '../../context'
import { PLAIN_METHOD, type Fit, type FitRequest, type MethodDefinition } from '../../fit'
import { makeFolds } from '../../folds'
import { heldOutNotices, holdOut, noForecastReason } from '../../held-out/held-out'
import {
  groupMeans,
  meanOverRepeats,
  naturalLoss,
  scoreOf,
  sharedLosses,
  squaredLoss,
  unitsOf,
  type Loss,
  type Score
} from '../../held-out/scoring'
import { commonRows, onRows, variantOf } from '../../held-out/sub-problems'
import type { Model, Problem } from '../../model'
import { indexOfLeast } from '../../numeric/statistics'
import { bindModel } from '../../registry'
import { candidatesOf, type Candidate } from './candidates'

export interface Trial extends Omit<Candidate, 'spec'>, Score {
  /** The mean loss in each fold of each repeat. */
  foldScores: number[]
  /** The paired standard error of its difference from the best. */
  differenceSe: number
}

export interface CvDetails {
  description: string
  loss: string
  fields: string[]
  foldLabels: string[]
  trials: Trial[]
}

const NO_SCORE = { mean: NaN, se: NaN, rows: 0, foldScores: [], differenceSe: NaN }

/** Deviances of different families are on different scales, so such candidates are judged by squared error. */
function commonLoss(models: Model[], context: Context): Loss {
  const [first] = models
  const other = models.find(({ response }) => response!.name !== first.response!.name)
  if (other)
    refuse(
      `The grid mixes the responses ${first.response!.name} and ${other.response!.name}, whose errors cannot be compared. ` +
        'Give every candidate the same response.'
    )
  const families = new Set(models.flatMap(({ linear }) => linear?.family ?? []))
  return families.size > 1 ? squaredLoss(first.response!) : naturalLoss(first, context)
}

function tryCandidates(
  problems: Problem[],
  candidates: Candidate[],
  { settings, context }: FitRequest<'cv'>
): { details: CvDetails; best: number; notices: Notice[] } {
  const models = problems.map(bindModel)
  const [{ response, rows, weights }] = models
  const loss = commonLoss(models, context)
  const folds = makeFolds(problems[0], models.find(({ cluster }) => cluster) ?? models[0], settings)
  const all = holdOut(problems, folds, response!, context)
  const reasons = all.map(noForecastReason)
  if (reasons.every(Boolean)) refuse(`No fold could be predicted. ${reasons[0]}`)

  const scored = all.filter((_, at) => !reasons[at])
  const losses = sharedLosses(scored, loss, rows.used)
  const pooled = losses.map(meanOverRepeats)
  const score = (values: Float64Array): Score => scoreOf(values, weights?.values, unitsOf(folds))
  const scores = pooled.map(score)
  if (scores[0].rows === 0) refuse('There is no row that every candidate could predict.')
  const winner = indexOfLeast(scores.map(({ mean }) => mean))

  const trials = candidates.map(({ values, label }, index): Trial => {
    const at = scored.indexOf(all[index])
    if (at < 0) return { values, label, ...NO_SCORE }
    const foldScores = folds.assignments.flatMap((codes, repeat) =>
      groupMeans(losses[at][repeat], codes, folds.labels.length, weights?.values)
    )
    const differenceSe = at === winner ? 0 : score(pooled[at].map((value, row) => value - pooled[winner][row])).se
    return { values, label, ...scores[at], foldScores, differenceSe }
  })
  const foldLabels = folds.assignments.flatMap((_, repeat) =>
    folds.labels.map((label) => (folds.assignments.length > 1 ? `${label} (repeat ${repeat + 1})` : label))
  )
  const labels = candidates.filter((_, at) => !reasons[at]).map(({ label }) => label)
  const hopeless = reasons.flatMap((reason, at) =>
    reason ? [{ code: 'failed-folds', message: `${candidates[at].label} could not be scored. ${reason}` }] : []
  )
  return {
    details: {
      description: folds.description,
      loss: loss.name,
      fields: Object.keys(settings.grid ?? {}),
      foldLabels,
      trials
    },
    best: all.indexOf(scored[winner]),
    notices: [...hopeless, ...heldOutNotices(scored, labels, folds)]
  }
}

function fit(request: FitRequest<'cv'>): Fit {
  const { problem, settings, context } = request
  const candidates = candidatesOf(problem.analysis.model, settings.grid)
  const problems = candidates.map(({ spec }) => variantOf(problem, { model: spec, method: PLAIN_METHOD }))
  const used = problems.map((each, at) => {
    const model = attempt(() => bindModel(each))
    return model.value?.rows ?? refuse(`With ${candidates[at].label}: ${model.refusal}`)
  })
  const { indices } = commonRows(used, problem.table.rows)
  const { details, best, notices } = tryCandidates(
    problems.map((each) => onRows(each, indices)),
    candidates,
    request
  )
  const refit = fitProblem(problems[best], context).fit
  return {
    ...refit,
    chosen: candidates[best].spec,
    measures: { ...refit.measures, cvError: details.trials[best].mean, best },
    notices: [...refit.notices, ...notices],
    // Beside the refit's own details, which the model's presenter reads.
    details: { ...(refit.details as object | undefined), crossValidation: details }
  }
}

const method: MethodDefinition<'cv'> = {
  kind: 'cv',
  obstacle: ({ response, predictor }) =>
    response && predictor ? undefined : 'It predicts no response, so held-out rows cannot score it.',
  fit
}

export default method
