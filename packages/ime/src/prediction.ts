import { type Dictionary, NO_NODE, PartId } from "@karakuri/ime-dictionary";
import type { Engine } from "./engine.ts";
import type { Vocabulary } from "./search/vocabulary.ts";
import { readingOf, textOf, type Word } from "./word.ts";

/** A longer completion saves more typing, so each kana of it earns back this much cost. */
const KANA_SAVED_BONUS = 150;
const MAX_REWARDED_KANA = 6;
/** Spellings repeat, and some are blocked, so more entries are drawn than are asked for. */
const OVERDRAW = 4;

const bonus = (addedKana: number): number => KANA_SAVED_BONUS * Math.min(addedKana, MAX_REWARDED_KANA);

export interface Prediction {
  reading: string;
  text: string;
}

interface Completion {
  word: Word;
  cost: number;
}

/** The cheapest entries under a prefix. In a breadth-first trie those of each depth are one run of numbers. */
function cheapestEntries(
  { dictionary }: Vocabulary,
  prefix: string,
  opening: Uint16Array,
  count: number,
): number[] {
  const { trie, costs, closingCosts } = dictionary;
  let found: { entry: number; cost: number }[] = [];
  let cutOff = Number.POSITIVE_INFINITY;
  const keepCheapest = (): void => {
    found = found.sort((a, b) => a.cost - b.cost).slice(0, count);
    if (found.length === count) cutOff = found[count - 1].cost;
  };
  const node = trie.find(prefix);
  for (let from = node, to = node + 1, depth = 0; node !== NO_NODE && from < to; depth++) {
    for (let entry = trie.firstEntry(from), last = trie.firstEntry(to); entry < last; entry++) {
      const alone =
        opening[dictionary.leftId(entry)] + costs[entry] + closingCosts[dictionary.rightId(entry)];
      if (alone - bonus(depth) < cutOff && found.push({ entry, cost: alone - bonus(depth) }) > 2 * count)
        keepCheapest();
    }
    [from, to] = [trie.firstChild(from), trie.firstChild(to)];
  }
  keepCheapest();
  return found.map(({ entry }) => entry);
}

/** Words whose reading starts with `prefix`, given what each left id costs at that place. */
function complete(vocabulary: Vocabulary, prefix: string, opening: Uint16Array, count: number): Completion[] {
  const { dictionary } = vocabulary;
  const system = cheapestEntries(vocabulary, prefix, opening, OVERDRAW * count).map((entry) => ({
    ...dictionary.entry(entry),
    entry,
  }));
  const added = vocabulary.addedWords().filter(({ reading }) => reading.startsWith(prefix));
  return [...added, ...system]
    .filter((word) => vocabulary.shows(word))
    .map((word) => {
      const alone = opening[word.leftId] + vocabulary.price(word) + dictionary.closingCosts[word.rightId];
      return { word, cost: alone - bonus(word.reading.length - prefix.length) };
    });
}

/** How many of the last words of the input may be the start of a longer one. */
const WORDS_RECONSIDERED = 3;
/** Suggestions this much dearer than the best are noise. */
const SLACK = 8000;
const MAX_PREFIX_CHARACTERS = 256;

/** Completes the last word or words of `prefix`, after the best conversion of what comes before them. */
export function predict(engine: Engine, prefix: string, limit: number): Prediction[] {
  if (prefix.length > MAX_PREFIX_CHARACTERS) return [];
  const { decoder, dictionary, vocabulary, evidence } = engine;
  const words = decoder.decode(prefix);
  const cuts = new Set([0, ...words.map((_, i) => i).slice(-WORDS_RECONSIDERED)]);
  const ranked = [...cuts].flatMap((cut) => {
    const head = words.slice(0, cut);
    const headCost = pathCost(head, dictionary);
    const opening = dictionary.costsAfter(head.at(-1)?.rightId ?? PartId.edge);
    return complete(vocabulary, prefix.slice(readingOf(head).length), opening, limit).map(
      ({ word, cost }) => ({
        reading: readingOf(head) + word.reading,
        text: textOf(head) + word.text,
        cost: headCost + cost,
      }),
    );
  });
  const byText = new Map<string, Prediction>();
  const readings = new Set<string>();
  for (const completion of ranked.sort((a, b) => a.cost - b.cost)) {
    if (byText.size === limit || completion.cost > ranked[0].cost + SLACK) break;
    const { reading } = completion;
    // A reading's first suggestion is what converting it would give.
    const text = readings.has(reading) ? completion.text : textOf(decoder.decode(reading));
    readings.add(reading);
    if (!byText.has(text) && !evidence.usage.isOffensive(text)) byText.set(text, { reading, text });
  }
  return [...byText.values()];
}

function pathCost(words: Word[], dictionary: Dictionary): number {
  return words.reduce(
    (cost, word, i) =>
      cost + dictionary.costsAfter(words[i - 1]?.rightId ?? PartId.edge)[word.leftId] + word.cost,
    0,
  );
}
