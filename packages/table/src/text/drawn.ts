// Tables drawn with bars and rules: Markdown's, and those that database shells print.

/** Such as `| --- | ---: |`, `-----+-----` or `├───┼───┤`. */
const RULE = /^(?=.*[|+┼])(?=.*(?:--|:-|-:|─))[ |:+─-╿-]+$/m;
const BORDER = /^\s*[+─-╿][-=+─-╿]+\s*$/;
const ROW_COUNT = /^(?:\(\d+ rows?\)|\d+ rows? in set.*)$/;
const BAR = /(?<!\\)[|│]/;
const SEARCHED_CHARACTERS = 20_000;

export function isDrawn(text: string): boolean {
  const start = text.slice(0, SEARCHED_CHARACTERS);
  return BAR.test(start) && RULE.test(start);
}

function quoted(cell: string): string {
  return /["|]/.test(cell) ? `"${cell.replaceAll("\\|", "|").replaceAll('"', '""')}"` : cell;
}

function betweenBars(line: string): string {
  return line
    .replace(/^\s*[|│]|(?<!\\)[|│]\s*$/g, "")
    .split(BAR)
    .map((cell) => quoted(cell.trim().replace(/^(\*\*|`)(.+)\1$/, "$2")))
    .join("|");
}

/** The cells as plain text between bars, line for line. Paragraphs below the table are no part of it. */
export function fromDrawing(text: string): string {
  const lines = text.split("\n");
  const rule = lines.findIndex((line) => RULE.test(line));
  const lastRow = lines.findLastIndex((line) => BAR.test(line));
  const end = lines.findIndex((line, i) => i > lastRow && (line.trim() === "" || ROW_COUNT.test(line)));
  return lines
    .slice(0, end < 0 ? undefined : end)
    .map((line, i) => (i === rule || BORDER.test(line) ? "" : betweenBars(line)))
    .join("\n");
}
