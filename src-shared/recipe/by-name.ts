import { z } from 'zod'
import { isRecord } from './patch'

export type Rename = (name: string) => string

/** zod leaves the key `__proto__` out of a record, so that name, and any it would then clash with, passes it padded. */
const RESERVED = /^__proto__ *$/
const pad: Rename = (name) => (RESERVED.test(name) ? `${name} ` : name)
const unpad: Rename = (name) => (RESERVED.test(name) ? name.slice(0, -1) : name)

export const inKeys = <Value>(record: Record<string, Value>, rename: Rename): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [rename(name), value]))

/** A value for each of some columns or parameters, whose names may be any text. */
export function byName<Value extends z.ZodType>(
  value: Value
): z.ZodType<Record<string, z.output<Value>>, Record<string, z.input<Value>>> {
  return z
    .preprocess(
      (given: Record<string, z.input<Value>>) => (isRecord(given) ? inKeys(given, pad) : given),
      z.record(z.string(), value)
    )
    .overwrite((parsed) => inKeys(parsed, unpad))
}
