import { shorten, TEXT_SIZE, textWidth } from "./text.ts";

/** A number, a word of an alphabet, or any one character, with the spaces and marks that follow it. */
const WORD = /(?:\d+|[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}]+|.)[^\p{L}\p{N}]*/gsu;
/** A longer word is taken in pieces, so that the piece in which it differs has room. */
const PIECE = /.{1,12}/gsu;

const wordsOf = (text: string): string[] =>
  (text.match(WORD) ?? []).flatMap((word) => word.match(PIECE) ?? []);

function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string | undefined): Item[][] {
  const groups = new Map<string | undefined, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** For each of some different lists of words, the places at which it parts from lists that begin as it does. */
export function tellingPlaces(lists: string[][]): number[][] {
  const telling = lists.map((): number[] => []);
  let alike = [[...lists.keys()]];
  for (let place = 0; alike.length > 0; place++) {
    alike = alike.flatMap((group) => {
      const parts = groupsOf(group, (i) => lists[i][place]);
      if (parts.length > 1) for (const i of group) telling[i].push(place);
      return parts.filter((part) => part.length > 1 && place < lists[part[0]].length);
    });
  }
  return telling;
}

/** Keeps the telling words, last first, and then as much as fits of what leads up to the last and follows it. */
function abridge(words: string[], telling: number[], maxWidth: number, size: number): string {
  const kept = new Set<number>();
  const spell = (): string =>
    words.map((word, i) => (kept.has(i) ? word : i === 0 || kept.has(i - 1) ? "…" : "")).join("");
  const keep = (place: number): boolean => {
    if (kept.has(place)) return true;
    kept.add(place);
    if (kept.size === 1 || textWidth(spell(), size) <= maxWidth) return true;
    kept.delete(place);
    return false;
  };
  const last = Math.min(telling[telling.length - 1], words.length - 1);
  for (const place of [last, ...telling.toReversed(), last - 1]) keep(place);
  for (let place = last + 1; place < words.length && keep(place); ) place++;
  for (let place = 0; place < last && keep(place); ) place++;
  return spell().replaceAll(" …", "…");
}

/**
 * Shortens names to a width. A name loses its end, unless it would then read as another does: then it keeps the
 * words in which they differ, as in `Northgate…Building A`.
 */
export function tellApart(texts: string[], maxWidth: number, size = TEXT_SIZE): string[] {
  const cut = (text: string): string => shorten(text, maxWidth, size);
  const long = [...new Set(texts.filter((text) => cut(text) !== text))];
  const words = long.map(wordsOf);
  const telling = tellingPlaces(words);
  const confused = groupsOf([...long.keys()], (i) => cut(long[i])).filter((group) => group.length > 1);
  const abridged = new Map(
    confused.flat().map((i) => [long[i], abridge(words[i], telling[i], maxWidth, size)]),
  );
  return texts.map((text) => cut(abridged.get(text) ?? text));
}
