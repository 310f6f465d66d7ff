import { InputError, quote } from "@karakuri/core";
import type { TableOptions } from "@karakuri/table";
import type { Problem } from "../problem.ts";
import { type CableSurroundings, cablesProblem } from "./cables.ts";
import { withLineFeeds } from "./lines.ts";
import { parseMaze } from "./maze.ts";
import { looksLikeNumberlink, parseNumberlink } from "./numberlink.ts";
import { pairsProblem, type Surroundings } from "./pairs.ts";
import { type PointRow, type PointTable, parsePointTable } from "./point-table.ts";

export const INPUT_FORMATS = ["pairs", "cables", "maze", "numberlink"] as const;

/** A format is known from this many characters. */
const OPENING = 20_000;
/** Two numbers side by side, as no maze has them. */
const TABLE_CELLS = /\d[ \t,;|"]+[-+.]*\d/;

export interface ParseOptions extends CableSurroundings, TableOptions {
  /** Found from the text if left out. */
  inputFormat?: Problem["kind"];
}

/** Reads pairs, a list of cables, a maze or a Numberlink problem. */
export function parseProblem(source: string, options: ParseOptions = {}): Problem {
  const text = withLineFeeds(source);
  const format = options.inputFormat ?? detect(text.slice(0, OPENING).normalize("NFKC"), options);
  if (format === "maze" || format === "numberlink") {
    const extra = (["size", "walls", "margin"] as const).find((key) => options[key] !== undefined);
    if (extra) throw new InputError(`a ${format} problem has its own grid; leave out --${extra}`);
    return format === "maze" ? parseMaze(text) : parseNumberlink(text);
  }
  const table = parsePointTable(text, 2, options);
  return tableProblem(table.rows, format === "table" ? kindOfTable(table, options) : format, options);
}

export function tableProblem(rows: PointRow[], kind: "pairs" | "cables", options: ParseOptions): Problem {
  if (kind === "cables") return cablesProblem(rows, options);
  if (options.margin !== undefined) {
    throw new InputError("--margin is for named cables; for pairs, give a larger --size");
  }
  return pairsProblem(rows, options);
}

function detect(opening: string, { delimiter }: TableOptions): "table" | "maze" | "numberlink" {
  if (looksLikeNumberlink(opening)) return "numberlink";
  if (delimiter !== undefined || TABLE_CELLS.test(opening)) return "table";
  if (/^[^#\n]+#|^#\S|^#$|^[sg.]+[ \t]*$/im.test(opening)) return "maze";
  const [firstLine] = opening.trim().split("\n", 1);
  const wanted = "pairs (six whole numbers a line), a table of cables, a maze or a Numberlink problem";
  throw new InputError(`found ${quote(firstLine)} and no coordinates; expected ${wanted}`);
}

/** Cables have names. Bare numbers are cells, unless a model with units of its own leaves that in doubt. */
function kindOfTable({ rows, hasHeader, hasNames }: PointTable, { walls }: Surroundings): "pairs" | "cables" {
  if (hasNames) return "cables";
  if (!walls?.placement) return "pairs";
  if (rows.some(({ points }) => points.flat().some((at) => at < 0 || !Number.isInteger(at)))) return "cables";
  if (!hasHeader) return "pairs";
  throw new InputError(
    "with no column of names, these may be cells or the model's units; give --input-format pairs or cables",
  );
}
