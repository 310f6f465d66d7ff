/** What grammar says and Mozc's costs cannot, as they were counted on pairs of words, and on text that often breaks off. */

import { kindOf } from "@karakuri/ime-dictionary";
import type { Word } from "../word.ts";
import type { Path } from "./beam.ts";

const BROKEN_OFF_COST = 2000;
const NOUN_BEFORE_NO_COST = 1800;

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
  const cost = ({ total, word }: Path): number => total + (leadsOn(word) ? BROKEN_OFF_COST : 0);
  return paths.reduce((best, path) => (cost(path) < cost(best) ? path : best));
}

/** のです mostly follows a verb or an adjective. After a noun it is likelier the end of a name: 中野です, not 中のです. */
export function grammarCost({ reading }: Word, { word: last, tail, before }: Path): number {
  if (!last.text.endsWith("の") || !/^(です|でし|だ$|だっ)/.test(reading)) return 0;
  const isOwner = kindOf(before?.word.rightId ?? 0) === "pronoun" && last.text === "の";
  return /\p{Script=Han}の$/u.test(tail) && !isOwner ? NOUN_BEFORE_NO_COST : 0;
}
