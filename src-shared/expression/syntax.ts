import { refuse } from '../refusal'

/** The one grammar of formulas, likelihoods, priors, filters and computed columns. Precedence is R's. */
export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'text'; value: string }
  | { kind: 'name'; name: string }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'group'; inner: Expression }
  | { kind: 'call'; name: string; arguments: { name?: string; value: Expression }[] }

export const MAX_EXPRESSION_LENGTH = 100_000
const MAX_NESTING = 100
const MAX_OPERATORS = 2000

interface Token {
  kind: 'number' | 'name' | 'text' | 'symbol' | 'end'
  text: string
  position: number
}

const NAME = String.raw`[\p{L}._][\p{L}\p{M}\p{N}._]*`
const TOKEN = new RegExp(
  String.raw`\s*(?:(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?<name>${NAME})` +
    '|`(?<quoted>(?:[^`]|``)+)`' +
    String.raw`|(?<text>"(?:[^"]|"")*"|'(?:[^']|'')*'|[“”][^“”]*[“”])` +
    String.raw`|(?<symbol><=|>=|==|!=|<>|&&|\|\||\*\*|%%|%in%|[-−+*/^:~|&!<>=(),])|(?<end>$))`,
  'uy'
)
const PLAIN_NAME = new RegExp(`^(?!\\.\\d|\\.$)${NAME}$`, 'u')
const SPELLINGS = new Map([
  ['<>', '!='],
  ['&&', '&'],
  ['**', '^'],
  ['−', '-']
])
const LEVELS = ['~', '| ||', '&', '', '== = != < <= > >=', '+ -', '* /', '%% %in%', ':', '', '^']
const PRECEDENCE = new Map(LEVELS.flatMap((level, rank) => level.split(' ').map((symbol) => [symbol, rank + 1])))
const PREFIX_PRECEDENCE = new Map([
  ['!', 4],
  ['-', 10],
  ['+', 10]
])

function tokenOf(groups: Record<string, string | undefined>, position: number): Token {
  const { number, name, quoted, text, symbol } = groups
  if (Number(number) === Infinity) refuse(`${number} is too large to be a number.`)
  if (number) return { kind: 'number', text: number, position }
  if (name ?? quoted) return { kind: 'name', text: name ?? quoted!.replaceAll('``', '`'), position }
  if (text) return { kind: 'text', text: text.slice(1, -1).replaceAll(text[0] + text[0], text[0]), position }
  return { kind: symbol ? 'symbol' : 'end', text: SPELLINGS.get(symbol ?? '') ?? symbol ?? '', position }
}

function tokenise(source: string): Token[] {
  const tokens: Token[] = []
  for (let position = 0; tokens.at(-1)?.kind !== 'end'; position = TOKEN.lastIndex) {
    TOKEN.lastIndex = position
    const groups = TOKEN.exec(source)?.groups
    const start = position + source.slice(position, position + 200).search(/\S|$/)
    if (groups) tokens.push(tokenOf(groups, start))
    else if ('"\'`'.includes(source[start])) refuse(`The ${source[start]} at position ${start + 1} is never closed.`)
    else
      refuse(
        `Unexpected "${source[start]}" at position ${start + 1}. Put an unusual column name between \`backticks\`.`
      )
  }
  return tokens
}

/** Precedence climbing (Pratt 1973). */
class Parser {
  private at = 0
  private depth = 0
  private operators = 0

  constructor(private readonly tokens: Token[]) {}

  whole(): Expression {
    const expression = this.expression(0)
    return this.tokens[this.at].kind === 'end' ? expression : this.unexpected()
  }

  private expression(weakest: number): Expression {
    if (++this.depth > MAX_NESTING)
      refuse(`The expression is nested more than ${MAX_NESTING} deep, which is the limit.`)
    let left = this.operand()
    for (;;) {
      const { kind, text: operator } = this.tokens[this.at]
      const precedence = kind === 'symbol' ? (PRECEDENCE.get(operator) ?? 0) : 0
      if (precedence <= weakest) break
      if (++this.operators > MAX_OPERATORS)
        refuse(`The expression has more than ${MAX_OPERATORS} operators, which is the limit.`)
      this.at++
      const right = this.expression(operator === '^' ? precedence - 1 : precedence)
      left = { kind: 'binary', operator: operator === '=' ? '==' : operator, left, right }
    }
    this.depth--
    return left
  }

  private operand(): Expression {
    const { kind, text } = this.tokens[this.at]
    if (kind === 'end' || (kind === 'symbol' && text !== '(' && !PREFIX_PRECEDENCE.has(text))) this.unexpected()
    this.at++
    if (kind === 'number') return { kind, value: Number(text) }
    if (kind === 'text') return { kind, value: text }
    if (kind === 'name') return this.take('(') ? this.call(text) : { kind, name: text }
    if (text !== '(') return { kind: 'unary', operator: text, operand: this.expression(PREFIX_PRECEDENCE.get(text)!) }
    const inner = this.expression(0)
    return this.take(')') ? { kind: 'group', inner } : this.unexpected()
  }

  private call(name: string): Expression {
    const list: { name?: string; value: Expression }[] = []
    while (!this.take(')')) {
      if (list.length > 0 && !this.take(',')) this.unexpected()
      const [first, second] = this.tokens.slice(this.at, this.at + 2)
      const named = first.kind === 'name' && second.kind === 'symbol' && second.text === '='
      if (named) this.at += 2
      list.push(named ? { name: first.text, value: this.expression(0) } : { value: this.expression(0) })
    }
    return { kind: 'call', name, arguments: list }
  }

  private take(symbol: string): boolean {
    const { kind, text } = this.tokens[this.at]
    if (kind !== 'symbol' || text !== symbol) return false
    this.at++
    return true
  }

  private unexpected(): never {
    const { kind, text, position } = this.tokens[this.at]
    if (kind === 'end') refuse('The expression ends too soon: a value or a closing bracket is missing.')
    if (/^(and|or)$/i.test(text))
      refuse(`Unexpected "${text}" at position ${position + 1}. Write & for and, and | for or.`)
    const hint = kind === 'symbol' ? '' : ' Put a column name that has spaces between `backticks`.'
    return refuse(`Unexpected "${text}" at position ${position + 1}.${hint}`)
  }
}

export function parseExpression(source: string): Expression {
  if (source.length > MAX_EXPRESSION_LENGTH)
    refuse(`The expression is longer than ${MAX_EXPRESSION_LENGTH} characters, which is the limit.`)
  return new Parser(tokenise(source)).whole()
}

/** A column's or parameter's name as it must be typed in an expression. */
export function quoteName(name: string): string {
  // The pattern of all letters takes milliseconds to compile.
  return /^[a-z]\w*$/i.test(name) || PLAIN_NAME.test(name) ? name : `\`${name.replaceAll('`', '``')}\``
}
