// Gives every column of a table its type, with the help of the conventions that the others prove.
import type { Convention } from '@shared/data/file-reading'
import type { ReadOptions } from '@shared/recipe/data-read'
import { defineTask, type Context } from '@main/engine/context'
import type { CellBlock } from './cells'
import { gatherColumn } from './gather'
import { countKept, type Layout } from './layout/layout'
import type { Source } from './source'
import { typeColumn, type TypedColumn } from './values/column'
import type { TypingOptions } from './values/typed'

interface Typing {
  blocks: CellBlock[]
  kept: Uint8Array
  rows: number
  columns: { position: number; options: TypingOptions }[]
}

/** Below this, handing columns to other threads costs more than it saves. */
const LEAST_SHARED_CELLS = 100_000

function typeOne({ blocks, kept, rows, columns }: Typing, index: number): TypedColumn {
  return typeColumn(gatherColumn(blocks, columns[index].position, kept, rows), columns[index].options)
}

const typingTask = defineTask('data.type', (typing: Typing, context) => (index) => {
  if (context.due()) context.report({ stage: 'Finding column types', fraction: index / typing.columns.length })
  return typeOne(typing, index)
})

function optionsFor(name: string, read: ReadOptions, source: Source): TypingOptions {
  const own = read.columns?.findLast((column) => column.name === name)
  return {
    name,
    type: own?.type,
    decimal: own?.decimal ?? read.decimal,
    dateOrder: own?.dateOrder ?? read.dateOrder,
    missing: [...(read.missing ?? []), ...(own?.missing ?? [])],
    notMissing: [...(read.notMissing ?? []), ...(own?.notMissing ?? [])],
    separator: source.details.separator,
    epoch: source.epoch
  }
}

/** What every column that proves a convention agrees on. */
function usualConvention(columns: TypedColumn[]): Convention {
  const agreed = <Key extends keyof Convention>(key: Key): Convention[Key] => {
    const found = new Set(columns.flatMap(({ proven, convention }) => (proven && convention?.[key]) || []))
    return found.size === 1 ? ([...found][0] as Convention[Key]) : undefined
  }
  return { decimal: agreed('decimal'), dateOrder: agreed('dateOrder') }
}

export function typeColumns(source: Source, layout: Layout, read: ReadOptions, context: Context): TypedColumn[] {
  const { kept, names } = layout
  const columns = layout.columns.map((position, at) => ({ position, options: optionsFor(names[at], read, source) }))
  const typing = { blocks: source.sheet.blocks, kept, rows: countKept(layout), columns }
  const typed =
    typing.rows * columns.length < LEAST_SHARED_CELLS
      ? columns.map((_, index) => typeOne(typing, index))
      : context.map(typingTask, typing, columns.length)
  const usual = usualConvention(typed)
  return typed.map((column, index) => {
    if (!column.ambiguity && !(column.doubtful && usual.decimal === ',')) return column
    columns[index].options.usual = usual
    return typeOne(typing, index)
  })
}
