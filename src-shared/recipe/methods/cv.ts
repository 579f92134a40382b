import { z } from 'zod'
import { byName } from '../by-name'
import { folds } from '../common-fields'
import { field, wholeNumber } from '../field'

export const cv = z
  .strictObject({
    kind: z.literal('cv'),
    folds,
    grid: field(byName(z.array(z.unknown()).min(1)).optional(), {
      title: 'Values to try',
      description: 'A setting of the model, and its candidates.',
      editor: 'grid'
    }),
    leaveOneOut: field(z.boolean().default(false), {
      title: 'Leave one out',
      description: 'Hold out one row, or one cluster, at a time.'
    }),
    repeats: field(wholeNumber(1, 1000).default(1), {
      title: 'Repeats',
      description: 'Deal the folds again this many times, for a steadier score.',
      when: { leaveOneOut: [false] },
      advanced: true
    }),
    stratify: field(z.boolean().default(true), {
      title: 'Stratify',
      description: 'When the response is a category, give every fold the same share of each level.',
      when: { leaveOneOut: [false] },
      advanced: true
    })
  })
  .meta({ title: 'Cross-validation', description: 'Choose settings by how well they predict held-out rows.' })
