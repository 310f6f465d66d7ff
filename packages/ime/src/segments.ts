import { type Dictionary, isFunctional } from "@karakuri/ime-dictionary";
import { isGap, type Word } from "./word.ts";

/**
 * Groups words into segments (bunsetsu). Up to the last of `boundaries` the groups are the ones they mark;
 * from there on the grammar decides.
 */
export function groupSegments(
  words: Word[],
  boundaries: readonly number[],
  dictionary: Dictionary,
): Word[][] {
  const groups: Word[][] = [];
  const forcedEnd = boundaries.at(-1) ?? 0;
  let offset = 0;
  for (const [i, word] of words.entries()) {
    const before = words[i - 1];
    const splits =
      offset <= forcedEnd
        ? offset === 0 || boundaries.includes(offset)
        : isGap(word) || isGap(before) || dictionary.splitsSegment(before.rightId, word.leftId);
    if (splits) groups.push([word]);
    else groups[groups.length - 1].push(word);
    offset += word.reading.length;
  }
  return groups;
}

/** How many of a segment's words come before its closing particles, auxiliaries and signs. At least one. */
export function stemSize(words: Word[]): number {
  let size = words.length;
  while (size > 1 && isFunctional(words[size - 1].leftId) && words[size - 1].text === words[size - 1].reading)
    size--;
  return size;
}
