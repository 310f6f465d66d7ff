import { findColumn, headingKey, type Row } from "@karakuri/table";

const AXES = ["x", "y", "z"];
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

/**
 * Finds `points` sets of headings that differ only in an x, y or z, such as `x1 y1 z1` or `from_x from_y from_z`.
 * Any other column may hold the names.
 */
export function findColumns(header: Row, points: number): Columns | undefined {
  const keys = header.cells.map(headingKey);
  const taken = new Set<number>();
  const sets: { stem: string; columns: number[] }[] = [];
  for (const key of keys) {
    for (const { index } of key.matchAll(/x/g)) {
      const headingOf = (axis: string): string => key.slice(0, index) + axis + key.slice(index + 1);
      const columns = AXES.map((axis) =>
        keys.findIndex((other, i) => other === headingOf(axis) && !taken.has(i)),
      );
      if (columns.includes(-1)) continue;
      for (const column of columns) taken.add(column);
      sets.push({ stem: headingOf(""), columns });
    }
  }
  if (sets.length !== points) return undefined;
  const rank = (stem: string): number =>
    END_WORDS.test(stem) ? Infinity : Number(/\d+/.exec(stem)?.[0] ?? 0);
  sets.sort((a, b) => rank(a.stem) - rank(b.stem) || 0);
  const named = findColumn(header, NAME_HEADINGS);
  const name = named >= 0 ? named : keys.findIndex((_, column) => !taken.has(column));
  return { coordinates: sets.flatMap(({ columns }) => columns), name: name >= 0 ? name : undefined };
}
