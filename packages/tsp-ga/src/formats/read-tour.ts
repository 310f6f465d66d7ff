import { InputError, parseRecord, plainText, quote } from "@karakuri/core";
import { tourSchema } from "@karakuri/core/records/tour";
import {
  allNames,
  idsOf,
  looksLikeJson,
  looksLikeTsplib,
  NAME,
  oneLine,
  type Places,
  parseJson,
  placeAt,
  readNetwork,
  splitTsplib,
} from "@karakuri/places";
import {
  findColumn,
  headerOf,
  layOut,
  MARKS,
  parseTable,
  type Row,
  SPACES,
  splitLine,
} from "@karakuri/table";
import type { Problem } from "../problem.ts";

interface Word {
  text: string;
  line?: number;
}

/** A stop of a tour that this tool wrote: its name, and its id in the input of that run. */
type SavedStop = Word & { id: string };

/** In one name. */
const MOST_WORDS = 20;
const ORDER = ["order", "sequence", "seq", "順番", "順序"];

/**
 * Reads the ids of someone's tour of a problem: from a TSPLIB tour, a `tour` record, a map file, a sheet with a
 * column of names, or a bare list of names or ids. Bare ids may count from 0.
 */
export function readTour(source: string, problem: Problem): number[] {
  const text = plainText(source);
  if (/^\s*<\??(?:xml|gpx|kml)\b|"type":\s*"FeatureCollection"/.test(text.slice(0, 100)))
    return idsOfMapped(readNetwork(text).places, problem);
  if (looksLikeJson(text)) {
    const { stops } = parseRecord(tourSchema, { value: Object(parseJson(text)), line: 1 });
    return idsOfSaved(
      stops.map(({ id, name }) => ({ id: String(id), text: name, line: 1 })),
      problem,
    );
  }
  if (looksLikeTsplib(text)) {
    const section = splitTsplib(text).get("TOUR_SECTION");
    if (!section) throw new InputError("has no TOUR_SECTION; expected a tour");
    return Array.from(idsOf(section), ({ id }) => id);
  }
  const names = allNames(problem.places);
  const known = new Set(names);
  const isHeader = (row: Row): boolean =>
    findColumn(row, NAME) >= 0 && !row.cells.some((cell) => known.has(cell));
  const table = parseTable(text, { candidates: MARKS });
  if (!headerOf(table, isHeader)) return idsOfWords(bareWords(text, known), names);
  const { header = table.rows[0], rows: body } = layOut(table, { isHeader, holdsWords: true });
  checkSorted(header, body);
  const column = findColumn(header, NAME);
  const words = body.map(({ cells, line }) => ({ text: cells[column] ?? "", line }));
  const isOurs = ["order", "id", "name"].every((heading, i) => header.cells[i] === heading);
  if (!isOurs) return idsOfWords(words, names);
  return idsOfSaved(
    words.map((word, i) => ({ ...word, id: body[i].cells[1] ?? "" })),
    problem,
  );
}

/** Rows that are numbered out of turn may have been sorted by something else, or moved on purpose. */
function checkSorted(header: Row, body: Row[]): void {
  const column = findColumn(header, ORDER);
  const turns = body.map(({ cells }) => Number(cells[column]));
  const sorted = turns.toSorted((a, b) => a - b);
  const odd = turns.findIndex((turn, i) => turn !== sorted[i]);
  if (odd < 0 || sorted[0] > 1 || !sorted.every((turn, i) => turn === sorted[0] + i)) return;
  throw new InputError(
    `its rows do not follow the column ${quote(header.cells[column])}; sort them by it, or remove it to measure them as they stand`,
    { line: body[odd].line },
  );
}

/** An id is a position in one file. The same places may since have been sorted, so their names come first. */
function idsOfSaved(stops: SavedStop[], problem: Problem): number[] {
  const names = allNames(problem.places);
  const known = new Set(names);
  const hasMoved = ({ id, text }: SavedStop): boolean => known.has(text) && text !== names[Number(id) - 1];
  if (stops.some(hasMoved)) return idsOfWords(stops, names);
  return idsOfWords(
    stops.map(({ id, line }) => ({ text: id, line })),
    [],
  );
}

/** A map file's points go by name and position, so that namesakes keep apart. */
function idsOfMapped(stops: Places, { places }: Problem): number[] {
  const keysOf = (list: Places): string[] =>
    allNames(list).map((name, place) => {
      const { lat, lon } = placeAt(list, place);
      const position = places.positions ? ` at ${lat?.toFixed(5)}, ${lon?.toFixed(5)}` : "";
      return oneLine(name) + position;
    });
  return idsOfWords(
    keysOf(stops).map((text) => ({ text })),
    keysOf(places),
  );
}

/** A line is one name if it can be, and otherwise a run of names or ids. */
function bareWords(text: string, names: Set<string>): Word[] {
  const byWords = new Map([...names].map((name) => [wordsIn(oneLine(name)).join(" "), name]));
  return text.split("\n").flatMap((content, index) => {
    const whole = content.trim();
    const run = names.has(whole) ? [whole] : (namesIn(wordsIn(whole), byWords) ?? wordsIn(whole));
    return run.map((word) => ({ text: word, line: index + 1 }));
  });
}

function wordsIn(text: string): string[] {
  return splitLine(text.replace(/[,;[\]]/g, " "), SPACES);
}

/** Joins words into names, which may have spaces. Where that can be done in two ways, the longer name wins. */
function namesIn(words: string[], byWords: Map<string, string>): string[] | undefined {
  const nameAt = (start: number, end: number): string | undefined =>
    byWords.get(words.slice(start, end).join(" "));
  // Where the name that begins at each word ends, if all the words after it make names too; else 0.
  const ends = new Int32Array(words.length);
  for (let start = words.length - 1; start >= 0; start--) {
    for (let end = start + 1; end <= Math.min(words.length, start + MOST_WORDS); end++) {
      if ((end === words.length || ends[end] > 0) && nameAt(start, end) !== undefined) ends[start] = end;
    }
  }
  if (ends[0] === 0) return undefined;
  const found: string[] = [];
  for (let start = 0; start < words.length; start = ends[start]) found.push(nameAt(start, ends[start]) ?? "");
  return found;
}

function idsOfWords(words: Word[], names: string[]): number[] {
  const idsByName = new Map<string, number[]>();
  for (const [place, name] of names.entries()) {
    if (!idsByName.get(name)?.push(place + 1)) idsByName.set(name, [place + 1]);
  }
  const stranger = words.find(({ text }) => !idsByName.has(text));
  if (!stranger) {
    // Places that share a name are taken in the order of the input.
    const visits = new Map<string, number>();
    return words.map(({ text }) => {
      const ids = idsByName.get(text) ?? [];
      const visit = visits.get(text) ?? 0;
      visits.set(text, visit + 1);
      return ids[visit % ids.length];
    });
  }
  if (!words.every(({ text }) => /^\d+$/.test(text))) {
    throw new InputError(`has ${quote(stranger.text)}; expected the names of the places, or their ids`, {
      line: stranger.line,
    });
  }
  const ids = words.map(({ text }) => Number(text));
  return ids.includes(0) ? ids.map((id) => id + 1) : ids;
}
