import type { Ambiguity, Convention } from '@shared/data/file-reading'
import { quotedList } from '@shared/document/format'
import { categoryColumn, codedColumn, numericColumn, textColumn } from '@shared/table/columns'
import { sortedNaturally } from '@shared/table/natural-order'
import { sharedIntegers, type CategoryColumn, type Column } from '@shared/table/table'
import { buildBlock, DATE, EMPTY, plainText, WORD } from '../cells'
import { gatherColumn, MOST_DISTINCT_WORDS, type ColumnCells } from '../gather'
import { enforceLimit } from '../limits'
import { attemptDates } from './date-column'
import { attemptNumbers } from './number-column'
import { readNumber } from './numbers'
import { areFew, readWords, type Attempt, type Candidate, type TypingOptions } from './typed'
import { cleanText, isMissingLabel, isMissingValue, readTruth } from './words'

/** A column with what is still unsettled about it. */
export interface TypedColumn {
  column: Column
  /** The text of the cells that do not fit the type, which are missing in `column`. */
  strays?: CategoryColumn
  ambiguity?: Ambiguity
  convention?: Convention
  proven?: boolean
  doubtful?: boolean
  /** Something about the reading that the analyst should know. */
  remark?: string
}

const MOST_LEVELS = 10_000
/** With no more distinct labels than this, a column is a category even when none repeats. */
const FEW_LEVELS = 20

const asTexts = (codes: (string | number)[] = []): Set<string> => new Set(codes.map((code) => String(code).trim()))

/** Empties the plain cells that spell a declared missing code. -99 also matches -99.0. */
function emptyCodes({ forms, values, formCounts }: ColumnCells, codes: Set<string>): void {
  const numbers = new Set([...codes].map((code) => readNumber(code)).map((reading) => reading?.['.'] ?? NaN))
  for (let row = 0; row < forms.length; row++) {
    if (forms[row] <= WORD) continue
    const isCode = forms[row] !== DATE && numbers.has(values[row])
    if (!isCode && !codes.has(plainText(forms[row], values[row]))) continue
    formCounts[forms[row]]--
    formCounts[EMPTY]++
    forms[row] = EMPTY
    values[row] = NaN
  }
}

function candidateOf(cells: ColumnCells, isMissing: (word: string) => boolean): Candidate {
  let present = cells.forms.length - cells.formCounts[EMPTY]
  // Free text has a word for every row, so the list is copied only if it must change.
  let words: (string | null)[] = cells.words
  cells.words.forEach((word, index) => {
    if (!isMissing(word)) return
    if (words === cells.words) words = [...words]
    words[index] = null
    present -= cells.wordCounts[index]
  })
  return { ...cells, words, present }
}

function attemptTruths(candidate: Candidate, options: TypingOptions): Attempt | undefined {
  const declared = options.type === 'boolean'
  const readings = readWords(candidate, (word) => [false, true][readTruth(word, declared)], declared)
  if (!readings) return undefined
  const others = candidate.words.filter((word, at) => word !== null && readings[at] === undefined)
  const truths = readings.reduce((sum, truth, at) => sum + (truth === undefined ? 0 : candidate.wordCounts[at]), 0)
  // A third answer, such as "unsure", makes a category.
  if (!declared && (others.length > 0 || !areFew(candidate.present - truths, candidate.present))) return undefined
  const plain = (form: number, value: number): number => (form !== DATE && (value === 0 || value === 1) ? value : NaN)
  return { type: 'boolean', read: (form, value) => (form === WORD ? Number(readings[value]) : plain(form, value)) }
}

const ATTEMPTS = { number: attemptNumbers, date: attemptDates, boolean: attemptTruths }

function firstAttempt(candidate: Candidate, options: TypingOptions): Attempt | undefined {
  if (candidate.present === 0 && !options.type) return { type: 'number', read: () => NaN }
  for (const [type, attempt] of Object.entries(ATTEMPTS)) {
    const found = (options.type ?? type) === type ? attempt(candidate, options) : undefined
    if (found) return found
  }
  return undefined
}

/** Overwrites the candidate's values. */
function convert(name: string, candidate: Candidate, attempt: Attempt): TypedColumn {
  const { forms, values, words } = candidate
  let strays: (string | null)[] | undefined
  const allSettled = attempt.plainAsIs && words.length === 0
  for (let row = 0; row < forms.length && !allSettled; row++) {
    const [form, value] = [forms[row], values[row]]
    if (form === EMPTY) continue
    const isMissing = form === WORD && words[value] === null
    values[row] = isMissing ? NaN : attempt.read(form, value)
    if (isMissing || !Number.isNaN(values[row])) continue
    strays ??= new Array<string | null>(forms.length).fill(null)
    strays[row] = form === WORD ? words[value] : plainText(form, value)
  }
  const { type, convention, proven, doubtful, remark } = attempt
  const column = numericColumn(name, values, type)
  return { column, strays: strays && categoryColumn(name, strays), convention, proven, doubtful, remark }
}

function textsOf({ forms, values, words }: Candidate): (string | null)[] {
  const texts = new Array<string | null>(forms.length)
  for (let row = 0; row < forms.length; row++)
    texts[row] = forms[row] === WORD ? words[values[row]] : plainText(forms[row], values[row])
  return texts
}

/** The category of a column that holds only words, without looking up each row's label. */
function wordsAsCategory(name: string, { forms, values, words }: Candidate, labels: Set<string>): CategoryColumn {
  const levels = sortedNaturally(labels)
  const positions = new Map(levels.map((level, position) => [level, position]))
  const byWord = Int32Array.from(words, (word) => (word === null ? -1 : positions.get(word)!))
  const codes = sharedIntegers(forms.length)
  for (let row = 0; row < forms.length; row++) codes[row] = forms[row] === WORD ? byWord[values[row]] : -1
  return codedColumn(name, codes, levels)
}

function labelColumn(name: string, candidate: Candidate, type?: 'category' | 'text'): Column {
  const { forms, formCounts, words, present } = candidate
  const most = type === 'category' ? Infinity : Math.min(MOST_LEVELS, Math.max(FEW_LEVELS, present / 2))
  const onlyWords = formCounts[WORD] + formCounts[EMPTY] === forms.length
  const texts = onlyWords ? words : textsOf(candidate)
  const labels = new Set<string>()
  for (let at = 0; at < texts.length && labels.size <= most; at++)
    if (texts[at]) enforceLimit('levels', labels.add(texts[at]!).size)
  if (type === 'text' || labels.size > most) return textColumn(name, onlyWords ? textsOf(candidate) : texts)
  return onlyWords ? wordsAsCategory(name, candidate, labels) : categoryColumn(name, texts)
}

function labelRemark(raw: string[], { words }: Candidate): string | undefined {
  if (raw.length > MOST_DISTINCT_WORDS) return undefined
  const labels = words.filter((word) => word !== null)
  const distinct = new Set(labels)
  if (distinct.size < labels.length) {
    const joined = new Set(labels.filter((label) => !distinct.delete(label)))
    return `labels that differ only by surrounding spaces or hidden marks are merged: ${quotedList(joined)}`
  }
  const lostCode = raw.some((word, at) => word === 'NA' && words[at] === null)
  const isCodeList = labels.length > 1 && labels.every((label) => /^[A-Z]{2}$/.test(label))
  return lostCode && isCodeList ? 'NA is read as missing; if it is a code, list it under "notMissing"' : undefined
}

/** Chooses one type and one convention for the whole column, from all of its cells. */
export function typeColumn(raw: ColumnCells, options: TypingOptions): TypedColumn {
  const { name, type } = options
  const [codes, kept] = [asTexts(options.missing), asTexts(options.notMissing)]
  if (codes.size > 0) emptyCodes(raw, codes)
  const cells = { ...raw, words: raw.words.map(cleanText) }
  const missingBy =
    (isUsual: (word: string) => boolean) =>
    (word: string): boolean =>
      (codes.size > 0 && codes.has(word)) || (isUsual(word) && (word === '' || !kept.has(word)))

  const candidate = candidateOf(cells, missingBy(isMissingValue))
  const hasSigns = cells.words.includes('+')
  const asLabels = (): Candidate =>
    candidateOf(
      cells,
      missingBy((word) => isMissingLabel(word) && !(hasSigns && word === '-'))
    )
  // A column that says only "None" holds labels.
  const onlyLabels = !type && candidate.present === 0 && asLabels().present > 0
  const attempt = onlyLabels ? undefined : firstAttempt(candidate, options)
  if (attempt && !attempt.ambiguity) return convert(name, candidate, attempt)
  if (attempt?.ambiguity)
    return { column: labelColumn(name, candidate, 'text'), ambiguity: { source: name, ...attempt.ambiguity } }
  const labels = asLabels()
  const column = labelColumn(name, labels, type === 'category' || type === 'text' ? type : undefined)
  return { column, remark: column.type === 'category' ? labelRemark(raw.words, labels) : undefined }
}

/** Reads labels as if they were a file's cells. */
export function typeLabels(labels: CategoryColumn, options: TypingOptions): TypedColumn {
  const { codes, levels } = labels
  // The second cell keeps a row with no label from being dropped as blank.
  const block = buildBlock(
    Array.from(codes, (code) => [levels[code] ?? '', 0]),
    (row) => row
  )
  return typeColumn(gatherColumn([block], 0, new Uint8Array(codes.length).fill(1), codes.length), options)
}
