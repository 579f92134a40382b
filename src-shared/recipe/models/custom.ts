import { z } from 'zod'
import { byName } from '../by-name'
import { field } from '../field'

export const custom = z
  .strictObject({
    kind: z.literal('custom'),
    likelihood: field(z.string().min(1).max(4000), {
      title: 'Likelihood',
      description: 'For example: rate ~ normal(Vm * conc / (K + conc), sigma)',
      editor: 'likelihood'
    }),
    parameters: field(
      byName(z.strictObject({ start: z.number(), min: z.number().optional(), max: z.number().optional() })),
      { title: 'Parameters', description: 'A first guess for each unknown, and any limits.', editor: 'parameters' }
    )
  })
  .meta({ title: 'Your own model', description: 'Type a likelihood, such as a dose-response curve.' })

export type CustomSpec = z.output<typeof custom>
