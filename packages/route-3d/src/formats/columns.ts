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

/** The columns of a header that names this many points. Any other column may hold the names. */
export function findColumns(header: Row, points: number): Columns | undefined {
  const sets = findPointColumns(header);
  if (sets.length !== points) return undefined;
  const rank = (stem: string): number =>
    END_WORDS.test(stem) ? Infinity : Number(/\d+/.exec(stem)?.[0] ?? 0);
  const coordinates = sets.sort((a, b) => rank(a.stem) - rank(b.stem) || 0).flatMap(({ columns }) => columns);
  const named = findColumn(header, NAME_HEADINGS);
  const name = named >= 0 ? named : header.cells.findIndex((_, column) => !coordinates.includes(column));
  return { coordinates, name: name >= 0 ? name : undefined };
}
