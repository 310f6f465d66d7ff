import { counted, plural } from "@karakuri/core";
import type { Dig } from "@karakuri/core/records/dig";

const PAGE_COLUMNS = 100;

const ENDINGS = {
  optimal: "proved optimal",
  converged: "best found, not proved",
  time: "best found in the time",
  interrupt: "interrupted",
};

/** Each tool's initial, or if two tools share one, letters in order. */
function markOf({ tools }: Dig): Map<string, string> {
  const initials = tools.map(({ name }) => name.charAt(0).toUpperCase());
  const areClear = new Set(initials).size === tools.length && initials.every((mark) => /^[A-Z]$/.test(mark));
  return new Map(tools.map(({ name }, i) => [name, areClear ? initials[i] : String.fromCharCode(65 + i)]));
}

function drawGrid(title: string, cells: string[][]): string[] {
  const columns = cells[0].map((_, x) => String(x));
  const width = 1 + [...columns, ...cells.flat()].reduce((most, cell) => Math.max(most, cell.length), 0);
  const line = (label: string, row: string[]): string =>
    `${label.padStart(2)} ${row.map((cell) => cell.padStart(width)).join("")}`;
  const lines = [line("", columns), ...cells.map((row, y) => line(String(y), row))];
  return [`    ${title}`.padEnd(lines[0].length), ...lines];
}

function drawHits(dig: Dig, marks: Map<string, string>): string[] {
  const struck = dig.wall.map((row) => row.map(() => ""));
  for (const { tool, x, y } of dig.hits) struck[y][x] += marks.get(tool);
  const shorten = (text: string): string =>
    [...text]
      .sort()
      .join("")
      .replace(/(.)\1+/g, (run, mark) => `${run.length}${mark}`);
  return drawGrid(
    "hits",
    struck.map((row, y) => row.map((text, x) => shorten(text) || String(dig.wall[y][x]))),
  );
}

function drawAfter({ after, reveal, expose }: Dig): string[] {
  const open = expose ? 0 : reveal;
  return drawGrid(
    "after",
    after.map((row) => row.map((depth) => (depth <= open ? "." : String(depth)))),
  );
}

/** A summary, the wall with its hits, the wall that they leave, and each tool's cells. */
export function describeDig(dig: Dig): string {
  const marks = markOf(dig);
  const found = `${dig.found} of ${dig.total} ${plural(dig.total, dig.expose ? "cell" : "placement")} ${dig.expose ? "bare" : "found"}`;
  const summary = `${found} with ${counted(dig.hits.length, "hit")}, cost ${dig.cost} (${ENDINGS[dig.stopped]})`;
  const [hits, after] = [drawHits(dig, marks), drawAfter(dig)];
  const beside = hits.map((line, i) => `${line}  ${after[i]}`);
  const drawing = beside[1].length <= PAGE_COLUMNS ? beside : [...hits, ...after];
  const lists = dig.tools.flatMap(({ name }) => {
    const cells = dig.hits.filter(({ tool }) => tool === name).map(({ x, y }) => `${x},${y}`);
    return cells.length > 0 ? [`${marks.get(name)} ${name}: ${cells.join(" ")}`] : [];
  });
  const heading = dig.name === undefined ? summary : `${dig.name}: ${summary}`;
  return [heading, ...drawing, ...lists].map((line) => line.trimEnd()).join("\n");
}
