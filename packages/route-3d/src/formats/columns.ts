import { findColumn, findPointColumns, type Row } from "@karakuri/table";

const NAME_HEADINGS = [
  "name",
  "cable",
  "cable name",
  "wire",
  "label",
  "net",
  "名前",
  "名称",
  "ケーブル",
  "id",
];
/** Headings that mark a terminal as the end, wherever its columns stand. */
const END_WORDS = /^(to|end|target|dest|dst|終点)/;

/** Where a table keeps what. */
export interface Columns {
  /** x, y and z of each point in a row. */
  coordinates: number[];
  name?: number;
}

/** The columns of a header that names this many points. */
export function findColumns(header: Row, points: number, body: Row[] = []): Columns | undefined {
  const sets = findPointColumns(header);
  if (sets.length !== points) return undefined;
  const rank = (stem: string): number =>
    END_WORDS.test(stem) ? Infinity : Number(/\d+/.exec(stem)?.[0] ?? 0);
  const coordinates = sets.sort((a, b) => rank(a.stem) - rank(b.stem) || 0).flatMap(({ columns }) => columns);
  const named = findColumn(header, NAME_HEADINGS);
  return { coordinates, name: named >= 0 ? named : likeliestNames(header, body, coordinates) };
}

/** The first other column that tells the rows apart, as colours and gauges do not. Bare row numbers are no names. */
function likeliestNames({ cells: headings }: Row, body: Row[], coordinates: number[]): number | undefined {
  const numbersRows = (column: number): boolean =>
    headings[column] === "" && body.every(({ cells }) => /^\d*$/.test(cells[column] ?? ""));
  const others = [...headings.keys()].filter(
    (column) => !coordinates.includes(column) && !numbersRows(column),
  );
  return (
    others.find((column) => new Set(body.map(({ cells }) => cells[column])).size === body.length) ?? others[0]
  );
}
