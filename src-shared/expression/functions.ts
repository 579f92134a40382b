import { refuse } from '../refusal'
import { asCategory, categoryColumn, cellLabel, codedColumn, isMissing } from '../table/columns'
import { MILLISECONDS_PER_DAY, numericColumn, rowCount, withoutGaps } from '../table/columns'
import { sharedFloats, sharedIntegers, type Column } from '../table/table'
import { isNumeric, mapLabels, mapNumbers, numbersOf, rowsOf, sharingLevels, shown } from './operands'
import { strideOf, truthsOf, zipNumbers } from './operands'

export interface FunctionDefinition {
  /** How it is called, for completion and messages. */
  usage: string
  help: string
  /** The fewest and the most arguments. */
  arity: [number, number]
  /** The name that may be given to its second argument. */
  option?: string
  /** Whether, given this many arguments, a row's result depends on other rows. */
  summarises?: (count: number) => boolean
  apply(...operands: Column[]): Column
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec']
const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun']

function unary(usage: string, help: string, apply: (operand: Column) => Column): FunctionDefinition {
  return { usage, help, arity: [1, 1], apply }
}

function mathematical(usage: string, help: string, rule: (value: number) => number): FunctionDefinition {
  return unary(usage, help, (operand) => mapNumbers(operand, rule))
}

const present = (operand: Column): Float64Array => withoutGaps(numbersOf(operand))
const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0)
const mean = (values: Float64Array): number => sum(values) / values.length

function standardDeviation(values: Float64Array): number {
  const centre = mean(values)
  return values.length < 2 ? NaN : Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1))
}

function median(values: Float64Array): number {
  const middle = (values.sort().length - 1) / 2
  return values[Math.floor(middle)] / 2 + values[Math.ceil(middle)] / 2
}

function summary(usage: string, help: string, rule: (values: Float64Array) => number): FunctionDefinition {
  const apply = (operand: Column): Column => mapNumbers(numericColumn('', [rule(present(operand))]), (value) => value)
  return { ...unary(usage, help, apply), summarises: () => true }
}

function standardise(operand: Column): Column {
  const [centre, spread] = [mean, standardDeviation].map((rule) => rule(present(operand)))
  return mapNumbers(operand, (value) => (value - centre) / spread)
}

function extreme(usage: string, help: string, pick: (first: number, second: number) => number): FunctionDefinition {
  const apply = (...operands: Column[]): Column => {
    const type = operands.every((operand) => operand.type === 'date') ? 'date' : 'number'
    if (operands.length > 1) return operands.reduce((left, right) => zipNumbers(left, right, pick, type))
    const values = present(operands[0])
    const best = values.reduce((kept, value) => pick(kept, value), values[0])
    return numericColumn('', [best], type)
  }
  return { usage, help, arity: [1, Infinity], summarises: (count) => count === 1, apply }
}

/** Halves go away from zero, as in a spreadsheet, and 1.005 counts as a half although a double holds a little less. */
function round(value: number, digits: number): number {
  const scale = 10 ** Math.trunc(digits)
  const scaled = Math.abs(value * scale)
  if (scaled >= 1e15) return value
  return (Math.sign(value) * Math.round(scaled * (1 + 2 * Number.EPSILON))) / scale + 0
}

function datePart(operand: Column, part: (moment: Date) => number): Column {
  if (operand.type !== 'date') refuse(`${shown(operand)} is not a date.`)
  return mapNumbers(operand, (days) => part(new Date(Math.round(days * MILLISECONDS_PER_DAY))))
}

function labelled(positions: Column, levels: string[]): Column {
  const codes = sharedIntegers(rowCount(positions))
  numbersOf(positions).forEach((position, row) => (codes[row] = Number.isNaN(position) ? -1 : position))
  return codedColumn('', codes, levels)
}

function choose(condition: Column, yes: Column, no: Column): Column {
  const [truths, stride] = [truthsOf(condition), strideOf(condition)]
  const strides = [no, yes].map(strideOf)
  const pick = (sources: ArrayLike<number>[], missing: number): Float64Array =>
    sharedFloats(rowsOf([condition, yes, no])).map((_, row) => {
      const truth = truths[row * stride]
      return Number.isNaN(truth) ? missing : sources[truth][row * strides[truth]]
    })
  if (isNumeric(yes) && isNumeric(no)) {
    const [type = 'number', otherType = type] = [yes, no].filter(({ name }) => name !== 'NA').map((side) => side.type)
    return numericColumn('', pick([no.values, yes.values], NaN), type === otherType ? type : 'number')
  }
  const [otherwise, then] = sharingLevels([no, yes])
  return labelled(numericColumn('', pick([otherwise.codes, then.codes], -1)), then.levels)
}

function missingness(operand: Column): Column {
  const values = sharedFloats(rowCount(operand)).map((_, row) => Number(isMissing(operand, row)))
  return numericColumn('', values, 'boolean')
}

function asNumber(operand: Column): Column {
  if (isNumeric(operand)) return { ...operand, type: 'number' }
  return mapLabels(operand, (label) => (Number.isFinite(Number(label)) ? Number(label) : NaN))
}

function paste(...operands: Column[]): Column {
  const strides = operands.map(strideOf)
  const labels = Array.from({ length: rowsOf(operands) }, (_, row) => {
    const parts = operands.map((operand, at) => cellLabel(operand, row * strides[at]))
    return parts.includes(null) ? null : parts.join(' ')
  })
  return categoryColumn('', labels)
}

const DEFINITIONS: FunctionDefinition[] = [
  {
    usage: 'log(x, base)',
    help: 'The natural logarithm, unless a base is given.',
    arity: [1, 2],
    option: 'base',
    apply: (operand, base?) =>
      base ? zipNumbers(operand, base, (x, b) => Math.log(x) / Math.log(b)) : mapNumbers(operand, Math.log)
  },
  mathematical('log2(x)', 'The logarithm to base 2.', Math.log2),
  mathematical('log10(x)', 'The logarithm to base 10.', Math.log10),
  mathematical('log1p(x)', 'log(1 + x), for values that can be zero.', Math.log1p),
  mathematical('exp(x)', 'e to the power x.', Math.exp),
  mathematical('sqrt(x)', 'The square root.', Math.sqrt),
  mathematical('abs(x)', 'The value without its sign.', Math.abs),
  mathematical('floor(x)', 'Rounds down.', Math.floor),
  mathematical('ceiling(x)', 'Rounds up.', Math.ceil),
  mathematical('sin(x)', 'The sine of an angle in radians.', Math.sin),
  mathematical('cos(x)', 'The cosine of an angle in radians.', Math.cos),
  mathematical('logit(p)', 'The log odds of a probability.', (p) => Math.log(p / (1 - p))),
  mathematical('invlogit(x)', 'The probability that has these log odds.', (x) => 1 / (1 + Math.exp(-x))),
  {
    usage: 'round(x, digits)',
    help: 'Rounds to so many decimals; halves go away from zero.',
    arity: [1, 2],
    option: 'digits',
    apply: (operand, digits = numericColumn('', [0])) => zipNumbers(operand, digits, round)
  },
  extreme('min(x, y)', 'The smallest in each row, or with one argument the smallest of all rows.', Math.min),
  extreme('max(x, y)', 'The largest in each row, or with one argument the largest of all rows.', Math.max),
  summary('mean(x)', 'The mean of all rows.', mean),
  summary('median(x)', 'The median of all rows.', median),
  summary('sd(x)', 'The standard deviation of all rows.', standardDeviation),
  summary('sum(x)', 'The total of all rows.', sum),
  { ...unary('scale(x)', 'Standard deviations from the mean.', standardise), summarises: () => true },
  { usage: 'ifelse(test, yes, no)', help: 'One of two values, by a condition.', arity: [3, 3], apply: choose },
  unary('is.na(x)', 'True where the value is missing.', missingness),
  unary('year(date)', 'The year, as a number.', (date) => datePart(date, (moment) => moment.getUTCFullYear())),
  unary('month(date)', 'The month, as a category.', (date) => {
    const months = datePart(date, (moment) => moment.getUTCMonth())
    return labelled(months, MONTHS)
  }),
  unary('day(date)', 'The day of the month.', (date) => datePart(date, (moment) => moment.getUTCDate())),
  unary('weekday(date)', 'The day of the week, as a category.', (date) => {
    const days = datePart(date, (moment) => (moment.getUTCDay() + 6) % 7)
    return labelled(days, WEEKDAYS)
  }),
  unary('factor(x)', 'The values as a category.', asCategory),
  unary('as.numeric(x)', 'The values as numbers; labels that are not numbers become missing.', asNumber),
  { usage: 'paste(x, y)', help: 'Joins labels with a space.', arity: [2, Infinity], apply: paste },
  unary('I(x)', 'The value itself: arithmetic inside a formula.', (operand) => operand)
]

export const FUNCTIONS = new Map(DEFINITIONS.map((definition) => [definition.usage.split('(')[0], definition]))
