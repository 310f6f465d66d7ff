import { PartId, toHiragana, type Usage } from "@karakuri/ime-dictionary";
import { CHEAPEST_ONLY } from "../search/beam.ts";
import { Decoder } from "../search/decoder.ts";
import type { Lattice } from "../search/lattice.ts";
import type { Vocabulary } from "../search/vocabulary.ts";
import { groupSegments } from "../segments.ts";
import { makeWord, readingOf, textOf, type Word } from "../word.ts";
import { FromText } from "./from-text.ts";
import { Kanji } from "./kanji.ts";
import { PhraseSplitter } from "./phrases.ts";
import { inPlainForms, sourceOffsets } from "./plain-forms.ts";
import { joinMorphemes, type ReadWord } from "./words.ts";

/** A segment of ordinary text. Its text is just as it was given. */
export interface ReadSegment {
  reading: string;
  text: string;
  words: ReadWord[];
}

interface Parts {
  kanji: Kanji;
  decoder: Decoder;
  splitter: PhraseSplitter;
}

/** Reads ordinary text. What it needs is set up on first use, when the vocabulary is complete. */
export class Reader {
  private readonly preferred = new Set<Word>();
  private parts?: Parts;

  constructor(
    private readonly lattice: Lattice,
    private readonly vocabulary: Vocabulary,
    private readonly usage: Usage,
  ) {}

  /** Makes an added word's reading the only one of its text. */
  prefer(word: Word): void {
    this.preferred.add(word);
  }

  /** The dictionary's words for a text, each with its reading. `nextId` is the left id of what will follow. */
  parse(text: string, nextId: number = PartId.edge): Word[] {
    return asWritten(this.setUp().decoder.decode(text, { nextId }), text);
  }

  /** The reading alone, which takes less time than `read`. */
  reading(text: string): string {
    return toHiragana(readingOf(this.setUp().decoder.decode(inPlainForms(text))));
  }

  read(text: string): ReadSegment[] {
    const { kanji, decoder, splitter } = this.setUp();
    const plain = inPlainForms(text);
    const found = decoder.decode(plain).flatMap((word) => splitter.split(word));
    const morphemes = asWritten(found, text, plain === text ? undefined : sourceOffsets(text));
    return groupSegments(morphemes, [], this.vocabulary.dictionary).map((group) => ({
      reading: readingOf(group),
      text: textOf(group),
      words: joinMorphemes(group, kanji),
    }));
  }

  private setUp(): Parts {
    if (this.parts) return this.parts;
    const { lattice, vocabulary, preferred, usage } = this;
    const kanji = new Kanji(vocabulary.dictionary);
    const decoder = new Decoder(
      lattice,
      new FromText(lattice, vocabulary, kanji, preferred, usage),
      CHEAPEST_ONLY,
    );
    this.parts = { kanji, decoder, splitter: new PhraseSplitter(decoder, vocabulary.dictionary, usage) };
    return this.parts;
  }
}

/** Gives words the very characters that they stand for in `text`, and readings in hiragana. */
function asWritten(words: Word[], text: string, offsets?: number[]): Word[] {
  let end = 0;
  return words.map(({ reading, text: { length }, leftId, rightId, cost, entry }) => {
    const start = end;
    end += length;
    const written = offsets ? text.slice(offsets[start], offsets[end]) : text.slice(start, end);
    return makeWord({ reading: toHiragana(reading), text: written, leftId, rightId, cost }, entry);
  });
}
