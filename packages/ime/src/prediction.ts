import { NO_NODE } from "@karakuri/ime-dictionary";
import { GrowingList } from "@karakuri/runtime";
import type { Engine } from "./engine.ts";
import { costsAfter, type Path, pathOf } from "./search/beam.ts";
import { systemWord, type Word } from "./word.ts";

/** A longer completion saves more typing, so each kana of it earns back this much cost. */
const KANA_SAVED_BONUS = 150;
const MAX_REWARDED_KANA = 6;
/** Spellings repeat, some are blocked, and context reorders them, so more entries are drawn than are asked for. */
const OVERDRAW = 2;
/** How many of the last words of the input may be the start of a longer one. */
const WORDS_RECONSIDERED = 3;
/** Suggestions this much dearer than the best are noise. */
const SLACK = 8000;
const MAX_PREFIX_CHARACTERS = 256;
/** Under a short prefix lie thousands of entries. Those that are dear in any context are set aside, once. */
const SHORTLIST_ENTRIES = 400;

const bonus = (addedKana: number): number => KANA_SAVED_BONUS * Math.min(addedKana, MAX_REWARDED_KANA);

export interface Prediction {
  reading: string;
  text: string;
}

/** The words that come before a completion, and what they cost. */
interface Head extends Prediction {
  path: Path;
  cost: number;
}

interface Completion {
  head: Head;
  entry: number;
  cost: number;
}

/** Completes the last word or words of a reading, after the best conversion of what comes before them. */
export class Predictor {
  private readonly shortlists = new Map<number, Int32Array>();
  private readonly found = new GrowingList(Int32Array);

  constructor(private readonly engine: Engine) {}

  predict(prefix: string, limit: number, before: Path): Prediction[] {
    if (prefix.length > MAX_PREFIX_CHARACTERS) return [];
    const { dictionary, vocabulary, evidence } = this.engine;
    const heads = this.headsOf(prefix, before);
    const words: [Head, Word][] = [
      ...heads.flatMap((head) =>
        vocabulary.addedWords(prefix.slice(head.reading.length)).map((word): [Head, Word] => [head, word]),
      ),
      ...this.cheapestEntries(prefix, heads, OVERDRAW * limit).map(({ head, entry }): [Head, Word] => [
        head,
        systemWord(dictionary, entry),
      ]),
    ];
    const ranked = words
      .map(([head, word]) => {
        const reading = head.reading + word.reading;
        const ending = dictionary.closingCosts[word.rightId] - bonus(reading.length - prefix.length);
        return {
          reading,
          text: head.text + word.text,
          cost: head.cost + this.costOf(word, head.path) + ending,
        };
      })
      .sort((a, b) => a.cost - b.cost);
    const byText = new Map<string, Prediction>();
    for (const { reading, text, cost } of ranked) {
      if (byText.size === limit || cost > ranked[0].cost + SLACK) break;
      if (!byText.has(text) && !evidence.usage.isOffensive(text)) byText.set(text, { reading, text });
    }
    return [...byText.values()];
  }

  private costOf(word: Word, before: Path): number {
    const { dictionary, vocabulary, score } = this.engine;
    return costsAfter(dictionary, before)[word.leftId] + vocabulary.price(word) + score(word, before);
  }

  /** No words at all, and the best conversion of `prefix` cut before each of its last few. */
  private headsOf(prefix: string, before: Path): Head[] {
    const words = this.engine.quickDecoder.decode(prefix, { before });
    const heads: Head[] = [{ reading: "", text: "", path: before, cost: 0 }];
    for (const word of words.slice(0, -1)) {
      const { reading, text, path, cost } = heads[heads.length - 1];
      heads.push({
        reading: reading + word.reading,
        text: text + word.text,
        path: pathOf([word], path),
        cost: cost + this.costOf(word, path),
      });
    }
    return [heads[0], ...heads.slice(1).slice(-WORDS_RECONSIDERED)];
  }

  /** The best completions by the dictionary's costs alone. */
  private cheapestEntries(prefix: string, heads: Head[], count: number): Completion[] {
    const { dictionary, vocabulary } = this.engine;
    const best: Completion[] = [];
    for (const head of heads) {
      const opening = costsAfter(dictionary, head.path);
      const pairs = this.shortlist(dictionary.trie.find(prefix.slice(head.reading.length)), count);
      for (let i = 0; i < pairs.length; i += 2) {
        const entry = pairs[i];
        const cost = head.cost + opening[dictionary.leftId(entry)] + pairs[i + 1];
        if ((best.length === count && cost >= best[count - 1].cost) || !vocabulary.showsEntry(entry))
          continue;
        let at = Math.min(best.length, count - 1);
        for (; at > 0 && best[at - 1].cost > cost; at--) best[at] = best[at - 1];
        best[at] = { head, entry, cost };
      }
    }
    return best;
  }

  /** Those of `entriesUnder` that could be among the best `count`. */
  private shortlist(node: number, count: number): Int32Array {
    if (count > SHORTLIST_ENTRIES / OVERDRAW) return this.entriesUnder(node);
    const known = this.shortlists.get(node);
    if (known) return known;
    const pairs = this.entriesUnder(node);
    if (pairs.length <= 2 * SHORTLIST_ENTRIES) return pairs;
    const costs = new Int32Array(pairs.length / 2);
    for (let i = 0; i < costs.length; i++) costs[i] = pairs[2 * i + 1];
    const dearest = costs.sort()[SHORTLIST_ENTRIES];
    let length = 0;
    for (let i = 0; i < pairs.length; i += 2) {
      if (pairs[i + 1] > dearest) continue;
      pairs[length++] = pairs[i];
      pairs[length++] = pairs[i + 1];
    }
    const shortlist = pairs.slice(0, length);
    this.shortlists.set(node, shortlist);
    return shortlist;
  }

  /**
   * Each entry under a node of the trie, followed by what it costs as the end of the input, but for its
   * connection to the word before. The result lasts until the next call.
   */
  private entriesUnder(node: number): Int32Array {
    const { found } = this;
    const { dictionary } = this.engine;
    const { trie, costs, closingCosts } = dictionary;
    found.length = 0;
    // In a breadth-first trie the entries of each depth are one run of numbers.
    for (let from = node, to = node + 1, depth = 0; node !== NO_NODE && from < to; depth++) {
      for (let entry = trie.firstEntry(from), last = trie.firstEntry(to); entry < last; entry++) {
        found.push(entry);
        found.push(costs[entry] + closingCosts[dictionary.rightId(entry)] - bonus(depth));
      }
      from = trie.firstChild(from);
      to = trie.firstChild(to);
    }
    return found.view();
  }
}
