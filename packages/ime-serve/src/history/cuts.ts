// Learning where segments end. An entry maps the reading of a few segments to the user's way of cutting it.
import { readingOf } from "@karakuri/ime";
import { endsOf } from "../segments.ts";
import type { History } from "./history.ts";
import type { Entry } from "./history-file.ts";

const KIND = "cut";
const SEPARATOR = "\t";
/** The most of the converter's own segments that one entry replaces. */
const MAX_RUN = 4;

type Segments = readonly { reading: string }[];

/** The converter's segments, cut again wherever the user has done so before, and the keys that said so. */
export function recallCuts(history: History, natural: Segments): { segments: Segments; keys: string[] } {
  const segments: { reading: string }[] = [];
  const keys: string[] = [];
  for (let i = 0; i < natural.length; ) {
    let size = Math.min(MAX_RUN, natural.length - i);
    while (size > 0 && !piecesOf(history, readingOf(natural.slice(i, i + size)))) size--;
    const key = readingOf(natural.slice(i, i + Math.max(size, 1)));
    segments.push(...(piecesOf(history, key) ?? [key]).map((reading) => ({ reading })));
    if (size > 0) keys.push(key);
    i += Math.max(size, 1);
  }
  return { segments, keys };
}

function piecesOf(history: History, reading: string): string[] | undefined {
  const pieces = history.get(KIND, reading)?.split(SEPARATOR);
  return pieces?.join("") === reading ? pieces : undefined;
}

/** Entries for each stretch that the user cut otherwise than the converter. They replace those that were used. */
export function learnCuts(history: History, natural: Segments, chosen: Segments): Entry[] {
  const entries = recallCuts(history, natural).keys.map((key): Entry => [KIND, key, ""]);
  const naturalEnds = endsOf(natural);
  let [chosenFrom, naturalFrom] = [0, 0];
  for (const [i, end] of endsOf(chosen).entries()) {
    const naturalTo = naturalEnds.indexOf(end) + 1;
    if (naturalTo === 0) continue;
    const pieces = chosen.slice(chosenFrom, i + 1).map(({ reading }) => reading);
    const run = naturalTo - naturalFrom;
    if ((pieces.length > 1 || run > 1) && run <= MAX_RUN)
      entries.push([KIND, pieces.join(""), pieces.join(SEPARATOR)]);
    [chosenFrom, naturalFrom] = [i + 1, naturalTo];
  }
  return entries;
}
