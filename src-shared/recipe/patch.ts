/** A JSON merge patch (RFC 7386) to an analysis: null removes a field. */
export type Patch = { [field: string]: unknown }

export const isRecord = (value: unknown): value is Patch =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Departs from the RFC in one way: a patch that changes `kind` replaces the object, whose fields no longer apply. */
export function applyPatch(target: unknown, patch: Patch): Patch {
  const keeps = isRecord(target) && (patch.kind === undefined || patch.kind === target.kind)
  const fields = new Map(Object.entries(keeps ? target : {}))
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name)
    else fields.set(name, isRecord(value) ? applyPatch(fields.get(name), value) : value)
  }
  return Object.fromEntries(fields)
}
