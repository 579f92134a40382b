import { quoteName, type Expression } from './syntax'

const TIGHT_OPERATORS = new Set(['^', ':', '/'])

/** The expression spaced as R prints it. Pass `(name) => name` to drop the backticks. */
export function printExpression(expression: Expression, spell = quoteName): string {
  if (expression.kind === 'name') return expression.name === '.' ? '.' : spell(expression.name)
  const print = (part: Expression): string => printExpression(part, spell)
  switch (expression.kind) {
    case 'number':
      return String(expression.value)
    case 'text':
      return `"${expression.value.replaceAll('"', '""')}"`
    case 'unary':
      return expression.operator + print(expression.operand)
    case 'group':
      return `(${print(expression.inner)})`
    case 'binary': {
      const gap = TIGHT_OPERATORS.has(expression.operator) ? '' : ' '
      return print(expression.left) + gap + expression.operator + gap + print(expression.right)
    }
    case 'call': {
      const list = expression.arguments.map(({ name, value }) => (name ? `${spell(name)} = ` : '') + print(value))
      return `${expression.name}(${list.join(', ')})`
    }
  }
}

/** The distinct names that the expression reads, in order of appearance. */
export function namesIn(expression: Expression, found = new Set<string>()): Set<string> {
  if (expression.kind === 'name') found.add(expression.name)
  if (expression.kind === 'unary') namesIn(expression.operand, found)
  if (expression.kind === 'group') namesIn(expression.inner, found)
  if (expression.kind === 'binary') namesIn(expression.right, namesIn(expression.left, found))
  if (expression.kind === 'call') for (const { value } of expression.arguments) namesIn(value, found)
  return found
}
