import type { Conversion, ConversionSegment, ConversionWord } from "@karakuri/core/records/conversion";
import {
  Converter,
  type ConverterOptions,
  defaultRomajiTable,
  normalizeReading,
  type RomajiTable,
  readingOf,
  textOf,
} from "@karakuri/ime";
import { BlockScanner } from "./blocks.ts";
import { type Part, splitLine } from "./markup.ts";
import { KEY, romajiToKana } from "./romaji-line.ts";
import type { Keyboard } from "./romaji-word.ts";

/**
 * - `convert`: romaji and kana to ordinary text.
 * - `kana`: romaji to kana, and no further.
 * - `reverse`: ordinary text to its reading, by segment and by word.
 * - `reading`: ordinary text to its reading, and no more, which is quicker.
 * - `predict`: as `convert`, and likely continuations of each line too.
 */
export type Mode = "convert" | "kana" | "reverse" | "reading" | "predict";

export interface LineConverterOptions extends ConverterOptions {
  /** Default `convert`. */
  mode?: Mode;
  /** The most candidates for a segment (default 1) or, under `predict`, the most continuations (default 5). */
  candidates?: number;
  /** Ordinary text that each line goes on from. It guides the conversion, and is not part of the result. */
  context?: string;
  /** Replaces the default table. */
  romajiTable?: RomajiTable;
}

const DEFAULT_PREDICTIONS = 5;
/** The keys of a kana that is not finished yet, as in `arigat`. */
const UNFINISHED_KEYS = /(?<=[aiueon])[b-df-hj-mp-tv-z]{1,3}$/;

const verbatim = (text: string): ConversionSegment => ({ reading: text, text, candidates: [text] });
const verbatimWord = (text: string): ConversionWord => ({
  text,
  reading: text,
  pronunciation: text,
  partOfSpeech: "verbatim",
  furigana: [{ text }],
});

function conversionOf(segments: ConversionSegment[]): Conversion {
  return { type: "conversion", reading: readingOf(segments), text: textOf(segments), segments };
}

/** Converts files of notes line by line, leaving code, addresses and foreign words as they are typed. */
export class LineConverter {
  private readonly converter: Converter;
  private readonly keyboard: Keyboard;
  private readonly mode: Mode;
  private readonly candidates: number | undefined;
  private readonly context: string;

  constructor({
    mode = "convert",
    candidates,
    context = "",
    romajiTable,
    ...options
  }: LineConverterOptions = {}) {
    this.converter = new Converter(options);
    this.keyboard = { table: romajiTable ?? defaultRomajiTable(), isStandard: romajiTable === undefined };
    this.mode = mode;
    this.candidates = candidates;
    this.context = context;
  }

  /** A function to give the lines of one file to, in order. It keeps track of blocks of code. */
  forFile(): (line: string) => Conversion {
    const blocks = new BlockScanner();
    return (line) => {
      const isVerbatim = blocks.isVerbatim(line) && line !== "";
      const parts = isVerbatim ? [{ text: line, isProse: false }] : splitLine(line);
      if (this.mode === "reverse") return this.read(parts);
      const conversion = conversionOf(
        this.withKana(parts).flatMap(({ text, isProse }, i) =>
          isProse ? this.segmentsOf(text, i === 0 ? this.context : "") : [verbatim(text)],
        ),
      );
      return this.mode === "predict" ? { ...conversion, predictions: this.predict(line) } : conversion;
    };
  }

  private read(parts: Part[]): Conversion {
    const segments = parts.flatMap<{ reading: string; text: string; words: ConversionWord[] }>(
      ({ text, isProse }) =>
        isProse ? this.converter.reverse(text) : { reading: text, text, words: [verbatimWord(text)] },
    );
    return {
      ...conversionOf(segments.map(({ reading, text }) => ({ reading, text, candidates: [text] }))),
      words: segments.flatMap(({ words }) => words),
    };
  }

  private withKana(parts: Part[]): Part[] {
    const hasKeys = this.mode !== "reading" && parts.some(({ text, isProse }) => isProse && KEY.test(text));
    return hasKeys ? romajiToKana(parts, this.keyboard, this.converter) : parts;
  }

  private segmentsOf(prose: string, context: string): ConversionSegment[] {
    if (this.mode === "kana") return [verbatim(normalizeReading(prose))];
    if (this.mode === "reading") return [verbatim(this.converter.readingOf(prose))];
    const candidates = this.mode === "predict" ? 1 : this.candidates;
    return this.converter.convert(prose, { candidates, context }).map(({ reading, text, candidates }) => ({
      reading,
      text,
      candidates: candidates.map((candidate) => candidate.text),
    }));
  }

  private predict(line: string): Conversion["predictions"] {
    const keys = line.trim().replace(UNFINISHED_KEYS, "");
    const [prefix] = romajiToKana([{ text: keys, isProse: true }], this.keyboard, this.converter);
    return this.converter.predict(prefix.text, this.candidates ?? DEFAULT_PREDICTIONS, this.context);
  }
}
