import { InputError, parseRecord, quote } from "@karakuri/core";
import { tourSchema } from "@karakuri/core/records/tour";
import { findColumn, findHeader, parseTable, type Row, SPACES, splitLine } from "@karakuri/table";
import { allNames, type Problem } from "../problem.ts";
import { looksLikeJson, parseJson } from "./json.ts";
import { withPlainLines } from "./read-problem.ts";
import { NAME } from "./sheet.ts";
import { idsOf, looksLikeTsplib, splitTsplib } from "./tsplib-file.ts";

interface Word {
  text: string;
  line: number;
}

/**
 * Reads the ids of someone's tour of a problem: from a TSPLIB tour, a `tour` record, a sheet with a column of
 * names, or a bare list of names or ids. Bare ids may count from 0.
 */
export function readTour(source: string, problem: Problem): number[] {
  const text = withPlainLines(source);
  if (looksLikeJson(text)) {
    return parseRecord(tourSchema, { value: Object(parseJson(text)), line: 1 }).stops.map(({ id }) => id);
  }
  if (looksLikeTsplib(text)) {
    const section = splitTsplib(text).get("TOUR_SECTION");
    if (!section) throw new InputError("has no TOUR_SECTION; expected a tour");
    return Array.from(idsOf(section), ({ id }) => id);
  }
  const names = allNames(problem);
  const known = new Set(names);
  const isHeader = (row: Row): boolean =>
    findColumn(row, NAME) >= 0 && !row.cells.some((cell) => known.has(cell));
  const sheet = findHeader(parseTable(text).rows, isHeader);
  if (!sheet) return idsOfWords(bareWords(text, known), names);
  const isOurs = ["order", "id", "name"].every((heading, column) => sheet.header.cells[column] === heading);
  const column = findColumn(sheet.header, isOurs ? ["id"] : NAME);
  const words = sheet.body.map(({ cells, line }) => ({ text: cells[column] ?? "", line }));
  return idsOfWords(words, isOurs ? [] : names);
}

/** A line is one name if it can be, and otherwise a run of names or ids. */
function bareWords(text: string, names: Set<string>): Word[] {
  return text.split("\n").flatMap((content, index) => {
    const whole = content.trim();
    const words = names.has(whole) ? [whole] : splitLine(whole.replace(/[,;[\]]/g, " "), SPACES);
    return words.map((word) => ({ text: word, line: index + 1 }));
  });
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
