import type { Row } from "./split.ts";
import { headingKey } from "./table.ts";

const AXES = ["x", "y", "z"];
/** The search takes the square of the width, and a wider row is no header of points. */
const MAX_HEADINGS = 200;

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
