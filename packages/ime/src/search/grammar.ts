/** What grammar says and Mozc's costs cannot, as they were counted on pairs of words, and on text that often breaks off. */

import { isCounter, kindOf, PartId } from "@karakuri/ime-dictionary";
import { isSpokenCount } from "../numbers/counting.ts";
import { isGap, NO_ENTRY, type Word } from "../word.ts";
import type { Path } from "./beam.ts";

const COSTS = {
  brokenOff: 2000,
  splitName: 1800,
  stemForNoun: 1000,
  sign: 1800,
  count: -1300,
  noCounter: 2000,
  yesterday: -2000,
  nounForVerb: 1500,
};

/** Whether a word is in the form that leads on to another, as the なく of ない and the 付き of 付く are. */
function leadsOn({ reading, rightId }: Word): boolean {
  const kind = kindOf(rightId);
  if (kind === "verb") return /[きぎちにびみり]$/.test(reading);
  return (
    reading.endsWith("く") && (kind === "adjective" || kind === "dependentAdjective" || kind === "auxiliary")
  );
}

/** The best of the paths that a full stop follows, which says that the text did not break off. */
export function bestSentence(paths: Path[]): Path {
  const cost = ({ total, word }: Path): number => total + (leadsOn(word) ? COSTS.brokenOff : 0);
  return paths.reduce((best, path) => (cost(path) < cost(best) ? path : best));
}

/** のです mostly follows a verb or an adjective. After a noun it is likelier the end of a name: 中野です, not 中のです. */
function splitsName({ reading }: Word, { word: last, tail, before }: Path): boolean {
  if (!last.text.endsWith("の") || !/^(です|でし|だ$|だっ)/.test(reading)) return false;
  const isOwner = kindOf(before?.word.rightId ?? 0) === "pronoun" && last.text === "の";
  return /\p{Script=Han}の$/u.test(tail) && !isOwner;
}

/** The stems that serve as nouns, such as 動き, are listed as nouns too. Any other is a slip: 取りがいる. */
function takesStemForNoun({ text }: Word, { word: last }: Path): boolean {
  return (text === "が" || text === "を") && leadsOn(last) && kindOf(last.rightId) === "verb";
}

/** A title that the dictionary holds with its punctuation: お金がない! is a drama. */
function addsSign({ text, reading, entry }: Word): boolean {
  return entry !== NO_ENTRY && text !== reading && /[!?！？。☆★♪]/.test(text);
}

/** Mozc counted numbers where they are written in digits, which makes any word cheaper than a spelled-out count. */
function endsCount(word: Word, { word: last }: Path): boolean {
  return isCounter(word.leftId) && kindOf(last.rightId) === "number" && isSpokenCount(last.reading, word);
}

/** いっ and じっ are the forms that a number takes before a counter. */
function lacksCounter({ leftId }: Word, { word: last }: Path): boolean {
  return last.reading.endsWith("っ") && kindOf(last.rightId) === "number" && kindOf(leftId) === "noun";
}

/** The web is full of 機能, but what opens a sentence or follows its topic with no particle is nearly always 昨日. */
function followsYesterday({ leftId }: Word, { word: last, before }: Path): boolean {
  if (last.text !== "昨日" || !before || kindOf(leftId) === "particle") return false;
  return isGap(before.word) || /^[はも、]$/.test(before.word.text);
}

/** After 連絡を comes する, but a pair of words sees only を, after which 下 is as good as した. */
function missesVerb({ reading, leftId }: Word, { word: last, before }: Path): boolean {
  const followsAction = last.text === "を" && before?.word.rightId === PartId.verbalNoun;
  return followsAction && reading.startsWith("した") && kindOf(leftId) !== "verb";
}

export function grammarCost(word: Word, before: Path): number {
  return (
    (splitsName(word, before) ? COSTS.splitName : 0) +
    (takesStemForNoun(word, before) ? COSTS.stemForNoun : 0) +
    (endsCount(word, before) ? COSTS.count : 0) +
    (lacksCounter(word, before) ? COSTS.noCounter : 0) +
    (followsYesterday(word, before) ? COSTS.yesterday : 0) +
    (missesVerb(word, before) ? COSTS.nounForVerb : 0) +
    (addsSign(word) ? COSTS.sign : 0)
  );
}
