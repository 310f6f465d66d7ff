import { type Candidate, type Converter, readingOf, textOf } from "@karakuri/ime";
import type { Phrase } from "./session/screen.ts";

/** How many segments on each side are searched along with one whose candidates are wanted. */
const NEIGHBOURS = 1;
/** The descriptions of candidates that are right only for the moment, and so must not be remembered. */
const FLEETING = new Set(["日時", "計算結果", "今日の運勢"]);

export function isFleeting({ description = "" }: Candidate): boolean {
  return FLEETING.has(description);
}

/** The offset into the whole reading at which each segment ends. */
export function endsOf(segments: readonly { reading: string }[]): number[] {
  let offset = 0;
  return segments.map(({ reading }) => {
    offset += reading.length;
    return offset;
  });
}

/** All candidates of one segment, in a time that does not grow with the sentence. */
export function candidatesAt(
  converter: Converter,
  segments: readonly Phrase[],
  index: number,
  context: string,
): Candidate[] {
  const first = Math.max(0, index - NEIGHBOURS);
  const nearby = segments.slice(first, index + NEIGHBOURS + 1);
  const listed = converter.convert(readingOf(nearby), {
    boundaries: endsOf(nearby),
    candidates: Infinity,
    only: index - first,
    context: context + textOf(segments.slice(0, first)),
  });
  return listed[index - first].candidates;
}

/** Keeps the first of each text. */
export function distinct<Item extends { text: string }>(items: Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter(({ text }) => !seen.has(text) && seen.add(text));
}
