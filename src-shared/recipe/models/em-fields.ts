import { z } from 'zod'
import { byName } from '../by-name'
import { field, wholeNumber } from '../field'

export const MAX_STARTS = 1000

/** The fields of every model that is fitted by EM. */
export const startFields = {
  starts: field(wholeNumber(1, MAX_STARTS).optional(), {
    title: 'Starts',
    description: 'How many starting points EM tries. Unless set, it suits the size of the problem.',
    advanced: true
  }),
  start: field(byName(z.number()).optional(), {
    title: 'Own starting values',
    description: 'Where EM begins, by parameter name. It is the only start unless you also set the number of starts.',
    advanced: true
  })
}

export type StartSettings = z.output<z.ZodObject<typeof startFields>>

export type CountOrRange = number | { min: number; max: number }

export function countOrRange(title: string, most: number): z.ZodType<CountOrRange, CountOrRange> {
  const count = wholeNumber(1, most)
  return field(z.union([count, z.strictObject({ min: count, max: count })]), {
    title,
    description: 'A number, or a range from which BIC chooses.'
  })
}
