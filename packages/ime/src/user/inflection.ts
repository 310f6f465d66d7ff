import { type Entry, formsOf, isFunctional, kindOf, type UserWord } from "@karakuri/ime-dictionary";
import type { Vocabulary } from "../search/vocabulary.ts";

/** Matches only a whole input. */
export const SHORTCUT_CLASS = "短縮よみ";
/** Is predicted, and never the result of a conversion. */
export const SUGGESTION_CLASS = "サジェストのみ";
/** Hides the word. */
export const HIDING_CLASS = "抑制単語";

/** What a fairly common word costs. */
const USER_WORD_COST = 4000;
/** A user's word undercuts its homophones by enough to win in most settings. */
const HOMOPHONE_MARGIN = 1500;
/** A shorter reading turns up by chance inside other words too often to be made that cheap. */
const MIN_UNDERCUTTING_KANA = 2;

function costOf(reading: string, vocabulary: Vocabulary): number {
  if (reading.length < MIN_UNDERCUTTING_KANA) return USER_WORD_COST;
  const { dictionary } = vocabulary;
  return dictionary
    .entriesRead(reading)
    .filter((entry) => {
      const id = dictionary.leftId(entry);
      return !isFunctional(id) && !/^(prefix|suffix|number)$/.test(kindOf(id));
    })
    .reduce((cost, entry) => Math.min(cost, dictionary.costs[entry] - HOMOPHONE_MARGIN), USER_WORD_COST);
}

export function inflect(word: UserWord, vocabulary: Vocabulary): Entry[] {
  return formsOf(word, vocabulary.dictionary.tables.wordClasses, (reading) => costOf(reading, vocabulary));
}
