import type { Row } from "../row.ts";

const AXES = ["x", "y", "z"];
/** The search takes the square of the width, and a wider row is no header of points. */
const MAX_HEADINGS = 200;

const UNIT = /[([]([^()[\]]*)[)\]]\s*$/;

/** A heading in the form to compare: `"Ｌａｔ (deg)"` and `"lat"` are the same, as are `"from_x"` and `"From X"`. */
export function headingKey(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(UNIT, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** What stands in brackets at a heading's end, in lower case. */
export function unitOf(heading: string): string | undefined {
  return UNIT.exec(heading.normalize("NFKC").toLowerCase())?.[1].trim();
}

/** The column that has the first of `names` to be found, or -1. */
export function findColumn(header: Row, names: readonly string[]): number {
  const keys = header.cells.map(headingKey);
  return names.map((name) => keys.indexOf(headingKey(name))).find((column) => column >= 0) ?? -1;
}

/** Whether cells are `0,1,2` or `1,2,3`, as pandas and people number their rows and columns. */
export function isNumbering(cells: string[]): boolean {
  return [0, 1].some((first) => cells.every((cell, i) => cell === String(first + i)));
}

/** The columns of one point. */
export interface PointColumns {
  /** What its headings share, as `headingKey` gives it: `from` for `From X`. */
  stem: string;
  /** Those of x, y and z. */
  columns: number[];
}

/** Finds each set of headings that differ only in an x, y or z, such as `x1 y1 z1` or `from_x from_y from_z`. */
export function findPointColumns({ cells }: Row): PointColumns[] {
  const keys = cells.length <= MAX_HEADINGS ? cells.map(headingKey) : [];
  const taken = new Set<number>();
  const points: PointColumns[] = [];
  for (const key of keys) {
    for (const { index } of key.matchAll(/x/g)) {
      const headingOf = (axis: string): string => key.slice(0, index) + axis + key.slice(index + 1);
      const columns = AXES.map((axis) =>
        keys.findIndex((other, i) => other === headingOf(axis) && !taken.has(i)),
      );
      if (columns.includes(-1)) continue;
      for (const column of columns) taken.add(column);
      points.push({ stem: headingOf(""), columns });
    }
  }
  return points;
}
