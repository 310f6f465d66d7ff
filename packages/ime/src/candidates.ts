import { kindOf, toKatakana } from "@karakuri/ime-dictionary";
import { toHalfWidth } from "./normalize.ts";
import { REWRITERS } from "./rewriters/index.ts";
import type { Candidate } from "./rewriters/rewriter.ts";
import { type Path, wordsOf } from "./search/beam.ts";
import { type Decoder, makeClause } from "./search/decoder.ts";
import { isUnknown } from "./search/nodes.ts";
import type { Vocabulary } from "./search/vocabulary.ts";
import { stemSize } from "./segments.ts";
import { singleKanji } from "./single-kanji.ts";
import { readingOf, textOf, type Word } from "./word.ts";

/** A segment among its neighbours. */
export interface SegmentInContext {
  words: Word[];
  before: Path;
  /** The left id of the word after it. */
  nextId: number;
  now: Date;
  /** The user's shortcuts for this reading, if it is the whole input. */
  shortcuts: string[];
}

const ALTERNATIVES_BEAM = { width: 40, slack: 6000, listsAll: true };
/** A longer segment is a run of unknown text, which has no alternatives worth a search. */
const MAX_SEARCHED_CHARACTERS = 64;
/** The leading candidates of rewriters are listed after this many words, so that they are on the first page. */
const WORDS_BEFORE_REWRITES = 3;
/** The kana forms close the first page of nine, however many words there are. */
const CANDIDATES_BEFORE_KANA = 7;

/** Lists the ways to write one segment. */
export class CandidateLister {
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly decoder: Decoder,
  ) {}

  /** Distinct candidates, best first. The first is the segment's own text. */
  list(segment: SegmentInContext): Candidate[] {
    const { words } = segment;
    const size = stemSize(words);
    const [reading, stem, ending] = [readingOf(words), words.slice(0, size), readingOf(words.slice(size))];
    const texts = [
      textOf(words),
      ...segment.shortcuts,
      ...this.searched(segment),
      ...this.homophones(reading),
      ...this.homophones(readingOf(stem), stem[size - 1]).map((text) => text + ending),
    ];
    const ranked = [...new Set(texts)].map((text) => ({ text }));
    const rewritten = [
      ...this.rewrite(words, segment.now),
      ...this.rewrite(stem, segment.now).map((candidate) => ({
        ...candidate,
        text: candidate.text + ending,
      })),
    ];
    const main = this.distinct(reading, [
      ...ranked.slice(0, WORDS_BEFORE_REWRITES),
      ...rewritten.filter(({ leads }) => leads),
      ...ranked.slice(WORDS_BEFORE_REWRITES),
    ]);
    const katakana = toKatakana(reading);
    return this.distinct(reading, [
      ...main.slice(0, CANDIDATES_BEFORE_KANA),
      { text: reading, description: "ひらがな" },
      { text: katakana, description: "カタカナ" },
      ...main.slice(CANDIDATES_BEFORE_KANA),
      ...rewritten,
      { text: toHalfWidth(katakana), description: "半角カタカナ" },
      ...singleKanji(this.vocabulary.dictionary, reading).map((text) => ({ text, description: "単漢字" })),
    ]);
  }

  /** The n-best paths through the segment that are one segment themselves, if the best is. */
  private searched({ words, before, nextId }: SegmentInContext): string[] {
    const { dictionary } = this.vocabulary;
    const reading = readingOf(words);
    if (reading.length > MAX_SEARCHED_CHARACTERS || /\s/.test(reading)) return [];
    const joins = (earlier: Word, later: Word): boolean =>
      !dictionary.splitsSegment(earlier.rightId, later.leftId);
    // A compound such as 熱いお茶 hides a split, which its alternatives need.
    const isWhole = words.every(
      (word, i) => word.leftId === word.rightId && (i === 0 || joins(words[i - 1], word)),
    );
    const admits = (word: Word, path: Path): boolean =>
      !isUnknown(word) && (path === before || !isWhole || joins(path.word, word));
    return this.decoder
      .search(makeClause(reading), before, nextId, { ...ALTERNATIVES_BEAM, admits })
      .map((path) => textOf(wordsOf(path, before)));
  }

  /** All words of a reading, cheapest first; with `like`, those that could take the same ending. */
  private homophones(reading: string, like?: Word): string[] {
    const { vocabulary } = this;
    return vocabulary
      .wordsRead(reading)
      .filter((word) => !like || inflects(word) === inflects(like))
      .sort((a, b) => vocabulary.priceAlone(a) - vocabulary.priceAlone(b))
      .map((word) => word.text);
  }

  private rewrite(words: Word[], now: Date): (Candidate & { leads: boolean })[] {
    const isCounted = words.some((word) => this.isNumber(word));
    const { dictionary } = this.vocabulary;
    const phrase = { reading: readingOf(words), text: textOf(words), isCounted, now, dictionary };
    return REWRITERS.flatMap((rewriter) =>
      rewriter.rewrite(phrase).map((candidate, rank) => ({ ...candidate, leads: rank < rewriter.leading })),
    );
  }

  /** 三人 is listed both as a number with a counter and as a noun, and the path may have taken either. */
  private isNumber(word: Word): boolean {
    const twins = this.vocabulary.wordsRead(word.reading).filter(({ text }) => text === word.text);
    return /^\d/.test(word.text) || [word, ...twins].some(({ leftId }) => kindOf(leftId) === "number");
  }

  private distinct(reading: string, candidates: Candidate[]): Candidate[] {
    const byText = new Map<string, Candidate>();
    for (const { text, description } of candidates) {
      if (byText.has(text) || (byText.size > 0 && this.vocabulary.hides(reading, text))) continue;
      byText.set(text, description ? { text, description } : { text });
    }
    return [...byText.values()];
  }
}

function inflects({ rightId }: Word): boolean {
  return /^(verb|adjective|dependentVerb|dependentAdjective|auxiliary)$/.test(kindOf(rightId));
}
