import { counted } from '@shared/document/format'
import { refuse } from '@shared/refusal'
import { sharedIntegers } from '@shared/table/table'
import { sum } from '../numeric/statistics'
import { product, type Design, type DesignColumn } from './design'
import type { Predictors } from './frame'
import { termKey, type Term, type TermList } from '@shared/expression/formula'
import type { CategoryVariable, Variable } from './variables'

const MAX_DESIGN_COLUMNS = 20_000
/** 2 GB. */
const MAX_COMPUTED_CELLS = 250_000_000
export const INTERCEPT = '(Intercept)'

type Piece = Omit<DesignColumn, 'term'>

const widthOf = (factors: Piece[][]): number => factors.reduce((total, pieces) => total * pieces.length, 1)

/** R's rule: a category drops its first level when the rest of the term is already part of an earlier one. */
function isMarginal(variable: number, term: Term, earlier: Map<number | string, Term>): boolean {
  const rest = term.filter((other) => other !== variable)
  if (rest.length === 0 || earlier.has(termKey(rest))) return true
  for (const candidate of earlier.values()) if (rest.every((other) => candidate.includes(other))) return true
  return false
}

/** Plain predictors cost no memory, but each calculated column or product is held whole. */
export function checkComputedCells(columns: number, rows: number): void {
  if (columns * rows > MAX_COMPUTED_CELLS)
    refuse(
      `The formula calculates ${counted(columns, 'column')} of ${counted(rows, 'row')}, and the limit is ` +
        `${counted(MAX_COMPUTED_CELLS, 'cell')}. Use fewer interactions and transformations.`
    )
}

/** How many arrays the products of a term's pieces take: one for its codes, and one for each column with values. */
function productCount(factors: Piece[][]): number {
  if (factors.length === 1) return 0
  const [numeric, coded] = [factors.filter(([{ values }]) => values), factors.filter(([{ codes }]) => codes)]
  return (numeric.length > 1 ? widthOf(factors) : 0) + Number(coded.length > 1)
}

function piecesOf(variable: Variable, allLevels: boolean): Piece[] {
  if (variable.kind === 'numeric') return variable.columns
  const { name, codes, levels } = variable
  if (levels.length < 2)
    refuse(
      `${name} has only one level, "${levels[0]}", in the rows used, so it cannot explain anything. Remove it from the model.`
    )
  return levels.map((level, code) => ({ name: `${name}[${level}]`, codes, code })).slice(allLevels ? 0 : 1)
}

/** One code for each combination of levels, or −1 where either is missing. */
export function crossCodes(first: Int32Array, second: Int32Array, secondLevels: number): Int32Array {
  const codes = sharedIntegers(first.length)
  for (let row = 0; row < first.length; row++)
    codes[row] = first[row] < 0 || second[row] < 0 ? -1 : first[row] * secondLevels + second[row]
  return codes
}

/** Every product of a piece so far with a piece of the next variable; the earlier variable changes fastest. */
function cross(pieces: Piece[], next: Piece[], variable: Variable): Piece[] {
  const levels = variable.kind === 'category' ? variable.levels.length : 0
  const [before, after] = [pieces[0].codes, next[0].codes]
  const codes = before && after ? crossCodes(before, after, levels) : (before ?? after)
  return next.flatMap((right) =>
    pieces.map((left) => ({
      name: `${left.name}:${right.name}`,
      values: product(left.values, right.values),
      codes,
      code: before && after ? left.code! * levels + right.code! : (left.code ?? right.code)
    }))
  )
}

/** The design matrix of a formula's terms, or of a group term's effects, with R's treatment contrasts. */
export function buildDesign({ intercept, terms }: TermList, { count, variables }: Predictors): Design {
  const design: Design = { rows: count, intercept, columns: [], terms: [] }
  if (intercept) {
    design.columns.push({ name: INTERCEPT, term: 0 })
    design.terms.push({ label: INTERCEPT, variables: [] })
  }
  // Without an intercept, the first category keeps every level to stand in for it.
  let needsIntercept = !intercept
  let width = design.columns.length
  const earlier = new Map<number | string, Term>()
  const parts = terms.map((term) => {
    const members = term.map((index) => variables.get(index)!)
    const factors = members.map((variable, at) => {
      if (variable.kind === 'numeric') return piecesOf(variable, false)
      const allLevels = needsIntercept || !isMarginal(term[at], term, earlier)
      needsIntercept = false
      return piecesOf(variable, allLevels)
    })
    earlier.set(termKey(term), term)
    width += widthOf(factors)
    if (width > MAX_DESIGN_COLUMNS) refuseWidth(members)
    return { members, factors }
  })
  checkComputedCells(sum(parts.map(({ factors }) => productCount(factors))), count)
  parts.forEach(({ members, factors }) => addTerm(design, members, factors))
  return design
}

function addTerm({ columns, terms }: Design, members: Variable[], factors: Piece[][]): void {
  const term = terms.length
  const pieces = factors.reduce((crossed, next, at) => cross(crossed, next, members[at]))
  pieces.forEach(({ name, values, codes, code }) =>
    columns.push(codes ? { name, term, values, codes, code } : { name, term, values })
  )
  const labels = members.map(({ label }) => label)
  terms.push({ label: labels.join(':'), variables: labels })
}

/** " Name has 500 levels." for the category that adds the most columns, to explain a design that is too wide. */
export function widestCategory(variables: Iterable<Variable>): string {
  const categories = [...variables].filter((variable): variable is CategoryVariable => variable.kind === 'category')
  const [widest] = categories.sort((a, b) => b.levels.length - a.levels.length)
  return widest?.levels.length > 10
    ? ` ${widest.name} alone has ${counted(widest.levels.length, 'level')}: is it an identifier?`
    : ''
}

function refuseWidth(members: Variable[]): never {
  return refuse(
    `The model has more than ${counted(MAX_DESIGN_COLUMNS, 'coefficient')}, which is the limit.${widestCategory(members)}`
  )
}
