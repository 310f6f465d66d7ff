import type { Sign } from "../lexicon/tables.ts";
import { packOffsets } from "../offsets.ts";
import { isFunctional, kindOf } from "../parts-of-speech.ts";
import { textSection } from "../sections.ts";
import type { Headword } from "../source/headwords.ts";
import type { Entry } from "../source/words.ts";
import { compileGrams } from "../usage/grams.ts";
import { pairKey, RARITY_SHIFT, Trait, type UsageSections } from "../usage/usage.ts";
import { blockList } from "./block-list.ts";
import { Lemmas } from "./lemmas.ts";
import { expandPhrases, japanesePhrases } from "./phrases.ts";
import { type Term, Terms } from "./terms.ts";

export interface UsageSources {
  headwords: Headword[];
  englishWords: string[];
  rankedWords: string[];
  vectors: Uint8Array;
  prose: string[];
  usageNotes: Sign[];
  /** Lines of `word: partner partner …`. */
  collocations: string[];
  /** Lines of patterns, as `expandPhrases` takes them. */
  phrases: string[];
}

const KANJI = /\p{Script=Han}/u;
const MAX_TERMS = 1 << 16;
/** Dearer compounds are long and have few homophones, so their terms are not worth the space. */
const MAX_COMPOUND_COST = 8000;
/** Rarity counts the doublings of a term's rank beyond this. */
const COMMON_RANK = 12_000;
/** Remarks on other spellings, which name the very homophones that the note is to tell apart. */
const NOTE_REMARKS = /〈.*?〉|※.*/g;

function traitsOf({ text, reading }: Entry, lemma: Headword | undefined, term: Term | undefined): number {
  const isHiragana = text === reading;
  const rarity = term ? Math.max(0, Math.round(Math.log2(term.rank / COMMON_RANK))) : 0;
  return (
    (lemma ? Trait.listed : 0) |
    (lemma?.isCommon && !isHiragana ? Trait.common : 0) |
    (lemma?.isUsuallyKana && KANJI.test(text) ? Trait.needlessKanji : 0) |
    (lemma && isHiragana ? Trait.usualKana : 0) |
    (!term && !isHiragana ? Trait.unknownToVectors : 0) |
    (rarity << RARITY_SHIFT)
  );
}

function countCollocates(phrase: Term[]): void {
  for (let i = 1; i < phrase.length; i++) phrase[i].collocates.add(phrase[i - 1].row);
}

/** Every word that explains a homophone, or stands in its examples, counts as its collocate. */
function countNote([, text, note]: Sign, terms: Terms): void {
  const subject = terms.named(text);
  for (const phrase of japanesePhrases(note.replace(NOTE_REMARKS, ""))) {
    const found = terms.split(`${phrase}。`);
    countCollocates(found);
    for (const term of found) if (term !== subject) subject?.collocates.add(term.row);
  }
}

/** The pairs of written collocations. They count as collocates too. */
function countPartners(collocations: string[], terms: Terms): [partner: Term, term: Term][] {
  const named = (words: string): Term[] => words.split(" ").flatMap((word) => terms.named(word) ?? []);
  return collocations.flatMap((line) => {
    const [subjects, partners] = line.split(": ").map(named);
    for (const term of subjects) for (const partner of partners) term.collocates.add(partner.row);
    return subjects.flatMap((term) => partners.map((partner): [Term, Term] => [partner, term]));
  });
}

/** The terms of each entry. Mozc's compounds are frequent phrases of the web, so they yield collocates too. */
function termsOfEntries(entries: Entry[], wholeTerms: (Term | undefined)[], terms: Terms): Term[][] {
  return entries.map(({ text, reading, leftId, rightId, cost }, entry) => {
    const whole = wholeTerms[entry];
    if (isFunctional(leftId) && isFunctional(rightId)) return [];
    if (whole) return [whole];
    if (text === reading || kindOf(leftId) === "name") return [];
    const parts = terms.split(text);
    if (KANJI.test(text)) countCollocates(parts);
    if (cost > MAX_COMPOUND_COST) return [];
    return parts.length > 2 ? [parts[0], parts[parts.length - 1]] : parts;
  });
}

/** Numbers the terms within 16 bits. A term left out takes the number of the commonest one with its row. */
function numberTerms(
  terms: Term[],
  partners: Term[],
): { numbered: Term[]; numberOf: (term: Term) => number } {
  const byRow = new Map<number, Term>();
  for (const term of terms) if (!byRow.has(term.row)) byRow.set(term.row, term);
  const richest = terms
    .filter((term) => term.collocates.size > 0)
    .sort((a, b) => b.collocates.size - a.collocates.size);
  const numbered = [...new Set([...byRow.values(), ...partners, ...richest])].slice(0, MAX_TERMS);
  const numbers = new Map(numbered.map((term, number) => [term, number]));
  return {
    numbered,
    numberOf: (term) => (numbers.get(term) ?? numbers.get(byRow.get(term.row) as Term)) as number,
  };
}

/** `entries` are in the order of their run-time numbers. */
export function compileUsage(entries: Entry[], sources: UsageSources): UsageSections {
  const { headwords, usageNotes } = sources;
  const lemmaFinder = new Lemmas(headwords);
  const terms = new Terms(sources.rankedWords, headwords);
  const lemmas = entries.map((entry) => lemmaFinder.of(entry));
  for (const [i, entry] of entries.entries()) terms.addInflected(entry, lemmas[i]);
  const wholeTerms = entries.map((entry, i) => terms.of(entry, lemmas[i]));
  const entryTerms = termsOfEntries(entries, wholeTerms, terms);
  const phrases = [...new Set(headwords.map(({ text }) => text))].filter((text) => KANJI.test(text));
  for (const phrase of phrases) if (phrase.length > 2) countCollocates(terms.split(phrase));
  for (const note of usageNotes) countNote(note, terms);
  const pairs = countPartners(sources.collocations, terms);

  const { numbered, numberOf } = numberTerms(terms.all(), pairs.flat());
  const collocateStarts = new Uint32Array(numbered.length + 1);
  for (const [i, term] of numbered.entries())
    collocateStarts[i + 1] = collocateStarts[i] + term.collocates.size;
  return {
    traits: Uint8Array.from(entries, (entry, i) => traitsOf(entry, lemmas[i], wholeTerms[i])),
    termOffsets: packOffsets(entryTerms.map((found) => found.length)),
    terms: Uint16Array.from(entryTerms.flat(), numberOf),
    termRows: Uint16Array.from(numbered, ({ row }) => row),
    collocateStarts,
    collocates: Uint16Array.from(numbered.flatMap(({ collocates }) => [...collocates].sort((a, b) => a - b))),
    writtenPairs: Uint32Array.from(pairs, ([partner, term]) =>
      pairKey(numberOf(partner), numberOf(term)),
    ).sort(),
    writtenPhrases: textSection(expandPhrases(sources.phrases).join("\n")),
    vectors: sources.vectors,
    grams: compileGrams(phrases, [
      ...sources.prose,
      ...usageNotes.flatMap(([, , note]) => japanesePhrases(note)),
    ]),
    offensiveWords: textSection(blockList(headwords).join("\n")),
    englishWords: textSection(sources.englishWords.join("\n")),
  };
}
