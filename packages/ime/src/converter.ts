import { isFunctional, PartId, type UserWord } from "@karakuri/ime-dictionary";
import { CandidateLister } from "./candidates.ts";
import { Engine } from "./engine.ts";
import { LeftContext } from "./left-context.ts";
import { normalizeReading } from "./normalize.ts";
import { type Prediction, Predictor } from "./prediction.ts";
import type { ReadSegment } from "./reverse/reader.ts";
import { REWRITERS } from "./rewriters/index.ts";
import type { Candidate } from "./rewriters/rewriter.ts";
import type { Slot } from "./romaji/ambiguity.ts";
import { chooseReading } from "./romaji/choose.ts";
import { LINE_START, type Path, pathOf, wordsOf } from "./search/beam.ts";
import { groupSegments, stemSize } from "./segments.ts";
import { singleKanji } from "./single-kanji.ts";
import { HIDING_CLASS, inflect, SHORTCUT_CLASS, SUGGESTION_CLASS } from "./user/inflection.ts";
import type { Model } from "./user/model.ts";
import { isGap, literalWord, readingOf, textOf, type Word } from "./word.ts";

export interface ConverterOptions {
  /** From `readUserDictionary`. */
  userWords?: readonly UserWord[];
  /** From `readModel`. */
  model?: Model;
}

export interface ConvertOptions {
  /** The most candidates for a segment. Default 1; `Infinity` gives all. */
  candidates?: number;
  /** The index of the one segment whose candidates are wanted. Default: all of them. */
  only?: number;
  /**
   * Ascending offsets into the reading at which segments must end. Each stretch up to the last offset is
   * exactly one segment; the rest of the reading is segmented freely.
   */
  boundaries?: readonly number[];
  /** The ordinary text just before the reading, such as the last commit. Only its last sentence counts. */
  context?: string;
  /** The time for dates and fortunes. Default: the present. */
  now?: Date;
}

/** The unit that a user moves through and converts again: a content word with its particles and auxiliaries. */
export interface Segment {
  reading: string;
  text: string;
  /** The particles, auxiliaries and signs that end both `reading` and `text`: the は of 今日は. */
  ending: string;
  /** Best first, so the first is `text`. */
  candidates: Candidate[];
}

/** How well a short reading passes for Japanese when it stands alone. */
export interface Appraisal {
  /** About -500 ln p of its best conversion. */
  cost: number;
  /** That conversion is all katakana. */
  isLoanword: boolean;
  /** It holds a particle or an auxiliary, after a word that takes one. */
  hasGrammar: boolean;
}

/** Converts between readings and ordinary text. No call depends on an earlier one. */
export class Converter {
  private readonly engine: Engine;
  private readonly lister: CandidateLister;
  private readonly predictor: Predictor;
  private readonly leftContext: LeftContext;
  private readonly shortcuts = new Map<string, string[]>();
  private readonly suggestions: Prediction[] = [];

  constructor({ userWords = [], model }: ConverterOptions = {}) {
    this.engine = new Engine(model);
    const { vocabulary, decoder, reader } = this.engine;
    this.lister = new CandidateLister(vocabulary, decoder);
    this.leftContext = new LeftContext(reader, vocabulary.dictionary);
    this.predictor = new Predictor(this.engine);
    for (const word of userWords) {
      if (word.wordClass === SHORTCUT_CLASS) {
        this.shortcuts.set(word.reading, [...(this.shortcuts.get(word.reading) ?? []), word.text]);
      } else if (word.wordClass === SUGGESTION_CLASS) {
        this.suggestions.push({ reading: word.reading, text: word.text });
      } else if (word.wordClass !== HIDING_CLASS) {
        for (const form of inflect(word, vocabulary)) reader.prefer(vocabulary.add(form));
      }
    }
    for (const { reading, text, wordClass } of userWords) {
      if (wordClass === HIDING_CLASS) vocabulary.hide(reading, text);
    }
  }

  /** The segments' readings join up to `normalizeReading(input)`, which is also what boundaries count in. */
  convert(
    input: string,
    { candidates = 1, only, boundaries = [], context = "", now = new Date() }: ConvertOptions = {},
  ): Segment[] {
    let before = this.leftContext.pathAfter(context);
    const groups = this.segmentWords(normalizeReading(input), boundaries, before);
    return groups.map((words, i) => {
      const [reading, text] = [readingOf(words), textOf(words)];
      const nextId = groups[i + 1]?.[0].leftId ?? PartId.edge;
      const shortcuts = groups.length === 1 ? (this.shortcuts.get(reading) ?? []) : [];
      const listed =
        candidates > 1 && (only ?? i) === i && !isGap(words[0])
          ? this.lister.list({ words, before, nextId, now, shortcuts })
          : [{ text }];
      if (candidates > 1) before = pathOf(words, before);
      const ending = readingOf(words.slice(stemSize(words)));
      return { reading, text, ending, candidates: listed.slice(0, candidates) };
    });
  }

  private segmentWords(reading: string, wanted: readonly number[], before: Path): Word[][] {
    const { decoder, dictionary } = this.engine;
    const splitsPair = (offset: number): boolean => (reading.codePointAt(offset - 1) ?? 0) > 0xffff;
    const boundaries = wanted.filter(
      (offset) => offset > 0 && offset <= reading.length && !splitsPair(offset),
    );
    if (boundaries.every((offset) => offset === reading.length)) {
      const claimed = REWRITERS.some((rewriter) => rewriter.claims?.(reading));
      const text = this.shortcuts.get(reading)?.[0] ?? (claimed ? reading : undefined);
      if (text !== undefined) return [[literalWord(text, PartId.noun, 0, reading)]];
    }
    return groupSegments(decoder.decode(reading, { breaks: boundaries, before }), boundaries, dictionary);
  }

  /** The hiragana reading of ordinary text, by segment and by word. Latin letters, digits and signs stay as they are. */
  reverse(text: string): ReadSegment[] {
    return this.engine.reader.read(text);
  }

  /** The readings of `reverse`, joined. It is quicker, since it finds no words. */
  readingOf(text: string): string {
    return this.engine.reader.reading(text);
  }

  /** Likely continuations of a reading after the text `context`, best first. Offensive words are never among them. */
  predict(prefix: string, limit: number, context = ""): Prediction[] {
    const start = normalizeReading(prefix);
    if (start === "") return [];
    const own = this.suggestions.filter(
      ({ reading, text }) => reading.startsWith(start) && this.maySuggest(text),
    );
    const others = this.predictor
      .predict(start, limit, this.leftContext.pathAfter(context))
      .filter(({ text }) => !own.some((word) => word.text === text));
    return [...own, ...others].slice(0, limit);
  }

  /** Whether a text is free of the words on the block list. */
  maySuggest(text: string): boolean {
    return !this.engine.evidence.usage.isOffensive(text);
  }

  /** The words with exactly this reading, likeliest first. A text appears once for each part of speech. */
  lookUp(reading: string): Word[] {
    const { vocabulary } = this.engine;
    const key = normalizeReading(reading);
    const shortcuts = (this.shortcuts.get(key) ?? []).map((text) => literalWord(text, PartId.noun, 0, key));
    const words = vocabulary
      .wordsRead(key)
      .sort((a, b) => vocabulary.priceAlone(a) - vocabulary.priceAlone(b));
    return [...shortcuts, ...words];
  }

  /** The kanji that can be read so on their own, commonest first. */
  singleKanji(reading: string): string[] {
    return singleKanji(this.engine.dictionary, normalizeReading(reading));
  }

  /** Helps to tell romaji from foreign words that the keys happen to spell. */
  appraise(reading: string): Appraisal {
    const [best] = reading === "" ? [LINE_START] : this.engine.paths(reading);
    const words = wordsOf(best);
    return {
      cost: best.total,
      isLoanword: /^[ァ-ヶー]+$/.test(textOf(words)),
      hasGrammar: words.slice(1).some(({ leftId }) => isFunctional(leftId)),
    };
  }

  /** Settles ambiguous romaji, as `slotsOf` describes it, on the reading that makes the likeliest Japanese. */
  chooseReading(slots: Slot[], before = ""): string {
    return chooseReading(slots, before, this.engine.lattice, this.engine.vocabulary);
  }
}
