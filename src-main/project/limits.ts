import { formatValue } from '@shared/document/format'
import { refuse } from '@shared/refusal'

const MEGABYTE = 2 ** 20

const MOST_PARTS = 20_000

interface SizeLimit {
  what: string
  megabytes: number
}

export const ARCHIVE_LIMITS = {
  manifest: { what: "a project's recipes and notes", megabytes: 32 },
  result: { what: 'the tables and charts of one result', megabytes: 128 },
  blob: { what: 'one data file or one fit in a project', megabytes: 2000 },
  total: { what: 'an unpacked project', megabytes: 8000 }
}

export function checkSize(bytes: number, { what, megabytes }: SizeLimit): void {
  if (bytes <= megabytes * MEGABYTE) return
  const [limit, found] = [megabytes, Math.ceil(bytes / MEGABYTE)].map((size) => formatValue(size, 'integer'))
  refuse(`The limit on ${what} is ${limit} MB, and this one has ${found} MB.`)
}

export function checkParts(count: number): void {
  if (count <= MOST_PARTS) return
  const [limit, found] = [MOST_PARTS, count].map((size) => formatValue(size, 'integer'))
  refuse(`The limit on the parts of a project is ${limit}, and this one has ${found}.`)
}
