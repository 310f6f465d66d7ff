/** Finds the path through the lattice that writes a sample as the user did, adding any word that it lacks. */

import { type Model, readingOf, textOf, type Word } from "@karakuri/ime";
import {
  type Engine,
  isNumeral,
  isUnknown,
  NO_ENTRY,
  PartId,
  type Path,
  wordsOf,
} from "@karakuri/ime/training";
import type { Sample } from "./samples.ts";

export interface Example {
  reading: string;
  text: string;
  /** The wanted path. Its total is its cost before any training. */
  path: Path;
}

/** Plain text is cut between words into pieces of about this length. Longer pairs are left out. */
const PIECE_CHARACTERS = 48;
const MAX_READING_CHARACTERS = 256;
/** A longer stretch that the dictionary cannot explain is a wrong reading, not a word. */
const MAX_NEW_WORD_CHARACTERS = 16;
const MAX_KANA_PER_CHARACTER = 5;
/** What a rare noun costs. */
const NEW_WORD_COST = 7000;
const EXHAUSTIVE = { width: 8, slack: 1_000_000 };

type Pair = Required<Sample>;

function piecesOf(words: Word[]): Pair[] {
  const pieces = [{ reading: "", text: "" }];
  for (const { reading, text } of words) {
    // Whoever writes 5日 types the digit, and still means "some day" by いつか.
    const spellsOutDigits = /\d/.test(text) && !/\d/.test(reading);
    if (spellsOutDigits || (pieces[pieces.length - 1].text.length >= PIECE_CHARACTERS && text !== reading))
      pieces.push({ reading: "", text: "" });
    if (spellsOutDigits) continue;
    pieces[pieces.length - 1].reading += reading;
    pieces[pieces.length - 1].text += text;
  }
  return pieces;
}

/** What is left of a pair when the words that the dictionary reads rightly are taken from both ends. */
function unexplained(words: Word[], reading: string): Pair {
  let [from, to, rest] = [0, words.length, reading];
  for (; from < to - 1 && rest.startsWith(words[from].reading); from++)
    rest = rest.slice(words[from].reading.length);
  for (; from < to - 1 && rest.endsWith(words[to - 1].reading); to--)
    rest = rest.slice(0, -words[to - 1].reading.length);
  return { reading: rest, text: textOf(words.slice(from, to)) };
}

/** A word's hiragana are in its reading, in order, and each other character stands for a few kana at most. */
function isPlausible({ reading, text }: Pair): boolean {
  if (text.length > MAX_NEW_WORD_CHARACTERS || !/^[ぁ-ゖー]+$/.test(reading)) return false;
  const pattern = text.replace(/[^ぁ-ゖ]+/g, (run) => `.{1,${MAX_KANA_PER_CHARACTER * run.length}}`);
  return new RegExp(`^${pattern}$`).test(reading);
}

/** Lone kanji in a row that are dear together. Such a run is a word that the dictionary lacks, often a name. */
function kanjiRuns(words: Word[]): Pair[] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (/^\p{Script=Han}$/u.test(word.text) && !isNumeral(word)) runs[runs.length - 1].push(word);
    else runs.push([]);
  }
  return runs
    .filter((run) => run.length > 1 && run.reduce((sum, { cost }) => sum + cost, 0) > NEW_WORD_COST)
    .map((run) => ({ reading: readingOf(run), text: textOf(run) }));
}

export class ExampleFinder {
  constructor(
    private readonly engine: Engine,
    private readonly model: Model,
  ) {}

  /** None, if the reading does not fit the text. */
  examplesOf({ text, reading }: Sample): Example[] {
    const pairs = reading === undefined ? piecesOf(this.engine.reader.parse(text)) : [{ reading, text }];
    return pairs.flatMap((pair) => {
      if (pair.reading === "" || pair.reading.length > MAX_READING_CHARACTERS) return [];
      const path = this.bestPathOf(pair);
      return path ? [{ ...pair, path }] : [];
    });
  }

  private bestPathOf(pair: Pair): Path | undefined {
    const path = this.pathOf(pair) ?? this.pathWithNewWords(pair);
    const spelledOut = path ? kanjiRuns(wordsOf(path)) : [];
    for (const { reading, text } of spelledOut) this.learnWord(reading, text);
    return spelledOut.length > 0 ? this.pathOf(pair) : path;
  }

  private pathOf({ reading, text }: Pair): Path | undefined {
    const admits = (word: Word, before: Path): boolean =>
      text.startsWith(word.text, before.length) && !isUnknown(word);
    return this.engine.paths(reading, { ...EXHAUSTIVE, admits }).find((path) => path.length === text.length);
  }

  private pathWithNewWords(pair: Pair): Path | undefined {
    const words = this.engine.reader.parse(pair.text);
    const missing =
      readingOf(words) === pair.reading
        ? words.filter(({ entry }) => entry === NO_ENTRY)
        : [unexplained(words, pair.reading)];
    if (!missing.every(isPlausible)) return undefined;
    for (const { reading, text } of missing) this.learnWord(reading, text);
    return this.pathOf(pair);
  }

  private learnWord(reading: string, text: string): void {
    const { vocabulary } = this.engine;
    if (vocabulary.wordsRead(reading).some((word) => word.text === text)) return;
    const word = { reading, text, leftId: PartId.noun, rightId: PartId.noun, cost: NEW_WORD_COST };
    vocabulary.add(word);
    this.model.words.push(word);
  }
}
