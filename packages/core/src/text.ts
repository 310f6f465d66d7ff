import { eastAsianWidth } from "get-east-asian-width";

/** Turns CR LF and CR into LF. `paste` leaves the CR of a Windows line before its tab, where it ends no line. */
export function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r(?=\t)/g, "").replace(/\r\n?/g, "\n") : text;
}

/** A whole text as an `Input` gives it, for a library's caller: no byte-order mark, and LF line ends. */
export function plainText(text: string): string {
  return withLineFeeds(text.startsWith("\ufeff") ? text.slice(1) : text);
}

/** The lines of a whole text, whatever their ends. */
export function linesOf(text: string): string[] {
  return plainText(text).split("\n");
}

/** How many cells of a terminal a text takes. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "")) {
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}

/**
 * Lines up rows of cells, two spaces apart. A line break in a cell becomes a space.
 *
 * @param sides An `l` or `r` for each column. The last serves the rest too.
 */
export function alignColumns(rows: readonly (readonly string[])[], sides: string): string[] {
  const flat = rows.map((row) => row.map((cell) => cell.replace(/[\t\n\r]+/g, " ")));
  const widths: number[] = [];
  for (const row of flat) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const align = (cell: string, column: number): string => {
    const gap = " ".repeat(widths[column] - widthOf(cell));
    return (sides[column] ?? sides.at(-1)) === "r" ? gap + cell : cell + gap;
  };
  return flat.map((row) => row.map(align).join("  ").trimEnd());
}
