import { counted } from '@shared/document/format'
import type { GroupTerm as GroupFormula } from '@shared/expression/formula'
import { refuse } from '@shared/refusal'
import { buildDesign, crossCodes, INTERCEPT } from '../../../formula/build-design'
import { designValues, type Design } from '../../../formula/design'
import type { Frame, Predictors } from '../../../formula/frame'
import type { CategoryVariable } from '../../../formula/variables'
import type { Parameter } from '../../../model'
import { moments, range } from '../../../numeric/statistics'
import { exponentialWithMean } from '../../../priors/defaults'

const MAX_EFFECTS = 12
/** In SDs. Further from 0, a slope's correlation with the intercept is too near ±1 for a double to place it. */
const MAX_ORIGIN = 20_000

/** One `(effects | grouping)` of a formula, on some rows. */
export interface GroupTerm {
  formula: GroupFormula
  /** The grouping, such as `school` or `school:class`. */
  name: string
  levels: string[]
  /** −1 for a row of a new group. */
  codes: Int32Array
  effects: { name: string; values: Float64Array }[]
  /** Where its deviations start among all deviations: a level's effects lie together. */
  start: number
  /** Where its square Cholesky factor starts among all terms' factors. */
  factorStart: number
}

export const deviationCount = (terms: GroupTerm[]): number =>
  terms.reduce((sum, term) => sum + term.levels.length * term.effects.length, 0)
export const factorsLength = (terms: GroupTerm[]): number =>
  terms.reduce((sum, term) => sum + term.effects.length ** 2, 0)

/** Numbers the terms' deviations and factors in the order given. */
export function laidOut(terms: Omit<GroupTerm, 'start' | 'factorStart'>[]): GroupTerm[] {
  const placed: GroupTerm[] = []
  for (const term of terms) placed.push({ ...term, start: deviationCount(placed), factorStart: factorsLength(placed) })
  return placed
}

/** The combinations of levels that occur. */
function crossed(first: CategoryVariable, second: CategoryVariable): CategoryVariable {
  const size = second.levels.length
  if (first.levels.length * size >= 2 ** 31) refuse(`${first.name}:${second.name} has too many combinations of levels.`)
  const codes = crossCodes(first.codes, second.codes, size)
  const present = [...new Set(codes)].sort((a, b) => a - b)
  const position = new Map(present.map((code, index) => [code, index]))
  const levels = present.map((code) => `${first.levels[Math.floor(code / size)]}:${second.levels[code % size]}`)
  return { ...first, name: `${first.name}:${second.name}`, codes: codes.map((code) => position.get(code)!), levels }
}

function effectsOf({ columns, rows }: Design): GroupTerm['effects'] {
  return columns.map((column) => ({ name: column.name, values: designValues(column, rows) }))
}

function checkOrigins({ name, effects }: Pick<GroupTerm, 'name' | 'effects'>): void {
  for (const effect of effects.slice(1)) {
    const { mean, variance } = moments(effect.values)
    const sd = Math.sqrt(variance)
    if (sd > Number.EPSILON * Math.abs(mean) && Math.abs(mean) > MAX_ORIGIN * sd)
      refuse(
        `${effect.name} lies over ${counted(MAX_ORIGIN, 'SD')} from 0, which is the limit for a slope that varies by ${name} ` +
          `with the intercept. Subtract a typical value from it, or use scale(${effect.name}).`
      )
  }
}

/** The largest term comes first, which keeps the sparse factor sparse. */
export function bindGroupTerms(frame: Frame): GroupTerm[] {
  const terms = frame.formula.groups.map((formula) => {
    const { name, levels, codes } = formula.grouping.map((index) => frame.groupings.get(index)!).reduce(crossed)
    if (levels.length < 2) refuse(`${name} has only one level in the rows used, so its groups cannot vary.`)
    const design = buildDesign(formula, frame)
    if (design.columns.length > MAX_EFFECTS)
      refuse(`${counted(design.columns.length, 'effect')} vary together by ${name}, but the limit is ${MAX_EFFECTS}.`)
    const effects = effectsOf(design)
    if (formula.intercept) checkOrigins({ name, effects })
    return { formula, name, levels, codes, effects }
  })
  return laidOut(terms.sort((a, b) => b.levels.length * b.effects.length - a.levels.length * a.effects.length))
}

/** The same terms on new rows. */
export function groupTermsAt(terms: GroupTerm[], rows: Predictors): GroupTerm[] {
  return terms.map((term) => {
    const known = new Map(term.levels.map((level, code) => [level, code]))
    const parts = term.formula.grouping.map((index) => rows.groupings.get(index)!)
    const codeAt = (row: number): number =>
      known.get(parts.map(({ levels, codes }) => levels[codes[row]] ?? '\0').join(':')) ?? -1
    return {
      ...term,
      codes: Int32Array.from(range(rows.count), codeAt),
      effects: effectsOf(buildDesign(term.formula, rows))
    }
  })
}

export const effectSuffix = (effect: { name: string }): string => (effect.name === INTERCEPT ? '' : `:${effect.name}`)

/** The cells below the diagonal, column by column: the order of a term's correlations. */
export function correlationCells(size: number): [row: number, column: number][] {
  return range(size).flatMap((column) =>
    range(size)
      .slice(column + 1)
      .map((row): [number, number] => [row, column])
  )
}

/** A covariance of the effects under which each, once centred and scaled, moves the linear predictor by about 1. */
export function unitCovariance({ effects, formula }: GroupTerm): Float64Array {
  const size = effects.length
  const covariance = new Float64Array(size * size)
  effects.forEach(({ values }, index) => {
    const { mean, variance } = moments(values)
    const centre = formula.intercept && index > 0 ? mean : 0
    const spread = 1 / (variance + (mean - centre) ** 2 || 1)
    covariance[index * (size + 1)] += spread
    if (centre === 0) return
    covariance[0] += centre * centre * spread
    covariance[index] = covariance[index * size] = -centre * spread
  })
  return covariance
}

/** Each term's SDs and then its correlations; after all those, the deviations. `spread` is that of the linear predictor. */
export function groupParameters(terms: GroupTerm[], spread: () => number): Parameter[] {
  const variances = terms.flatMap((term) => {
    const { name, effects } = term
    const scales = effects.map((effect, index): Parameter => ({
      name: `sd(${name}${effectSuffix(effect)})`,
      role: 'groupScale',
      min: 0,
      max: Infinity,
      get scale() {
        return spread() * Math.sqrt(unitCovariance(term)[index * (effects.length + 1)])
      },
      get defaultPrior() {
        return exponentialWithMean(this.scale!)
      }
    }))
    const correlations = correlationCells(effects.length).map(([row, column]): Parameter => ({
      name: `cor(${name}:${effects[column].name},${effects[row].name})`,
      role: 'correlation',
      min: -1,
      max: 1,
      defaultPrior: 'lkj(1)',
      cell: { matrix: scales[0].name, size: effects.length, row: column, column: row }
    }))
    return [...scales, ...correlations]
  })
  const deviations = terms.flatMap(({ name, levels, effects }) =>
    levels.flatMap((level) =>
      effects.map((effect): Parameter => ({
        name: `${name}[${level}]${effectSuffix(effect)}`,
        role: 'deviation',
        min: -Infinity,
        max: Infinity
      }))
    )
  )
  return [...variances, ...deviations]
}
