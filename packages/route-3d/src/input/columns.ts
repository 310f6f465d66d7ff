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
/** Headings that mark a terminal as the end, wherever its columns stand. */
const END_WORDS = /^(to|end|target|dest|dst|終点)/;

/** The columns of x, y and z of each terminal that a header names, the start first. */
export function findTerminals(header: Row): number[][] {
  const rank = (stem: string): number =>
    END_WORDS.test(stem) ? Infinity : Number(/\d+/.exec(stem)?.[0] ?? 0);
  return findPointColumns(header)
    .sort((a, b) => rank(a.stem) - rank(b.stem) || 0)
    .map(({ columns }) => columns);
}

/** The column of names, or else the first that tells the rows apart, as colours and gauges do not. */
export function findNames(layout: Layout, used: Column[]): Column | undefined {
  const { rows } = layout;
  const numbersRows = (column: Column): boolean =>
    column.heading === "" && rows.every((row) => /^\d*$/.test(column.text(row)));
  const tellsApart = (column: Column): boolean =>
    new Set(rows.map((row) => column.text(row))).size === rows.length;
  const others = layout.others(used).filter((column) => !numbersRows(column));
  return layout.find(NAME_HEADINGS) ?? others.find(tellsApart) ?? others[0];
}
