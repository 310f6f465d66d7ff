import { kindOf } from "../parts-of-speech.ts";
import type { Headword } from "../source/headwords.ts";
import type { Entry } from "../source/words.ts";

export interface Term {
  text: string;
  row: number;
  /** Its place among chiVe's words, from the commonest. */
  rank: number;
  /** The rows of terms seen just before it. */
  collocates: Set<number>;
}

const LONGEST_TERM = 8;
const HIRAGANA = /^[ぁ-ゖー]+$/;
/** In the units of a term's cost, which is about its -ln p. Hiragana between terms are particles and endings. */
const SKIP_COSTS = { hiragana: 7, other: 30 };
const termCost = ({ rank }: Term): number => Math.log(rank + 50) + 3;

/** The terms that have a vector, and the ways that each is written. */
export class Terms {
  private readonly byText = new Map<string, Term>();
  private readonly inflected = new Map<string, { term: Term; cost: number }>();

  /** `ranked` has a line of `word TAB row` for each of chiVe's words. */
  constructor(ranked: string[], headwords: Headword[]) {
    ranked.forEach((line, rank) => {
      const [text, row] = line.split("\t");
      this.byText.set(text, { text, row: Number(row), rank, collocates: new Set() });
    });
    // chiVe files 撮る under 取る. It borrows that vector, but keeps collocates of its own.
    const commonest = new Map<number, Term>();
    for (const { text, word } of headwords) {
      const term = this.byText.get(text);
      if (term && term.rank < (commonest.get(word)?.rank ?? ranked.length)) commonest.set(word, term);
    }
    for (const { text, word } of headwords) {
      const main = commonest.get(word);
      if (main && !this.byText.has(text)) this.byText.set(text, { ...main, text, collocates: new Set() });
    }
  }

  all(): Term[] {
    return [...this.byText.values()];
  }

  named(text: string): Term | undefined {
    return this.byText.get(text);
  }

  /** The term of an entry as a whole. */
  of({ text, reading }: Entry, lemma: Headword | undefined): Term | undefined {
    return (lemma && this.byText.get(lemma.text)) ?? (text === reading ? undefined : this.byText.get(text));
  }

  /** Lets `split` know a verb or an adjective in this form. */
  addInflected(entry: Entry, lemma: Headword | undefined): void {
    const { text, leftId, rightId, cost } = entry;
    if (!lemma || leftId !== rightId || (kindOf(leftId) !== "verb" && kindOf(leftId) !== "adjective")) return;
    const term = this.byText.get(lemma.text);
    if (term && cost < (this.inflected.get(text)?.cost ?? Number.POSITIVE_INFINITY)) {
      this.inflected.set(text, { term, cost });
    }
  }

  /** The likeliest terms of a phrase, in order, each shorter than the whole. */
  split(phrase: string): Term[] {
    const best = [{ cost: 0, terms: [] as Term[] }];
    for (let end = 1; end <= phrase.length; end++) {
      const isHiragana = HIRAGANA.test(phrase[end - 1]);
      let { cost, terms } = best[end - 1];
      cost += isHiragana ? SKIP_COSTS.hiragana : SKIP_COSTS.other;
      for (let start = Math.max(end === phrase.length ? 1 : 0, end - LONGEST_TERM); start < end; start++) {
        const text = phrase.slice(start, end);
        if (isHiragana && HIRAGANA.test(text)) continue;
        const term = this.byText.get(text) ?? this.inflected.get(text)?.term;
        if (!term || best[start].cost + termCost(term) >= cost) continue;
        cost = best[start].cost + termCost(term);
        terms = [...best[start].terms, term];
      }
      best.push({ cost, terms });
    }
    return best[phrase.length].terms;
  }
}
