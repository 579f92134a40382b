// One ECharts series for each mark. Users' text reaches ECharts only as the result of a function or as the text of a
// shape with no `rich` styles, where it reads no template.
import type { CustomSeriesOption, CustomSeriesRenderItemReturn, SeriesOption } from 'echarts'
import type { BandMark, Chart, HeatMark, LineMark, Mark, PointMark, RuleMark, SpanMark, TextMark } from '../chart'
import { roundStep } from '../density'
import { formatValue, type NumberFormat } from '../format'
import { finiteExtent } from '../thinning'
import { shortened } from './labels'
import type { Scale } from './scales'
import { colourOf, FONT, FONT_SIZE, type Theme } from './theme'

export interface Pen {
  chart: Chart
  x: Scale
  y: Scale
  theme: Theme
  format: NumberFormat
  /** The option for a tooltip that shows these lines literally. */
  tooltip(lines: (index: number) => (string | undefined)[]): Pick<CustomSeriesOption, 'tooltip' | 'silent'>
}

type Shape = NonNullable<CustomSeriesRenderItemReturn>
type Pixel = (x: number, y: number) => number[]
type Frame = { x: number; y: number; width: number; height: number }

const MAX_TEXT_WIDTH = 190
const indices = (values: unknown[]): number[] => values.map((_, index) => index)
const placed = (pen: Pen, x: number, y: number): boolean => !Number.isNaN(pen.x.position(x) + pen.y.position(y))
const positions = (pen: Pen, { x, y }: LineMark | PointMark): number[][] =>
  x.map((value, index) => [pen.x.position(value), pen.y.position(y[index])])

/** A series of shapes, one for each of `items`. A value far off the axis is drawn as far as the edge. */
function shapes(
  pen: Pen,
  items: number[],
  draw: (item: number, pixel: Pixel, frame: Frame, fill: string) => Shape,
  values = items
): CustomSeriesOption {
  const within = ({ min, max, position }: Scale, value: number): number =>
    Math.abs(value) === Infinity
      ? value > 0
        ? max
        : min
      : Math.max(2 * min - max, Math.min(2 * max - min, position(value)))
  return {
    type: 'custom',
    clip: true,
    data: values.map((value) => [pen.x.min, pen.y.min, value]),
    renderItem: ({ dataIndex, coordSys }, api) => ({
      ...draw(
        items[dataIndex],
        (x, y) => api.coord([within(pen.x, x), within(pen.y, y)]),
        coordSys as unknown as Frame,
        api.visual('color') as string
      ),
      emphasisDisabled: true
    })
  }
}

function textShape(text: string, [x, y]: number[], style: object): Shape & { type: 'text' } {
  const lines = text.split('\n').map((line) => shortened(line, MAX_TEXT_WIDTH))
  const font = { fontSize: FONT_SIZE, fontFamily: FONT, lineHeight: FONT_SIZE + 3 }
  return {
    type: 'text',
    x,
    y,
    style: { text: lines.join('\n'), align: 'center', verticalAlign: 'middle', ...font, ...style }
  }
}

const reading = (pen: Pen, side: 'x' | 'y', ...values: number[]): string | undefined => {
  const { title, hidden } = pen.chart[side]
  const text = [...new Set(values.map(pen[side].describe))].join(' to ')
  return hidden ? undefined : title ? `${title}: ${text}` : text
}

function line(mark: LineMark, pen: Pen): SeriesOption {
  return {
    type: 'line',
    data: positions(pen, mark),
    symbol: 'none',
    lineStyle: { width: mark.thin ? 0.8 : 1.8, type: mark.dashed ? [5, 4] : 'solid', opacity: mark.opacity ?? 1 }
  }
}

function point(mark: PointMark, pen: Pen): SeriesOption {
  const crowded = mark.x.length > 300
  const colour = colourOf(pen.theme, mark.colour)
  const paint = mark.hollow ? { color: pen.theme.background, borderColor: colour, borderWidth: 1.3 } : {}
  return {
    type: 'scatter',
    data: positions(pen, mark),
    symbolSize: mark.size ?? (crowded ? 4 : 6),
    itemStyle: { ...paint, opacity: mark.opacity ?? (mark.size ? 1 : crowded ? 0.45 : 0.75) },
    ...pen.tooltip((at) => [
      mark.labels?.[at] ?? mark.name,
      reading(pen, 'x', mark.x[at]),
      reading(pen, 'y', mark.y[at])
    ])
  }
}

function band({ x, lower, upper, opacity = 0.18 }: BandMark, pen: Pen): SeriesOption {
  const kept = indices(x).filter((at) => placed(pen, x[at], lower[at]) && placed(pen, x[at], upper[at]))
  return shapes(pen, [0], (_, pixel, __, fill) => {
    const edge = (values: number[]): number[][] => kept.map((at) => pixel(x[at], values[at]))
    return { type: 'polygon', shape: { points: [...edge(lower), ...edge(upper).reverse()] }, style: { fill, opacity } }
  })
}

function rectangle([x1, y1]: number[], [x2, y2]: number[]): Frame {
  const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)]
  const gap = width > 5 ? 0.5 : 0
  return { x: Math.min(x1, x2) + gap, y: Math.min(y1, y2), width: width - 2 * gap, height }
}

function span(mark: SpanMark, pen: Pen): SeriesOption {
  const { x, y, x2, y2 } = mark
  const onAxis = (scale: Scale, value: number): boolean =>
    Math.abs(value) === Infinity || !Number.isNaN(scale.position(value))
  const kept = indices(x).filter(
    (at) => [x, x2].every((ends) => onAxis(pen.x, ends[at])) && [y, y2].every((ends) => onAxis(pen.y, ends[at]))
  )
  const series = shapes(pen, kept, (at, pixel, _, colour) => {
    const [from, to] = [pixel(x[at], y[at]), pixel(x2[at], y2[at])]
    if (mark.kind === 'rect')
      return { type: 'rect', shape: rectangle(from, to), style: { fill: colour, opacity: mark.opacity ?? 0.7 } }
    const shape = { x1: from[0], y1: from[1], x2: to[0], y2: to[1] }
    return { type: 'line', shape, style: { stroke: colour, lineWidth: 1.6, opacity: mark.opacity ?? 1 } }
  })
  // A bar that rises from zero is read by its end alone.
  const ends = (from: number, to: number): number[] => (mark.kind === 'rect' && from === 0 ? [to] : [from, to])
  const lines = (at: number): (string | undefined)[] => [
    mark.name,
    reading(pen, 'x', x[at], x2[at]),
    reading(pen, 'y', ...ends(y[at], y2[at]))
  ]
  return { ...series, ...pen.tooltip((item) => lines(kept[item])) }
}

function rule(mark: RuleMark, pen: Pen): SeriesOption {
  const drawn = Number.isNaN(pen[mark.axis].position(mark.at)) ? [] : [0]
  return shapes(pen, drawn, (_, pixel, { x, y, width, height }, stroke) => {
    const upright = mark.axis === 'x'
    const at = upright ? pixel(mark.at, Infinity)[0] : pixel(Infinity, mark.at)[1]
    const shape = upright ? { x1: at, x2: at, y1: y, y2: y + height } : { x1: x, x2: x + width, y1: at, y2: at }
    const style = { stroke, lineWidth: 1, lineDash: [4, 3], opacity: mark.opacity ?? 1 }
    // The label goes on the side of the rule that has more room.
    const [left, below] = [!upright || at > x + width / 2, upright || at < y + height / 2]
    const corner = [shape.x2 + (left ? -4 : 4), shape.y1 + (below ? 2 : -2)]
    const placing = {
      fill: stroke,
      backgroundColor: pen.theme.background,
      align: left ? 'right' : 'left',
      verticalAlign: below ? 'top' : 'bottom'
    }
    const label = mark.label ? [textShape(mark.label, corner, placing)] : []
    return { type: 'group', children: [{ type: 'line', shape, style }, ...label] }
  })
}

function text({ x, y, texts, boxed, opacity }: TextMark, pen: Pen): SeriesOption {
  const { ink, background } = pen.theme
  const kept = indices(x).filter((at) => placed(pen, x[at], y[at]))
  const series = shapes(pen, kept, (at, pixel, _, colour) => {
    const box = {
      fill: ink,
      backgroundColor: background,
      borderColor: colour,
      borderWidth: 1,
      borderRadius: 3,
      padding: [2, 5]
    }
    return textShape(texts[at], pixel(x[at], y[at]), { opacity, ...(boxed ? box : { fill: colour }) })
  })
  return { ...series, clip: false }
}

/** The values at the two ends of a heat map's colours. */
export function heatRange({ values, scale }: HeatMark): [min: number, max: number] {
  const [low, high] = finiteExtent([0, ...values])
  const largest = Math.max(-low, high) || 1
  const step = roundStep(largest / 2)
  const reach = step * Math.ceil(largest / step - 1e-9)
  return [scale === 'diverging' || low < 0 ? -reach : 0, reach]
}

function heat(mark: HeatMark, pen: Pen): SeriesOption {
  const { x, y, values } = mark
  const [min, max] = heatRange(mark)
  const kept = indices(x).filter((at) => Number.isFinite(values[at]))
  const style = values.every((value) => Number.isInteger(value ?? 0)) ? 'integer' : max <= 1 ? 'fixed' : 'number'
  const label = (at: number): string => formatValue(values[at], style, pen.format)
  const draw = (at: number, pixel: Pixel, _: Frame, fill: string): Shape => {
    const shape = rectangle(pixel(x[at] - 0.5, y[at] - 0.48), pixel(x[at] + 0.5, y[at] + 0.48))
    const depth = mark.scale === 'diverging' ? Math.abs(values[at]) / max : (values[at] - min) / (max - min)
    const ink = { fill: depth > 0.62 ? pen.theme.background : pen.theme.ink }
    const legible = mark.showValues && shape.width > 30 && shape.height > FONT_SIZE
    const labels = legible ? [textShape(label(at), pixel(x[at], y[at]), ink)] : []
    return { type: 'group', children: [{ type: 'rect', shape, style: { fill } }, ...labels] }
  }
  return {
    ...shapes(
      pen,
      kept,
      draw,
      kept.map((at) => values[at])
    ),
    ...pen.tooltip((item) => [reading(pen, 'y', y[kept[item]]), reading(pen, 'x', x[kept[item]]), label(kept[item])])
  }
}

const DRAW = { line, point, band, rect: span, segment: span, rule, text, heat }
const DEFAULT_COLOURS: Partial<Record<Mark['kind'], 'muted' | 'ink'>> = { rule: 'muted', text: 'ink' }

export const markColour = (mark: Exclude<Mark, HeatMark>, theme: Theme): string =>
  colourOf(theme, mark.colour ?? DEFAULT_COLOURS[mark.kind])

export function seriesOf(mark: Mark, pen: Pen): SeriesOption {
  const draw = DRAW[mark.kind] as (mark: Mark, pen: Pen) => SeriesOption
  const paint = mark.kind === 'heat' ? {} : { color: markColour(mark, pen.theme) }
  return { silent: true, emphasis: { disabled: true }, progressive: 0, ...paint, ...draw(mark, pen) } as SeriesOption
}
