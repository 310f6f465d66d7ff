import { type Dictionary, kindOf, PartId, Trait, toHiragana, type Usage } from "@karakuri/ime-dictionary";
import { LINE_START, type Path, wordsOf } from "../search/beam.ts";
import { type Decoder, makeClause } from "../search/decoder.ts";
import { isUnknown } from "../search/nodes.ts";
import { NO_ENTRY, readingOf, type Word } from "../word.ts";

/** A particle between other characters, as in 日本の夏. */
const INNER_PARTICLE = /[^ぁ-ゖ][のがをにはへとで][^ぁ-ゖ]/;
const EXHAUSTIVE = { width: 6, slack: 30_000, listsAll: true };
/** For a first or last word whose part of speech is not the one that the phrase shows there. */
const MISMATCH_COSTS = { id: 4000, kind: 10_000 };

function mismatch(id: number, wanted: number): number {
  if (id === wanted) return 0;
  return kindOf(id) === kindOf(wanted) ? MISMATCH_COSTS.id : MISMATCH_COSTS.kind;
}

/** The dictionary holds frequent phrases, such as には and 気を付ける, as single entries. This finds their words. */
export class PhraseSplitter {
  private readonly known = new Map<number, Word[]>();

  constructor(
    private readonly decoder: Decoder,
    private readonly dictionary: Dictionary,
    private readonly usage: Usage,
  ) {}

  split(word: Word): Word[] {
    if (!this.isPhrase(word)) return [word];
    const words = this.known.get(word.entry) ?? this.search(word);
    this.known.set(word.entry, words);
    return words;
  }

  private isPhrase({ entry, leftId, rightId, text }: Word): boolean {
    if (entry === NO_ENTRY) return false;
    if (leftId === rightId) return kindOf(leftId) !== "name" && INNER_PARTICLE.test(text);
    // 具体的 is a noun and a suffix to Mozc, but one word to a reader.
    return !(this.usage.traits[entry] & Trait.listed) || /[ぁ-ゖ]/.test(text);
  }

  /** The cheapest words that are written and read as the phrase is, or else the phrase itself. */
  private search(phrase: Word): Word[] {
    const { openingCosts, closingCosts } = this.dictionary;
    const reading = toHiragana(phrase.reading);
    const isLast = (word: Word, before: Path): boolean =>
      before.length + word.text.length === phrase.text.length;
    const admits = (word: Word, before: Path): boolean => {
      if (isUnknown(word) || word.text === phrase.text || this.isPhrase(word)) return false;
      const read = toHiragana(readingOf([...wordsOf(before), word]));
      return isLast(word, before) ? read === reading : reading.startsWith(read);
    };
    // The phrase is no whole line, so its own ids take the place of the costs of opening and closing one.
    const score = (word: Word, before: Path): number =>
      (before.length === 0 ? mismatch(word.leftId, phrase.leftId) - openingCosts[word.leftId] : 0) +
      (isLast(word, before) ? mismatch(word.rightId, phrase.rightId) - closingCosts[word.rightId] : 0);
    const [best] = this.decoder.search(makeClause(phrase.text), LINE_START, PartId.edge, {
      ...EXHAUSTIVE,
      admits,
      score,
    });
    return best ? wordsOf(best) : [phrase];
  }
}
