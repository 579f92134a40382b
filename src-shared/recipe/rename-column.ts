// Carries a column's new name into the recipes that use it.
import type { z } from 'zod'
import { attempt } from '../attempt'
import { printExpression } from '../expression/print'
import { parseExpression, type Expression } from '../expression/syntax'
import { analysisSchema, type Analysis } from './analysis'
import { inKeys, type Rename } from './by-name'
import { comparisonSettings, type ComparisonSettings } from './comparison'
import type { FieldInfo } from './field'
import { methodSchema } from './methods'
import { modelSchema, type ModelSpec } from './models'

export interface Renaming {
  column: string
  to: string
}

type Fitting = Pick<Analysis, 'model' | 'method'>

const renamerOf =
  ({ column, to }: Renaming): Rename =>
  (name) =>
    name === column ? to : name

function withNames(part: Expression, rename: Rename): Expression {
  const inside = (child: Expression): Expression => withNames(child, rename)
  switch (part.kind) {
    case 'name':
      return { ...part, name: rename(part.name) }
    case 'unary':
      return { ...part, operand: inside(part.operand) }
    case 'group':
      return { ...part, inner: inside(part.inner) }
    case 'binary':
      return { ...part, left: inside(part.left), right: inside(part.right) }
    case 'call':
      return { ...part, arguments: part.arguments.map((argument) => ({ ...argument, value: inside(argument.value) })) }
    default:
      return part
  }
}

/** Text that does not use the name, or is only half written, stays as it was typed. */
function inExpression(text: string, rename: Rename): string {
  const expression = attempt(() => parseExpression(text)).value
  if (!expression) return text
  const renamed = printExpression(withNames(expression, rename))
  return renamed === printExpression(expression) ? text : renamed
}

function inField(schema: z.ZodType | undefined, value: unknown, rename: Rename): unknown {
  const editor = schema?.meta()?.editor as FieldInfo['editor']
  if (editor === 'columns' && Array.isArray(value)) return value.map(rename)
  if (typeof value !== 'string') return value
  if (editor === 'column' || editor === 'folds') return rename(value)
  return editor === 'formula' || editor === 'likelihood' ? inExpression(value, rename) : value
}

const fieldsOf = ({ shape }: z.ZodObject): Map<string, z.ZodType> => new Map(Object.entries(shape))
const ofKind = (options: readonly z.ZodObject[], kind: string): z.ZodObject =>
  options.find(({ shape }) => shape.kind.value === kind)!

function inFields<Fields extends object>(schema: z.ZodObject, values: Fields, rename: Rename): Fields {
  const fields = fieldsOf(schema)
  const renamed = Object.entries(values).map(([name, value]) => [name, inField(fields.get(name), value, rename)])
  return Object.fromEntries(renamed) as Fields
}

/**
 * A formula's parameters are called after its terms, as in `log(x):g[level]`, where brackets hold levels. Those of a
 * model of several columns have the columns in brackets, as in `mean[1,x]`. Other models name theirs without columns.
 */
function parameterRenamer(model: ModelSpec, { column, to }: Renaming): Rename {
  const literal = column.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
  const inTerm = new RegExp(
    String.raw`(?<=^|[:(,^/]|[-+*,|<>=&%] )(${literal})(?=$|[:)[,^/]| [-+*|<>=!&%])|\[[^\]]*\]`,
    'g'
  )
  if ('formula' in model) return (name) => name.replace(inTerm, (whole, found) => (found ? to : whole))
  const inBrackets = new RegExp(String.raw`(?<=[[,] ?)${literal}(?=[,\]])`, 'g')
  return 'columns' in model ? (name) => name.replace(inBrackets, () => to) : (name) => name
}

function inFitting<Whole extends Fitting>(whole: Whole, renaming: Renaming): Whole {
  const [rename, renameParameter] = [renamerOf(renaming), parameterRenamer(whole.model, renaming)]
  const schema = ofKind(modelSchema.options, whole.model.kind)
  const model = inFields(schema, whole.model, rename)
  const method = inFields(ofKind(methodSchema.options, whole.method.kind), whole.method, rename)
  if ('members' in model) model.members = model.members.map((member) => inFitting(member, renaming))
  if ('start' in model && model.start) model.start = inKeys(model.start, renameParameter)
  if ('start' in method && method.start) method.start = inKeys(method.start, renameParameter)
  if ('priors' in method && method.priors) method.priors = inKeys(method.priors, renameParameter)
  if ('grid' in method && method.grid) {
    const fields = fieldsOf(schema)
    const settings = Object.entries(method.grid)
    method.grid = Object.fromEntries(
      settings.map(([name, values]) => [name, values.map((value) => inField(fields.get(name), value, rename))])
    )
  }
  return { ...whole, model, method }
}

export function renameInAnalysis(analysis: Analysis, renaming: Renaming): Analysis {
  const [rename, renameParameter] = [renamerOf(renaming), parameterRenamer(analysis.model, renaming)]
  const renamed = inFitting(inFields(analysisSchema, analysis, rename), renaming)
  const { filter, predict, questions } = analysis
  if (filter) renamed.filter = inExpression(filter, rename)
  if (Array.isArray(predict)) renamed.predict = predict.map((row) => inKeys(row, rename))
  if (questions) renamed.questions = questions.map((question) => inExpression(question, renameParameter))
  return renamed
}

export function renameInComparison<Settings extends ComparisonSettings>(
  settings: Settings,
  renaming: Renaming
): Settings {
  return inFields(comparisonSettings, settings, renamerOf(renaming))
}
