import { randomUUID } from 'node:crypto'
import { BrowserWindow, session, type PrintToPDFOptions, type Session, type WebContents } from 'electron'
import { destinationPages } from '@main/report/pdf-pages'
import { gapStyles } from './print-gaps'
import { SAFE_PREFERENCES } from './security'

const SCHEME = 'credence-report'
const OPTIONS = {
  preferCSSPageSize: true,
  printBackground: true,
  generateTaggedPDF: true,
  generateDocumentOutline: true
}

/** The reports being printed, by address. They are served from memory, so that none is left in a temporary file. */
const pages = new Map<string, string>()

function printSession(): Session {
  const printing = session.fromPartition('print', { cache: false })
  if (printing.protocol.isProtocolHandled(SCHEME)) return printing
  const headers = { 'content-type': 'text/html; charset=utf-8' }
  printing.protocol.handle(SCHEME, ({ url }) => new Response(pages.get(url), { headers }))
  return printing
}

/** Chromium cannot put page numbers in a table of contents, so they are read from a first printing. */
function contentsStyles(pdf: Uint8Array): string {
  return [...destinationPages(pdf)]
    .map(([anchor, page]) => `nav a[href="#${anchor}"]::after{content:"${page}"}`)
    .join('')
}

async function printTwice(page: WebContents, address: string, signal?: AbortSignal): Promise<Uint8Array> {
  const print = (options: PrintToPDFOptions): Promise<Uint8Array> => {
    signal?.throwIfAborted()
    return page.printToPDF(options)
  }
  await page.loadURL(address)
  await page.insertCSS(await gapStyles(page))
  await page.insertCSS(contentsStyles(await print({ preferCSSPageSize: true })))
  return print(OPTIONS)
}

/** A printing that has begun is let finish: in Electron 41, one whose window goes spoils every later one. */
export async function printToPdf(html: string, signal?: AbortSignal): Promise<Uint8Array> {
  signal?.throwIfAborted()
  const address = `${SCHEME}://print/${randomUUID()}`
  // With no display, only an offscreen window can print.
  const webPreferences = { ...SAFE_PREFERENCES, session: printSession(), offscreen: true, javascript: false }
  const window = new BrowserWindow({ show: false, webPreferences })
  window.on('close', (event) => event.preventDefault())
  pages.set(address, html)
  try {
    const pdf = await printTwice(window.webContents, address, signal)
    signal?.throwIfAborted()
    return pdf
  } finally {
    pages.delete(address)
    window.destroy()
  }
}
