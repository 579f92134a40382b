// An .xlsx or .ods file is a ZIP archive of XML parts. They are streamed, so that none is ever in memory whole.
import { StringDecoder } from 'node:string_decoder'
import { crc32 } from 'node:zlib'
import { Parser } from 'htmlparser2'
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl'
import { enforceLimit } from '../../limits'

export type Attributes = Record<string, string | undefined>

/** Elements are named without their prefix. The root's depth is 1. */
export interface Listener {
  open?(name: string, attributes: Attributes, depth: number): void
  text?(text: string): void
  close?(name: string, depth: number): void
}

const PIECE_BYTES = 1 << 16
// No spreadsheet program comes near these. They bound the memory and time that a damaged file can take.
const MOST_PARTS = 100_000
const MOST_DEPTH = 100
const MOST_BYTES_BETWEEN_TAGS = 10_000_000
const MOST_LISTED = 1_000_000

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1)

export class Parts {
  private constructor(
    private readonly zip: ZipFile,
    /** By name in lower case, since a workbook's links ignore case. */
    private readonly entries: Map<string, Entry>
  ) {}

  /** The limit is checked on the sizes that the archive states, and yauzl holds each part to its own. */
  static async open(bytes: Uint8Array): Promise<Parts> {
    const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
    if (zip.entryCount > MOST_PARTS) throw new Error('it has too many parts')
    const entries = new Map<string, Entry>()
    let unpacked = 0
    for await (const entry of zip.eachEntry()) {
      entries.set(entry.fileName.toLowerCase(), entry)
      enforceLimit('unpackedBytes', (unpacked += entry.uncompressedSize))
    }
    return new Parts(zip, entries)
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase())
  }

  size(path: string): number {
    return this.entry(path).uncompressedSize
  }

  async *pieces(path: string): AsyncGenerator<Buffer> {
    for await (const chunk of await this.zip.openReadStreamPromise(this.entry(path))) {
      // A part that is not compressed comes all at once.
      for (let start = 0; start < chunk.length; start += PIECE_BYTES) yield chunk.subarray(start, start + PIECE_BYTES)
    }
  }

  /** The parser forgives everything, so damage is found here: by the checksum, and by elements left open. */
  async parse(path: string, listener: Listener, onProgress?: (fraction: number) => void): Promise<void> {
    const entry = this.entry(path)
    let [depth, done, lastTag, checksum] = [0, 0, 0, 0]
    const parser = new Parser(
      {
        onopentag(name, attributes) {
          if (++depth > MOST_DEPTH) throw new Error(`${path} is nested too deeply`)
          lastTag = done
          listener.open?.(localName(name), attributes, depth)
        },
        ontext: (text) => listener.text?.(text),
        onclosetag(name) {
          listener.close?.(localName(name), depth)
          depth--
        }
      },
      { xmlMode: true }
    )
    const decoder = new StringDecoder()
    for await (const piece of this.pieces(path)) {
      checksum = crc32(piece, checksum)
      if ((done += piece.length) - lastTag > MOST_BYTES_BETWEEN_TAGS) throw new Error(`${path} has an endless cell`)
      parser.write(decoder.write(piece))
      onProgress?.(done / entry.uncompressedSize)
    }
    if (depth > 0 || checksum !== entry.crc32) throw new Error(`${path} is not whole`)
  }

  /** For each name, or parent and name such as `cellXfs/xf`, the attributes of those elements in a small part. */
  async list(path: string, ...wanted: string[]): Promise<Attributes[][]> {
    const found = wanted.map((): Attributes[] => [])
    const ancestors: string[] = []
    await this.parse(path, {
      open(name, attributes, depth) {
        ancestors[depth] = name
        const list = found[wanted.indexOf(name)] ?? found[wanted.indexOf(`${ancestors[depth - 1]}/${name}`)]
        if (list?.push(attributes) > MOST_LISTED) throw new Error(`${path} lists too much`)
      }
    })
    return found
  }

  private entry(path: string): Entry {
    const entry = this.entries.get(path.toLowerCase())
    if (!entry) throw new Error(`it has no ${path}`)
    return entry
  }
}
