import { z } from 'zod'
import { byName } from './by-name'
import { columnName, field, wholeNumber } from './field'
import { methodSchema } from './methods'
import { modelSchema } from './models'

const cell = z.union([z.number(), z.string(), z.boolean(), z.null()])

/** One analysis of a table that is already in memory: what the wizard edits and a project stores. */
export const analysisSchema = z.strictObject({
  model: modelSchema,
  method: methodSchema.prefault({ kind: 'mle' }),
  filter: field(z.string().optional(), {
    title: 'Filter',
    description: 'Use only the rows where this is true, such as age >= 18.'
  }),
  cluster: field(columnName.optional(), {
    title: 'Repeated within',
    description: 'The unit that is independent when rows are not, such as the patient or the school.',
    editor: 'column'
  }),
  order: field(columnName.optional(), {
    title: 'Ordered by',
    description: 'The time column, when each row depends on those before it.',
    editor: 'column',
    accepts: ['number', 'date']
  }),
  predict: field(z.union([z.array(byName(cell)), z.string().min(1)]).optional(), {
    title: 'Predict',
    description: 'New rows, or the path of a file that holds them.'
  }),
  questions: field(z.array(z.string().min(1).max(2000)).max(100).optional(), {
    title: 'Questions',
    description: 'Expressions of the parameters, such as `Species[virginica]` - `Species[versicolor]`, or wt < -3.'
  }),
  level: field(z.number().gt(0).lt(1).default(0.95), {
    title: 'Interval level',
    description: '0.95 gives 95% intervals.',
    advanced: true
  }),
  seed: field(wholeNumber(0, Number.MAX_SAFE_INTEGER).default(1), {
    title: 'Seed',
    description: 'The same seed gives the same result on any computer.',
    advanced: true
  })
})

export type Analysis = z.output<typeof analysisSchema>
/** An analysis as written, before defaults are filled in. */
export type AnalysisInput = z.input<typeof analysisSchema>
