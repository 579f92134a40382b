import { attempt } from '@shared/attempt'
import { counted, listed } from '@shared/document/format'
import { modelSchema, type ModelSpec } from '@shared/recipe/models'
import { parseOrRefuse } from '@shared/recipe/parse'
import { refuse } from '@shared/refusal'

const MAX_CANDIDATES = 1000

export interface Candidate {
  /** One value for each field of the grid. */
  values: unknown[]
  /** Such as "depth = 3". */
  label: string
  spec: ModelSpec
}

export const settingLabel = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value))

/** Every combination of the grid's values, the first field changing fastest. With no grid, the model as it stands. */
export function candidatesOf(model: ModelSpec, grid: Record<string, unknown[]> = {}): Candidate[] {
  const fields = Object.keys(grid)
  if (fields.length === 0) return [{ values: [], label: 'the model', spec: model }]
  const known = Object.keys(modelSchema.options.find(({ shape }) => shape.kind.value === model.kind)!.shape).slice(1)
  const unknown = fields.find((name) => !known.includes(name))
  if (unknown)
    refuse(`The grid names "${unknown}", but the settings of a "${model.kind}" model are ${listed(known, 12)}.`)
  const count = fields.reduce((product, name) => product * grid[name].length, 1)
  if (count > MAX_CANDIDATES) refuse(`The grid has ${counted(count, 'combination')}; the limit is ${MAX_CANDIDATES}.`)
  const combinations = fields.reduce<unknown[][]>(
    (partial, name) => grid[name].flatMap((value) => partial.map((values) => [...values, value])),
    [[]]
  )
  return combinations.map((values) => {
    const label = fields.map((name, at) => `${name} = ${settingLabel(values[at])}`).join(', ')
    const changes = Object.fromEntries(fields.map((name, at) => [name, values[at]]))
    const spec = attempt(() => parseOrRefuse(modelSchema, { ...model, ...changes }))
    return spec.value ? { values, label, spec: spec.value } : refuse(`In the grid: ${spec.refusal}`)
  })
}
