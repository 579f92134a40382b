// Made-up blocks of every kind, with awkward names, for the tests of whatever draws blocks.
import type { Block, ChartBlock, TableBlock } from '@shared/document/blocks'
import { contourLines } from '@shared/document/contours'
import { histogram, kernelDensity } from '@shared/document/density'
import { forestPlot, qqPlot } from '@shared/document/plots'
import { grid, thinLine, thinPoints } from '@shared/document/thinning'
import { composeReport, type Report, type ReportEntry } from '@shared/document/report'
import { reportLayoutSchema, type ReportLayout } from '@shared/project/report-layout'
import seedrandom from 'seedrandom'

export const AWKWARD = ['<img src=x onerror=alert(1)>', '{b} {a|rich}', '__proto__', '体重 (кг) وزن', '"A" & \'B\'']
const LONG = 'Household disposable income after housing costs, equivalised'

const random = seedrandom('gallery')
const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random())
const sample = (count: number) => Array.from({ length: count }, normal)
const chart = (id: string, panels: ChartBlock['panels']): ChartBlock => ({
  kind: 'chart',
  id,
  title: id,
  caption: 'How to read it.',
  panels
})

const values = sample(5000)
const across = grid(-3, 3, 40)
const bowl = across.flatMap((y) => across.map((x) => x * x + 2 * y * y + x * y))
const cells = AWKWARD.flatMap((_, y) => AWKWARD.map((_, x) => ({ x, y, value: x === y ? 1 : Math.sin(x + y) })))

export const CHARTS: ChartBlock[] = [
  chart('forest', [
    forestPlot(
      [...AWKWARD, LONG].map((label, at) => ({ label, estimate: at - 2, lower: at - 3, upper: at })),
      AWKWARD[1],
      0
    )
  ]),
  chart('histogram', [
    {
      x: { title: AWKWARD[0] },
      y: { title: 'Density' },
      marks: [
        { ...histogram(values, { density: true }), name: AWKWARD[0] },
        { kind: 'line', ...kernelDensity(values), colour: 1, name: AWKWARD[1] },
        { kind: 'rule', axis: 'x', at: 1.5, label: AWKWARD[1], name: AWKWARD[2] }
      ]
    }
  ]),
  chart(
    'traces',
    AWKWARD.map((title) => ({
      title,
      x: { title: 'Draw' },
      y: { title: '' },
      zoom: true,
      height: 0.6,
      marks: [0, 1, 2, 3].map((colour) => ({
        kind: 'line',
        thin: true,
        colour,
        name: `Chain ${colour + 1}`,
        ...thinLine(sample(1000), undefined, 200)
      }))
    }))
  ),
  chart('scales', [
    {
      title: 'Tiny',
      x: { title: 'x' },
      y: { title: 'y' },
      marks: [{ kind: 'point', x: [1e-300, 2e-300, 4e-300], y: [1e300, 3e300, 2e300] }]
    },
    {
      title: 'Log',
      x: { title: 'λ', scale: 'log' },
      y: { title: 'Odds', scale: 'log' },
      marks: [{ kind: 'line', x: [1e-4, 0.1, 10], y: [0.5, 3, 1] }]
    },
    {
      title: 'Dates',
      x: { title: 'Day', scale: 'date' },
      y: { title: 'y' },
      marks: [{ kind: 'line', x: [19000, 19100, 19500], y: [1e9 + 1, 1e9 + 3, 1e9 + 2] }]
    },
    {
      title: 'One value',
      x: { title: 'x' },
      y: { title: 'y' },
      marks: [{ kind: 'point', hollow: true, x: [5, NaN], y: [0, 1] }]
    },
    { title: 'Nothing', x: { title: 'x' }, y: { title: 'y' }, marks: [{ kind: 'line', x: [], y: [] }] },
    { title: 'Q-Q', ...qqPlot(values, (p) => Math.log(p / (1 - p)) / 1.7) }
  ]),
  chart('fit', [
    {
      x: { title: LONG },
      y: { title: LONG },
      marks: [
        { kind: 'point', colour: 'muted', ...thinPoints(values, sample(5000), 600) },
        {
          kind: 'band',
          name: '95% interval',
          x: across,
          lower: across.map((x) => x - 1),
          upper: across.map((x) => x + 1)
        },
        { kind: 'line', dashed: true, colour: 2, name: 'Contour', ...contourLines(across, across, bowl, 3) },
        { kind: 'text', boxed: true, x: [-2], y: [3], texts: [`${AWKWARD[1]}\nsecond line`] }
      ]
    },
    {
      x: { title: 'Group', labels: [...AWKWARD, LONG] },
      y: { title: 'Count' },
      marks: [
        { kind: 'rect', x: grid(-0.4, 4.6, 6), x2: grid(0.4, 5.4, 6), y: grid(0, 0, 6), y2: grid(12000, 2000, 6) }
      ]
    }
  ]),
  chart('heat', [
    {
      x: { title: '', labels: AWKWARD },
      y: { title: '', labels: AWKWARD },
      marks: [
        {
          kind: 'heat',
          scale: 'diverging',
          showValues: true,
          x: cells.map(({ x }) => x),
          y: cells.map(({ y }) => y),
          values: cells.map(({ value }) => value)
        }
      ]
    }
  ])
]

export function madeUpTable(id: string, rows: number, columns: number): TableBlock {
  const names = [...AWKWARD, LONG]
  return {
    kind: 'table',
    id,
    title: id,
    columns: [
      { title: 'Name' },
      ...Array.from({ length: columns }, (_, at) => ({ title: `Measure ${at + 1}`, style: 'number' as const }))
    ],
    rows: Array.from({ length: rows }, (_, row) => [
      names[row] ?? `Row ${row + 1}`,
      ...sample(columns).map((value) => value * 10 ** ((row % 5) - 1))
    ]),
    flagged: [2],
    notes: ['A note.']
  }
}

export const BLOCKS: Block[] = [
  {
    kind: 'verdict',
    id: 'verdict',
    trust: 'caution',
    headline: 'Use this result with care',
    findings: AWKWARD.slice(0, 2),
    advice: 'Read on.'
  },
  { kind: 'notice', id: 'notice', notice: { code: 'low-ess', message: 'There are too few effective draws.' } },
  {
    kind: 'facts',
    id: 'facts',
    facts: [
      { label: 'Rows used', value: 5000, style: 'integer' },
      { label: 'AIC', value: NaN }
    ]
  },
  ...CHARTS,
  {
    kind: 'section',
    id: 'estimates',
    title: 'Estimates',
    blocks: [madeUpTable('wide', 6, 20), madeUpTable('long', 120, 4)]
  },
  {
    kind: 'section',
    id: 'diagnostics',
    title: 'Diagnostics',
    detail: true,
    blocks: [
      madeUpTable('details', 3, 2),
      { kind: 'notice', id: 'deep', notice: { code: 'pareto-k', message: 'One row has too much influence.' } }
    ]
  }
]

export function madeUpEntry(id: string, fields: Partial<ReportEntry> = {}): ReportEntry {
  const recipe = { data: { file: 'made-up.csv' }, model: { kind: 'regression', formula: 'y ~ x' }, seed: 4321 }
  const presentation = { title: 'Linear regression of y', methods: 'It was fitted by least squares.', blocks: BLOCKS }
  return { id, name: `Analysis ${id}`, notes: '', presentation, recipe, outOfDate: false, ...fields }
}

export function madeUpReport(layout: Partial<ReportLayout> = {}, entries = [madeUpEntry('a')]): Report {
  const data = { name: 'made-up.csv', checksum: 'ab'.repeat(32), description: [], rows: madeUpTable('raw-rows', 8, 2) }
  const about = { title: 'Gallery', date: new Date(2024, 1, 29), version: '1.2.3' }
  return composeReport({ ...about, layout: reportLayoutSchema.parse(layout), data, entries })
}

export const flatBlocks = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => [block, ...(block.kind === 'section' ? flatBlocks(block.blocks) : [])])
