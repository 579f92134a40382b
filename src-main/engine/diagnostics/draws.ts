import { counted } from '@shared/document/format'
import { spacedIndices } from '@shared/document/thinning'
import { refuse } from '@shared/refusal'
import { sharedFloats } from '@shared/table/table'

/** 1.6 GB, which is within what one shared buffer can hold. */
const MAX_STORED_NUMBERS = 200_000_000
/** About as many as one thread can draw directly, or summarise, in the time that another takes to warm up. */
export const FEW_NUMBERS = 250_000

/** Chains of equal length. `values` holds one parameter after another, and within a parameter one chain after another. */
export interface Draws {
  chains: number
  length: number
  values: Float64Array
}

export const drawCount = ({ chains, length }: Draws): number => chains * length
export const parameterCount = (draws: Draws): number => draws.values.length / drawCount(draws)

export function allocateDraws(parameters: number, chains: number, length: number): Draws {
  if (parameters * chains * length > MAX_STORED_NUMBERS)
    refuse(
      `${counted(chains * length, 'draw')} of ${counted(parameters, 'parameter')} are more than the limit of ` +
        `${counted(MAX_STORED_NUMBERS, 'number')}. Keep fewer draws, and thin them to run as long.`
    )
  return { chains, length, values: sharedFloats(parameters * chains * length) }
}

/** Every draw of one parameter, as a view. */
export function parameterDraws(draws: Draws, parameter: number): Float64Array {
  const count = drawCount(draws)
  return draws.values.subarray(parameter * count, (parameter + 1) * count)
}

export function chainDraws(draws: Draws, parameter: number, chain: number): Float64Array {
  return parameterDraws(draws, parameter).subarray(chain * draws.length, (chain + 1) * draws.length)
}

/** The values of all parameters at one draw, counted through the chains. */
export function readDraw(
  draws: Draws,
  draw: number,
  out: Float64Array = new Float64Array(parameterCount(draws))
): Float64Array {
  const count = drawCount(draws)
  for (let parameter = 0; parameter < out.length; parameter++) out[parameter] = draws.values[parameter * count + draw]
  return out
}

export function writeDraw(draws: Draws, draw: number, values: Float64Array): void {
  const count = drawCount(draws)
  for (let parameter = 0; parameter < values.length; parameter++)
    draws.values[parameter * count + draw] = values[parameter]
}

/** At most `most` draws, evenly spaced through the chains. */
export const spacedDraws = (draws: Draws, most: number): number[] => spacedIndices(drawCount(draws), Math.floor(most))
