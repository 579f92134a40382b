// The held-out predictions of each model, on axes that they share.
import type { Block, ChartBlock } from '@shared/document/blocks'
import type { Axis, Chart, Mark } from '@shared/document/chart'
import { finiteExtent, thinPoints } from '@shared/document/thinning'
import type { HeldOutRanking } from '@main/engine/compare/held-out-ranking'
import { forecastWidth, likeliestLevels } from '@main/engine/held-out/forecast'
import type { Response } from '@main/engine/model'
import { calibrationChart, rocChart, type Classified } from '../classification'

const POINTS = 600
const MOST_CLASSES = 6
const NEW_ROWS = 'Each row is predicted by a fit that had not seen it.'

type Forecasts = HeldOutRanking['forecasts']

function commonAxis(title: string, all: Float64Array[]): Axis & { min: number; max: number } {
  const [least, greatest] = finiteExtent(all.flatMap(finiteExtent))
  const margin = 0.04 * (greatest - least) || 1
  return { title, min: least - margin, max: greatest + margin }
}

function numberBlocks(forecasts: Forecasts, { name, values }: Response): Block[] {
  const predicted = forecasts.map(({ forecast }) => forecast)
  const residuals = predicted.map((forecast) => values.map((value, row) => value - forecast[row]))
  const [both, across] = [commonAxis(`Observed ${name}`, [values, ...predicted]), commonAxis('Predicted', predicted)]
  const panels = (x: Axis, y: Axis, guide: Mark, heights: (at: number) => Float64Array): ChartBlock['panels'] =>
    forecasts.map(({ entrant, forecast }, at) => ({
      title: entrant.name,
      x,
      y,
      marks: [
        guide,
        { kind: 'point', colour: entrant.place, opacity: 0.6, size: 5, ...thinPoints(forecast, heights(at), POINTS) }
      ]
    }))
  const equality: Mark = {
    kind: 'line',
    colour: 'muted',
    dashed: true,
    x: [both.min, both.max],
    y: [both.min, both.max]
  }
  return [
    {
      kind: 'chart',
      id: 'predicted-observed',
      help: 'held-out',
      title: 'Predicted against observed',
      caption: `${NEW_ROWS} Perfect predictions would lie on the dashes.`,
      panels: panels({ ...both, title: 'Predicted' }, both, equality, () => values)
    },
    {
      kind: 'chart',
      id: 'residuals',
      help: 'residuals',
      title: 'Held-out residuals',
      caption: 'Observed minus predicted. A curve or a funnel shows something that the model misses.',
      panels: panels(
        across,
        commonAxis('Residual', residuals),
        { kind: 'rule', axis: 'y', at: 0 },
        (at) => residuals[at]
      )
    }
  ]
}

function confusionChart(forecasts: Forecasts, { name, values }: Response, levels: string[]): ChartBlock {
  const cells = levels.flatMap((_, observed) => levels.map((__, predicted) => ({ observed, predicted })))
  const panels = forecasts.map(({ entrant, forecast }) => {
    const counts = cells.map(() => 0)
    likeliestLevels(forecast, levels).forEach((predicted, row) => {
      if (!Number.isNaN(predicted)) counts[values[row] * levels.length + predicted]++
    })
    const [x, y] = [cells.map(({ predicted }) => predicted), cells.map(({ observed }) => observed)]
    const marks: Mark[] = [{ kind: 'heat', scale: 'sequential', showValues: true, x, y, values: counts }]
    return {
      title: entrant.name,
      x: { title: 'Predicted', labels: levels },
      y: { title: `Observed ${name}`, labels: levels },
      marks,
      height: 0.4 + 0.1 * levels.length
    }
  })
  return {
    kind: 'chart',
    id: 'predicted-observed',
    help: 'held-out',
    title: 'Predicted against observed',
    caption: NEW_ROWS,
    panels
  }
}

/** With more than two classes, there is a panel for each against the rest. */
function chanceBlocks({ forecasts, weights }: HeldOutRanking, { name, values, levels }: Response): Block[] {
  const width = forecastWidth(levels)
  const event = width > 1 ? `${name} is the class named` : levels ? `${name} is ${levels[1]}` : 'a trial succeeds'
  const classified = (level: number): Classified[] =>
    forecasts.map(({ entrant, forecast }) => ({
      name: entrant.name,
      colour: entrant.place,
      probabilities: values.map((_, row) => forecast[row * width + level]),
      outcomes: width === 1 ? values : values.map((value) => Number(value === level)),
      weights
    }))
  const panels = (draw: (models: Classified[]) => Chart): ChartBlock['panels'] =>
    width === 1
      ? [draw(classified(0))]
      : levels!.slice(0, MOST_CLASSES).map((title, level) => ({ title, ...draw(classified(level)) }))
  return [
    {
      kind: 'chart',
      id: 'roc',
      help: 'roc',
      title: 'ROC curves',
      caption: `The nearer a curve is to the top left, the better it picks out the rows where ${event}.${width === 1 ? ' The legend gives its area.' : ''} ${NEW_ROWS}`,
      // One legend serves every panel, so it cannot carry each panel's areas.
      panels: panels((models) => rocChart(models, width === 1).chart)
    },
    {
      kind: 'chart',
      id: 'calibration',
      help: 'calibration',
      title: 'Calibration',
      caption: `Rows are grouped by their predicted probability that ${event}. On the dashes, it happens as often as predicted.`,
      panels: panels(calibrationChart)
    }
  ]
}

export function forecastBlocks(heldOut: HeldOutRanking, response?: Response): Block[] {
  const { forecasts } = heldOut
  if (!response || forecasts.length === 0) return []
  const { levels, trials } = response
  if (!levels) return [...numberBlocks(forecasts, response), ...(trials ? chanceBlocks(heldOut, response) : [])]
  const confusion = levels.length <= 2 * MOST_CLASSES ? [confusionChart(forecasts, response, levels)] : []
  return [...chanceBlocks(heldOut, response), ...confusion]
}
