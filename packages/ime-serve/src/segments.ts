import { type Candidate, type Converter, readingOf } from "@karakuri/ime";

/** How many segments on each side are searched along with one whose candidates are wanted. */
const CONTEXT_SEGMENTS = 1;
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
  segments: readonly { reading: string }[],
  index: number,
): Candidate[] {
  const first = Math.max(0, index - CONTEXT_SEGMENTS);
  const nearby = segments.slice(first, index + CONTEXT_SEGMENTS + 1);
  const listed = converter.convert(readingOf(nearby), { boundaries: endsOf(nearby), candidates: Infinity });
  return listed[index - first].candidates;
}

/** Keeps the first of each text. */
export function distinct<Item extends { text: string }>(items: Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter(({ text }) => !seen.has(text) && seen.add(text));
}
