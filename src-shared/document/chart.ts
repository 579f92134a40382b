/** A chart as plain data, described once for screen and paper. Its data are already binned or thinned. */
export interface Chart {
  x: Axis
  y: Axis
  marks: Mark[]
  /** Height as a multiple of the usual one. */
  height?: number
  /** Lets the reader zoom along x on screen. */
  zoom?: boolean
}

export interface Axis {
  title: string
  /** A date axis counts days from 1970-01-01. */
  scale?: 'linear' | 'log' | 'date'
  /** Makes a category axis, on which position i is `labels[i]`. On y, the first is at the top. */
  labels?: string[]
  min?: number
  max?: number
  /** Values that the axis must span besides the marks', so that small multiples can share a scale. */
  include?: number[]
  hidden?: boolean
}

/** A slot in the palette (the same for a chain or model everywhere), or a role. */
export type Colour = number | 'ink' | 'muted' | 'danger'

interface MarkBase {
  /** The legend's entry. Marks that share a name share an entry. */
  name?: string
  colour?: Colour
  opacity?: number
}

interface Positions {
  x: number[]
  y: number[]
}

/** A NaN breaks the line. */
export interface LineMark extends MarkBase, Positions {
  kind: 'line'
  dashed?: boolean
  thin?: boolean
}

export interface PointMark extends MarkBase, Positions {
  kind: 'point'
  size?: number
  hollow?: boolean
  /** For the tooltip. */
  labels?: string[]
}

export interface BandMark extends MarkBase {
  kind: 'band'
  x: number[]
  lower: number[]
  upper: number[]
}

/** Rectangles (bars, histograms, shading) or segments (intervals, whiskers, branches) from (x, y) to (x2, y2). */
export interface SpanMark extends MarkBase, Positions {
  kind: 'rect' | 'segment'
  x2: number[]
  y2: number[]
}

/** A line across the whole plot. */
export interface RuleMark extends MarkBase {
  kind: 'rule'
  axis: 'x' | 'y'
  at: number
  label?: string
}

export interface TextMark extends MarkBase, Positions {
  kind: 'text'
  texts: string[]
  boxed?: boolean
}

/** Cells of a heat map on two category axes. A diverging scale is centred on zero. */
export interface HeatMark extends Positions {
  kind: 'heat'
  values: number[]
  scale: 'sequential' | 'diverging'
  showValues?: boolean
}

export type Mark = LineMark | PointMark | BandMark | SpanMark | RuleMark | TextMark | HeatMark
