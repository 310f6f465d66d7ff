import * as v from "valibot";
import { nameField } from "../record.ts";

const segmentSchema = v.object({
  reading: v.pipe(v.string(), v.description("The segment's part of the line's reading.")),
  text: v.pipe(v.string(), v.description("The segment's part of the line's text.")),
  candidates: v.pipe(
    v.array(v.string()),
    v.description("Ways to write it, best first. The first is `text`."),
  ),
});

const rubyPieceSchema = v.object({
  text: v.pipe(v.string(), v.description("A part of the word's text.")),
  reading: v.optional(v.pipe(v.string(), v.description("The kana that go over it, if it needs any."))),
});

const PARTS_OF_SPEECH = [
  "noun",
  "name",
  "pronoun",
  "number",
  "verb",
  "adjective",
  "adverb",
  "adnominal",
  "conjunction",
  "interjection",
  "particle",
  "auxiliary",
  "prefix",
  "suffix",
  "symbol",
  "verbatim",
] as const;

const wordSchema = v.object({
  text: v.pipe(
    v.string(),
    v.description("The word as it is written, with its prefixes and inflected endings."),
  ),
  reading: v.pipe(v.string(), v.description("The word in hiragana.")),
  pronunciation: v.pipe(
    v.string(),
    v.description(
      "The reading as it is spoken, kana for kana: ー lengthens a vowel, and the particle は is わ.",
    ),
  ),
  partOfSpeech: v.pipe(
    v.picklist(PARTS_OF_SPEECH),
    v.description("`symbol` is a sign or a space, and `verbatim` is code, an address or other markup."),
  ),
  furigana: v.pipe(
    v.array(rubyPieceSchema),
    v.description("The text in pieces, with readings over the kanji."),
  ),
});

const predictionSchema = v.object({
  reading: v.pipe(v.string(), v.description("The line's reading, continued.")),
  text: v.pipe(v.string(), v.description("How that is written.")),
});

export const conversionSchema = v.object({
  type: v.literal("conversion"),
  name: nameField,
  reading: v.pipe(
    v.string(),
    v.description("The line in kana. What is kept as typed stands in it as typed."),
  ),
  text: v.pipe(v.string(), v.description("The line as ordinary text.")),
  segments: v.pipe(
    v.array(segmentSchema),
    v.description("The line in phrases (bunsetsu), in order. They join up to `reading` and to `text`."),
  ),
  words: v.optional(
    v.pipe(
      v.array(wordSchema),
      v.description("With --reverse, the line in words. They join up as `segments` do."),
    ),
  ),
  predictions: v.optional(
    v.pipe(v.array(predictionSchema), v.description("With --predict, likely continuations, best first.")),
  ),
});

/** One line of Japanese, both as it is read and as it is written. */
export type Conversion = v.InferOutput<typeof conversionSchema>;
export type ConversionSegment = Conversion["segments"][number];
export type ConversionWord = v.InferOutput<typeof wordSchema>;
