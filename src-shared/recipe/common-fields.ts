import { z } from 'zod'
import { byName } from './by-name'
import { MAX_EXPRESSION_LENGTH } from '../expression/syntax'
import { columnName, field, wholeNumber } from './field'

export const formula = field(z.string().min(1).max(MAX_EXPRESSION_LENGTH), {
  title: 'Formula',
  description: 'The column to explain, then ~, then the columns that may explain it.',
  editor: 'formula'
})

export const numericColumns = field(z.array(columnName).min(1), {
  title: 'Columns',
  description: 'The measurements to analyse together.',
  editor: 'columns',
  accepts: ['number']
})

export const weights = field(columnName.optional(), {
  title: 'Weights',
  description: 'A column that says how much each row counts.',
  editor: 'column',
  accepts: ['number'],
  advanced: true
})

export const weightKind = field(z.enum(['precision', 'frequency', 'sampling']).optional(), {
  title: 'The weights are',
  description: 'Standard errors depend on what the weights mean.',
  labels: {
    precision: 'Precisions: a larger weight is a more exact measurement',
    frequency: 'Frequencies: each row stands for this many cases',
    sampling: 'Sampling weights from a survey'
  },
  advanced: true
})

export const folds = field(z.union([wholeNumber(2, 1_000_000), columnName]).optional(), {
  title: 'Folds',
  description: 'How many parts to hold out in turn (10 unless set), or a column of fold labels.',
  editor: 'folds'
})

export const priors = field(byName(z.string().max(500)).optional(), {
  title: 'Priors',
  description:
    'What you believe before seeing the data. Except in a typed model, parameters left out get a weak prior scaled to the data.',
  editor: 'priors'
})
