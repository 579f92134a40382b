// The algebra of model formulas (Wilkinson and Rogers 1973), with R's ordering and lme4's group terms.
import { namesIn, printExpression } from './print'
import { parseExpression, type Expression } from './syntax'
import { refuse } from '../refusal'

const MAX_TERMS = 20_000
const MAX_GROUP_TERMS = 200
/** Products of two terms, formed on the way to the formula's distinct ones. Passing a term on costs much less. */
const MAX_STEPS = 1_000_000
const PASSING_COST = 0.05

/** Indices into `Formula.variables`, rising. */
export type Term = number[]

export interface TermList {
  intercept: boolean
  /** Main effects first, then interactions by degree. */
  terms: Term[]
}

/** `(1 + x | g)` */
export interface GroupTerm extends TermList {
  grouping: Term
}

export interface Formula extends TermList {
  response: Expression
  /** Every distinct name or call on the right, in order of appearance, including those that were subtracted. */
  variables: Expression[]
  offsets: Expression[]
  groups: GroupTerm[]
}

type Binary = Extract<Expression, { kind: 'binary' }>

/** Equal for equal terms. A main effect needs no text, which counts when `.` stands for thousands of columns. */
export const termKey = (term: Term): number | string => (term.length === 1 ? term[0] : term.join())

function distinct(terms: Term[]): Term[] {
  const found = new Map<number | string, Term>()
  terms.forEach((term) => found.set(termKey(term), term))
  return [...found.values()]
}

function checkCount(count: number): void {
  if (count > MAX_TERMS) refuse(`The formula expands to more than ${MAX_TERMS} terms, which is the limit.`)
}

const merge = (terms: Term[]): Term => [...new Set(terms.flat())].sort((a, b) => a - b)

type Bar = Binary & { operator: '|' | '||' }
const isBar = (part: Expression): part is Bar => part.kind === 'binary' && ['|', '||'].includes(part.operator)

function groupingNames(part: Expression): string[] {
  if (isBar(part)) return [...namesIn(part.right)]
  if (part.kind === 'group') return groupingNames(part.inner)
  return part.kind === 'binary' ? [...groupingNames(part.left), ...groupingNames(part.right)] : []
}

class Expansion {
  readonly variables: Expression[] = []
  readonly offsets: Expression[] = []
  readonly groups: GroupTerm[] = []
  readonly indices = new Map<string, number>()
  private intercept = true
  private steps = 0

  constructor(private readonly dotColumns: string[]) {}

  list(part: Expression): TermList {
    const outer = this.intercept
    this.intercept = true
    const terms = distinct(this.expand(part, true)).sort((a, b) => a.length - b.length)
    checkCount(terms.length)
    const { intercept } = this
    this.intercept = outer
    return { intercept, terms }
  }

  private spend(steps: number): void {
    this.steps += steps
    if (this.steps > MAX_STEPS)
      refuse(`Expanding the formula takes more than ${MAX_STEPS} steps, which is the limit. Use fewer terms.`)
  }

  private interact(left: Term[], right: Term[]): Term[] {
    this.spend(left.length * right.length)
    const products = distinct(left.flatMap((first) => right.map((second) => merge([first, second]))))
    checkCount(products.length)
    return products
  }

  /** `adding` is false on the right of a minus, where 1 removes the intercept. */
  private expand(part: Expression, adding: boolean): Term[] {
    if (part.kind === 'binary') return this.combine(part, adding)
    if (part.kind === 'group')
      return isBar(part.inner) ? this.addGroups(part.inner, adding) : this.expand(part.inner, adding)
    if (part.kind === 'name' && part.name === '.')
      return this.dotColumns.map((name) => this.variable({ kind: 'name', name }))
    if (part.kind === 'unary' && part.operator === '+') return this.expand(part.operand, adding)
    if (part.kind === 'unary' && part.operator === '-') this.expand(part.operand, !adding)
    else if (part.kind === 'number' && (part.value === 0 || part.value === 1))
      this.intercept = adding === (part.value === 1)
    else if (part.kind === 'call' && part.name === 'offset' && part.arguments.length === 1 && adding)
      this.offsets.push(part.arguments[0].value)
    else if (part.kind === 'name' || part.kind === 'call') return [this.variable(part)]
    else if (part.kind === 'text') refuse(`Write a column's name between backticks, not quotes: \`${part.value}\`.`)
    else this.needsWrapping(part)
    return []
  }

  private combine(part: Binary, adding: boolean): Term[] {
    const { operator } = part
    if (isBar(part)) refuse('A group term needs brackets, as in (1 | school).')
    if (!['+', '-', '*', ':', '/', '%in%', '^'].includes(operator)) this.needsWrapping(part)
    const left = this.expand(part.left, adding)
    if (operator === '^') return this.power(left, part)
    const right = this.expand(part.right, operator === '-' ? !adding : adding)
    this.spend(PASSING_COST * (left.length + right.length))
    if (operator === '+') return [...left, ...right]
    if (operator === '-') {
      const removed = new Set(right.map(termKey))
      return left.filter((term) => !removed.has(termKey(term)))
    }
    if (left.length === 0 || right.length === 0) this.needsWrapping(part)
    if (operator === '*') return [...left, ...right, ...this.interact(left, right)]
    if (operator === '/') return [...left, ...this.interact([merge(left)], right)]
    return this.interact(left, operator === ':' ? right : [merge(right)])
  }

  private power(base: Term[], part: Binary): Term[] {
    const degree = part.right.kind === 'number' ? part.right.value : NaN
    // R reads x^2 as x, which is never what someone who types it means.
    if (!Number.isInteger(degree) || degree < 1 || (base.length < 2 && degree > 1)) this.needsWrapping(part)
    let terms = base
    for (let order = 1; order < Math.min(degree, base.length); order++) terms = this.interact(base, terms)
    return terms
  }

  private addGroups({ operator, left, right }: Binary, adding: boolean): Term[] {
    if (!adding) refuse('A group term cannot be subtracted.')
    const { intercept, terms } = this.list(left)
    const groupings = this.list(right).terms
    if (groupings.length === 0 || (!intercept && terms.length === 0))
      refuse('A group term needs effects and a grouping column, as in (1 | school).')
    const apart = [
      ...(intercept ? [{ intercept, terms: [] }] : []),
      ...terms.map((term) => ({ intercept: false, terms: [term] }))
    ]
    const lists = operator === '||' ? apart : [{ intercept, terms }]
    if (this.groups.length + groupings.length * lists.length > MAX_GROUP_TERMS)
      refuse(`The formula has more than ${MAX_GROUP_TERMS} group terms, which is the limit.`)
    for (const grouping of groupings) this.groups.push(...lists.map((list) => ({ ...list, grouping })))
    return []
  }

  private variable(part: Expression): Term {
    this.spend(1)
    const key = printExpression(part)
    if (!this.indices.has(key)) this.indices.set(key, this.variables.push(part) - 1)
    return [this.indices.get(key)!]
  }

  private needsWrapping(part: Expression): never {
    const text = printExpression(part)
    return refuse(`"${text}" is not a term of a formula. To calculate with columns, write I(${text}).`)
  }
}

/** `.` stands for `columns`, less those in the response and those that group the rows. */
export function parseFormula(source: string, columns: string[]): Formula {
  const whole = parseExpression(source)
  if (whole.kind !== 'binary' || whole.operator !== '~')
    refuse('A formula needs a ~ between the response and the predictors, as in y ~ x.')
  const taken = new Set([...namesIn(whole.left), ...groupingNames(whole.right)])
  const expansion = new Expansion(columns.filter((name) => !taken.has(name)))
  const list = expansion.list(whole.right)
  const { variables, offsets, groups } = expansion
  const response = printExpression(whole.left)
  const own = expansion.indices.get(response)
  if (list.terms.some((term) => term.length === 1 && term[0] === own)) {
    refuse(`${response} is the response, so it cannot be a predictor too.`)
  }
  return { ...list, response: whole.left, variables, offsets, groups }
}
