// Learning how segments are written.
import type { Converter, Segment } from "@karakuri/ime";
import { candidatesAt } from "../segments.ts";
import type { History } from "./history.ts";
import type { Entry } from "./history-file.ts";

/** A stem of one kana, as in 気が, has too many meanings for one choice to speak for it elsewhere. */
const MIN_STEM_CHARACTERS = 2;

/** The keys for a segment, most specific first. Those with a neighbour keep 汽車が走る and 記者が話す apart. */
function keysAt(segments: readonly Segment[], i: number): [kind: string, key: string][] {
  const [before, { reading }, after] = [segments[i - 1], segments[i], segments[i + 1]];
  const keys: [string, string][] = [];
  if (after) keys.push(["before", `${reading}\t${after.reading}`]);
  if (before) keys.push(["after", `${before.reading}\t${reading}`]);
  return [...keys, ["word", reading]];
}

const withoutEnding = (text: string, ending: string): string => text.slice(0, text.length - ending.length);

/** The text that the user is likely to want for a segment, if the history has a say. */
export function recallWord(
  history: History,
  converter: Converter,
  segments: readonly Segment[],
  i: number,
  context: string,
): string | undefined {
  const exact = keysAt(segments, i)
    .map(([kind, key]) => history.get(kind, key))
    .find(Boolean);
  if (exact) return exact;
  // Having chosen 汽車が, the user gets 汽車は too, provided that the grammar allows it.
  const { reading, text, ending } = segments[i];
  const stem = history.get("stem", withoutEnding(reading, ending));
  if (stem === undefined) return undefined;
  const wanted = stem + ending;
  const isPossible =
    wanted === text || candidatesAt(converter, segments, i, context).some((other) => other.text === wanted);
  return isPossible ? wanted : undefined;
}

export function learnWord(segments: readonly Segment[], i: number): Entry[] {
  const { reading, text, ending } = segments[i];
  const entries = keysAt(segments, i).map(([kind, key]): Entry => [kind, key, text]);
  const stem = withoutEnding(reading, ending);
  if (stem.length >= MIN_STEM_CHARACTERS && text.endsWith(ending)) {
    entries.push(["stem", stem, withoutEnding(text, ending)]);
  }
  return entries;
}
