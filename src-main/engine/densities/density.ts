// Independent rows from one family whose arguments are terms of a graph. In a `distribution` each is a bare parameter.
import { parseExpression } from '@shared/expression/syntax'
import type { Likelihood, Sample } from '../capabilities'
import type { Parameter, Response } from '../model'
import { tally } from '../numeric/statistics'
import type { Graph, Term } from '../tape/graph'
import { Tape, type Rows } from '../tape/tape'
import { FUNCTIONS, translate, type Rule } from '../tape/translate'
import type { Family } from './families'

/** The graph's columns are the response, then the trials, then the inputs. */
export const FIRST_INPUT = 2

const DENSITY_FUNCTIONS = new Map<string, Rule>([
  ...FUNCTIONS,
  ['xlogy', (graph, x, y) => graph.multiply(x, graph.apply('log', graph.offZero(y)))],
  ['logRising', (graph, x, steps) => graph.apply('logRising', x, steps)]
])

export interface DensityParts {
  graph: Graph
  family: Family
  /** One for each of the family's parameters. */
  terms: Term[]
  parameters: Parameter[]
  response: Response
  /** At the used rows. */
  inputs: Float64Array[]
}

/** Counts repeat, so each distinct one is taken once with its total weight. */
function tallied({ columns: [counts], weights }: Rows): Rows {
  const distinct = tally(counts, weights)
  return { count: distinct.values.length, columns: [distinct.values], weights: distinct.weights }
}

function withoutAbsent(rows: Rows): Rows {
  const { weights } = rows
  if (!weights?.includes(0)) return rows
  const present = new Int32Array(rows.count)
  let count = 0
  for (let row = 0; row < rows.count; row++) if (weights[row] > 0) present[count++] = row
  const take = (values: Float64Array): Float64Array => {
    const taken = new Float64Array(values.length && count)
    for (let at = 0; at < taken.length; at++) taken[at] = values[present[at]]
    return taken
  }
  return { count, columns: rows.columns.map(take), weights: take(weights) }
}

export class Density {
  readonly logDensity: Term
  /** Each row's derivatives of `logDensity`. */
  readonly scores: Term[]

  constructor(readonly parts: DensityParts) {
    this.logDensity = this.formula(parts.family.logDensity)
    this.scores = parts.graph.derivatives(this.logDensity, parts.parameters.length)
  }

  /** One of the family's formulas, at this model's arguments. */
  formula(source: string): Term {
    const { graph, family, terms } = this.parts
    const names = new Map(family.parameters.map(({ name }, index) => [name, terms[index]]))
    names.set('y', graph.column(0)).set('trials', graph.column(1)).set('pi', graph.number(Math.PI))
    return translate(parseExpression(source), {
      graph,
      functions: DENSITY_FUNCTIONS,
      leaf: (node) => (node.kind === 'name' ? names.get(node.name) : undefined)
    })
  }

  /** Every used row, in order. */
  allRows(sample: Sample = {}): Rows {
    const { response, inputs } = this.parts
    const { values, trials } = { ...response, values: sample.response ?? response.values }
    const observed = trials ? values.map((share, row) => Math.round(share * trials[row])) : values
    return { count: values.length, columns: [observed, trials ?? new Float64Array(0), ...inputs] }
  }

  /** As few weighted rows as give the sample's likelihood. */
  sampleRows(sample: Sample = {}): Rows {
    const { response, inputs } = this.parts
    const rows = withoutAbsent({ ...this.allRows(sample), weights: sample.weights })
    return response.discrete && !response.trials && inputs.length === 0 ? tallied(rows) : rows
  }

  tape(rows: Rows): Tape {
    return new Tape(this.parts.graph, rows)
  }

  evaluator(tape: Tape): Likelihood['evaluate'] {
    const means = [this.logDensity, ...this.scores].map((term) => this.parts.graph.mean(term))
    const [alone, withScores] = [tape.summaries(means.slice(0, 1)), tape.summaries(means)]
    const { total } = tape
    return (values, gradient) => {
      const results = (gradient ? withScores : alone)(values)
      if (gradient) for (let index = 1; index < results.length; index++) gradient[index - 1] = total * results[index]
      return Number.isFinite(results[0]) ? total * results[0] : -Infinity
    }
  }

  likelihood(start: () => Float64Array, sample?: Sample): Likelihood {
    const pointwise = this.tape(this.allRows(sample)).rowValues([this.logDensity])
    return {
      start,
      evaluate: this.evaluator(this.tape(this.sampleRows(sample))),
      pointwise(values, out, firstRow) {
        pointwise(values, [out], firstRow)
        for (let row = 0; row < out.length; row++) if (Number.isNaN(out[row])) out[row] = -Infinity
      }
    }
  }
}
