// The converter's words, as an SKK dictionary would list them.
import {
  type Candidate,
  type Converter,
  kindOf,
  normalizeReading,
  type Segment,
  textOf,
  type Word,
  type WordKind,
} from "@karakuri/ime";
import { distinct, isFleeting } from "../segments.ts";
import { stemsFor } from "./okurigana.ts";

const INFLECTING: WordKind[] = ["verb", "dependentVerb", "adjective", "dependentAdjective"];
const COMPLETIONS = 64;
/** Stands in for `#` while a key is converted. */
const SAMPLE_NUMBER = "7";
/** SKK's ways to write the number: as typed, in full width, and in kanji. */
const NUMBER_STYLES = ["#0", "#1", "#3"];
const COMPOUND = /^(?=.*\p{Script=Han})[\p{Script=Han}\p{Script=Katakana}ー]+$/u;
/** The descriptions of plain kana, for which SKK has keys of its own. */
const KANA_FORM = /ひらがな|カタカナ/;

/** With no candidates, the client offers to register the word, so a guess is worse than none. */
export function lookUpKey(converter: Converter, given: string): Candidate[] {
  const key = normalizeReading(given);
  const texts = marked(converter, key);
  const candidates = texts?.map((text) => ({ text })) ?? plain(converter, key);
  return distinct(candidates).filter(({ text }) => text !== key);
}

/** The answer to a key with one of SKK's marks: a number, okurigana, or the `>` of a prefix or suffix. */
function marked(converter: Converter, key: string): string[] | undefined {
  if (key.includes("#")) return counted(converter, key);
  const [, stem, letter] = /^(.*\P{ASCII})([a-z])$/u.exec(key) ?? [];
  if (stem) return stemsFor(converter, stem, letter);
  if (/.>$/.test(key)) return wordsOfKind(converter, key.slice(0, -1), "prefix");
  return /^>./.test(key) ? wordsOfKind(converter, key.slice(1), "suffix") : undefined;
}

function wordsOfKind(converter: Converter, reading: string, kind: WordKind): string[] {
  const words = converter
    .lookUp(reading)
    .filter((word) => kindOf(word.leftId) === kind && word.text !== reading);
  return words.map(({ text }) => text);
}

function counted(converter: Converter, key: string): string[] {
  const readings = key.split("#");
  const parts = textOf(converter.convert(readings.join(SAMPLE_NUMBER))).split(SAMPLE_NUMBER);
  if (parts.length !== readings.length) return [];
  const counters = [parts.pop(), ...wordsOfKind(converter, readings[parts.length], "suffix")];
  return counters.flatMap((counter) => NUMBER_STYLES.map((style) => [...parts, counter].join(style)));
}

function plain(converter: Converter, key: string): Candidate[] {
  const [whole] = converter.convert(key, { boundaries: [key.length], candidates: Infinity });
  if (!whole) return [];
  // Words that inflect have keys of their own, so here they come last.
  const rank = ({ rightId }: Word): number => Number(INFLECTING.includes(kindOf(rightId)));
  const words = converter.lookUp(key).sort((a, b) => rank(a) - rank(b));
  const texts = [...words.map(({ text }) => text), ...converter.singleKanji(key)];
  if (texts.length === 0 && COMPOUND.test(whole.text)) texts.push(whole.text);
  return [...texts.map((text) => ({ text })), ...signsOf(whole)];
}

/** Symbols, emoticons and forms of numbers. Not dates: the client files each choice, and they would go stale. */
function signsOf({ candidates, ending }: Segment): Candidate[] {
  return candidates
    .filter(({ description }) => description !== undefined && !KANA_FORM.test(description))
    .filter((candidate) => !isFleeting(candidate) && (ending === "" || !candidate.text.endsWith(ending)));
}

export function completeReading(converter: Converter, prefix: string): string[] {
  const readings = converter.predict(prefix, COMPLETIONS).map(({ reading }) => reading);
  return [...new Set(readings)].filter((reading) => converter.lookUp(reading).length > 0);
}
