import { type Column, findPointColumns, type Layout, type Row } from "@karakuri/table";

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

/** These match a heading's key, which for a point is without its x, y or z. */
const END_WORDS = /^(to|end|target|dest|dst|終点)/;
export const WAY_POINT_WORDS = /^(via|clip|clamp|waypoint|wp|経由点?)s?\d*$/;
export const DIRECTION_WORDS =
  /^(from|to|start|end|source|target|始点|終点)?(exit)?(direction|dir|normal|方向|[dn](?=\d)|(?<=.)[dn])(from|to|start|end|\d)?$/;

/** Orders the headings of starts before those of ends, and numbered ones by their number. */
export function rankOf(key: string): number {
  const words = key.replace(/^(exit)?(direction|dir|normal)/, "");
  return END_WORDS.test(words) ? Infinity : Number(/\d+/.exec(key)?.[0] ?? 0);
}

/** Each set of x, y and z columns whose stem passes a test, by rank. */
export function findPoints(
  header: Row,
  isWanted: (stem: string) => boolean,
): { stem: string; columns: number[] }[] {
  return findPointColumns(header)
    .filter(({ stem }) => isWanted(stem))
    .sort((a, b) => rankOf(a.stem) - rankOf(b.stem) || 0);
}

/** The columns of x, y and z of each terminal that a header names, the start first. */
export function findTerminals(header: Row): number[][] {
  const isTerminal = (stem: string): boolean => !WAY_POINT_WORDS.test(stem) && !DIRECTION_WORDS.test(stem);
  return findPoints(header, isTerminal).map(({ columns }) => columns);
}

/** The column of names, or else the first that tells the rows apart, as colours and gauges do not. */
export function findNames(layout: Layout, others: Column[]): Column | undefined {
  const tellsApart = (column: Column): boolean =>
    new Set(layout.rows.map((row) => column.text(row))).size === layout.rows.length;
  return layout.find(NAME_HEADINGS) ?? others.find(tellsApart) ?? others[0];
}

/** Whether a column holds bare row numbers, as pandas writes them. */
export function numbersRows({ rows }: Layout, column: Column): boolean {
  return column.heading === "" && rows.every((row) => /^\d*$/.test(column.text(row)));
}
