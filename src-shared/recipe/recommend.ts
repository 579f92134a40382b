// Which method suits a question and its data, and why. The first rule that holds, and whose method applies, wins.
import { counted } from '../document/format'
import type { AnalysisInput } from './analysis'
import type { MethodKind } from './methods'
import type { ModelKind } from './models'

export interface Situation {
  model: ModelKind
  /** The methods that can fit the model. */
  applicable: readonly MethodKind[]
  rows: { used: number; dropped: number }
  /** Not counting the intercept or group deviations. */
  coefficients: number
  /** The fewest levels of any group term. */
  groups?: number
  /** For a yes-or-no response, the rows with the rarer outcome. */
  events?: number
  /** A fit by maximum likelihood found separation. */
  separation?: boolean
  /** It found that counts vary more than their family allows. */
  overdispersion?: boolean
  /** The independent rows, cases, clusters or times, if not the rows used. */
  units?: number
  /** The rows are repeated or ordered in a way that the model does not describe, and so a posterior would ignore. */
  related?: boolean
  /** The analyst knows something about the parameters already. */
  priorKnowledge?: boolean
  /** Good predictions matter more than the estimates. */
  forPrediction?: boolean
}

export interface Recommendation {
  method: NonNullable<AnalysisInput['method']>
  /** For the analyst, in a sentence or two. */
  reason: string
}

/** Resampling fewer gives intervals that are too narrow. */
export const FEW_UNITS = 10
const FEW_GROUPS = 10
const FEW_ROWS = 20
const ROWS_PER_COEFFICIENT = 10
const MANY_COEFFICIENTS = 10
const NOTABLE_GAPS = 0.1

const HIDDEN = 'EM finds the best fit from several starts, quickly and with no priors to choose.'
const PLAIN_REASONS: Partial<Record<ModelKind, string>> = {
  mixture: `The groups are hidden. ${HIDDEN}`,
  hmm: `The states are hidden. ${HIDDEN}`,
  factor: 'Maximum likelihood gives the loadings, and a test of whether the factors are enough.',
  missing: 'EM uses every value that is present, instead of dropping the rows that have gaps.',
  average: 'Each member is fitted by its own method, and then they are weighed.',
  subsets: 'Every subset is scored exactly, so there is nothing to tune.',
  draws: 'The draws were made elsewhere, and only need to be summarised and checked.'
}

/** The values worth cross-validating, for a model whose flexibility is one setting. */
export function usualGrid(model: string, rows: number): Record<string, number[]> | undefined {
  if (model === 'tree') return { depth: [1, 2, 3, 4, 5, 6, 8] }
  return model === 'neighbours' ? { k: [1, 3, 5, 9, 15, 25, 45].filter((k) => k === 1 || k <= rows / 3) } : undefined
}

function tuning({ model, rows, forPrediction }: Situation): Recommendation[] {
  const rules: Recommendation[] = []
  if (model === 'tree' && forPrediction)
    rules.push({
      method: { kind: 'bagging' },
      reason: 'One tree changes a lot with the data. The average of many deep ones predicts better.'
    })
  if (model === 'tree')
    rules.push({
      method: { kind: 'cv', grid: usualGrid(model, rows.used) },
      reason: 'A deeper tree always fits its own rows better, so held-out rows should choose the depth.'
    })
  if (model === 'neighbours')
    rules.push({
      method: { kind: 'cv', grid: usualGrid(model, rows.used) },
      reason: 'Few neighbours follow noise and many blur the pattern, so held-out rows should choose how many.'
    })
  return rules
}

function candidates(situation: Situation): Recommendation[] {
  const { model, rows, coefficients, groups, events, related, units = rows.used } = situation
  const rules = tuning(situation)
  const add = (holds: boolean | undefined, method: Recommendation['method'], reason: string): void => {
    if (holds) rules.push({ method, reason })
  }
  const evidence = events === undefined ? counted(rows.used, 'row') : `${counted(events, 'case')} of the rarer outcome`
  const thin = (events ?? rows.used) < ROWS_PER_COEFFICIENT * coefficients
  const budget = `${counted(coefficients, 'coefficient')} from ${evidence}`
  add(model in PLAIN_REASONS, { kind: 'mle' }, PLAIN_REASONS[model]!)
  add(
    model === 'statistic' && units < FEW_UNITS,
    { kind: 'mle' },
    `Resampling only ${counted(units, 'independent unit')} would give too narrow an interval. The textbook one is safer.`
  )
  add(model === 'statistic', { kind: 'bootstrap' }, 'Resampling gives an interval without assuming a distribution.')
  add(
    situation.priorKnowledge,
    { kind: 'bayes' },
    'You know something about the answer already. Bayes combines that with the data.'
  )
  add(
    coefficients + 1 >= rows.used && coefficients > 0,
    { kind: 'penalized' },
    `Maximum likelihood cannot estimate ${counted(coefficients, 'coefficient')} from ${counted(rows.used, 'row')}. The lasso keeps those that predict.`
  )
  add(
    situation.separation && related,
    { kind: 'penalized' },
    'The predictors separate the outcomes perfectly. A penalty keeps the estimates finite, and its folds keep related rows together.'
  )
  add(
    situation.separation && !related,
    { kind: 'bayes' },
    'The predictors separate the outcomes perfectly, so the maximum is at infinity. Weak priors keep the estimates finite.'
  )
  add(
    groups !== undefined && groups < FEW_GROUPS,
    { kind: 'bayes' },
    `With only ${counted(groups ?? 0, 'group')}, their spread is uncertain. Bayes carries that into every interval.`
  )
  add(
    coefficients >= MANY_COEFFICIENTS && (thin || situation.forPrediction),
    { kind: 'penalized' },
    `Estimating ${budget} invites overfitting. A penalty chosen by cross-validation guards against it.`
  )
  add(
    situation.overdispersion && !related && units >= FEW_UNITS,
    { kind: 'bootstrap' },
    'The counts vary more than their family allows. Resampling the rows gives intervals that allow for that.'
  )
  add(
    !related && model !== 'custom' && (rows.used < FEW_ROWS || (thin && events !== undefined)),
    { kind: 'bayes' },
    `With only ${evidence}, large-sample intervals can mislead. Bayes needs no such approximation.`
  )
  add(
    related && groups === undefined,
    { kind: 'mle' },
    'The rows are related, and the standard errors of maximum likelihood allow for that.'
  )
  add(true, { kind: 'mle' }, `With ${evidence} and nothing unusual, maximum likelihood is fast and needs no tuning.`)
  return rules
}

function gapsSentence({ rows: { used, dropped } }: Situation): string {
  if (dropped < NOTABLE_GAPS * (used + dropped) || dropped === 0) return ''
  return ` Gaps cost ${counted(dropped, 'row')} of ${used + dropped}; imputing the missing values would keep them.`
}

export function recommendMethod(situation: Situation): Recommendation {
  const rules = candidates(situation)
  const { method, reason } = rules.find((rule) => situation.applicable.includes(rule.method.kind)) ?? rules.at(-1)!
  return { method, reason: reason + gapsSentence(situation) }
}
