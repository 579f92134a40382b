import type { z } from 'zod'
import { refuse } from '../refusal'

const MAX_DEPTH = 100

const quoted = (values: readonly unknown[]): string => values.map((value) => JSON.stringify(value)).join(', ')

function describeIssue(issue: z.core.$ZodIssue): string {
  const place = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'the recipe'
  const found = typeof issue.input === 'object' ? '' : `, not ${JSON.stringify(issue.input)}`
  if (issue.code === 'unrecognized_keys') return `Unknown field ${quoted(issue.keys)} in ${place}.`
  if (issue.input === undefined) return `The field ${place} is missing.`
  if (issue.code === 'invalid_value') return `${place} must be one of ${quoted(issue.values)}${found}.`
  if (issue.code === 'invalid_union' && issue.discriminator) {
    const kind = (issue.input as Record<string, unknown>)[issue.discriminator]
    return `${kind === undefined ? 'No kind' : `Unknown kind ${JSON.stringify(kind)}`} in ${place}. ${issue.message}.`
  }
  return `${place} is not valid${found.replace(', not', ' as')}. ${issue.message}.`
}

function checkDepth(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return
  if (depth > MAX_DEPTH) refuse(`Lists and fields are nested more than ${MAX_DEPTH} deep, which is the limit.`)
  for (const inner of Object.values(value)) checkDepth(inner, depth + 1)
}

/** The value with its defaults filled in, or a refusal that names the fields at fault. */
export function parseOrRefuse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  checkDepth(value)
  const parsed = schema.safeParse(value, { reportInput: true })
  return parsed.success ? parsed.data : refuse(parsed.error.issues.slice(0, 5).map(describeIssue).join(' '))
}
