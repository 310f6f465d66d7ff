import { InputError, plainText, quote } from "@karakuri/core";
import { parseTable, type Table, type TableOptions } from "@karakuri/table";
import type { Harness } from "../harness/harness.ts";
import { type CableSurroundings, cablesProblem } from "../problem/cables.ts";
import {
  type HarnessOptions,
  harnessOfRows,
  isMesh,
  needsHarness,
  type Part,
} from "../problem/harness-of-rows.ts";
import { pairsProblem, type Surroundings } from "../problem/pairs.ts";
import { checkPairCount, type Problem, type Room } from "../problem/problem.ts";
import { parseMaze } from "./maze.ts";
import { looksLikeNumberlink, parseNumberlink } from "./numberlink.ts";
import { type PointTable, readPointTable } from "./point-table.ts";

export const INPUT_FORMATS = ["pairs", "cables", "maze", "numberlink"] as const;

/** A format is known from this many characters. */
const OPENING = 20_000;
/** Two numbers side by side, as no maze has them. */
const TABLE_CELLS = /\d[ \t,;|"]+[-+.]*\d/;

export interface ParseOptions extends Omit<CableSurroundings, "walls">, HarnessOptions, TableOptions {
  /** One part, or those of an assembly in shared coordinates. */
  walls?: Part | Part[];
  /** Found from the text if left out. */
  inputFormat?: Problem["kind"];
}

/** Reads pairs, a list of cables, a maze or a Numberlink problem. */
export function parseProblem(source: string, options: ParseOptions = {}): Problem | Harness {
  const text = plainText(source);
  const format = options.inputFormat ?? detect(text.slice(0, OPENING).normalize("NFKC"), options);
  if (format === "maze" || format === "numberlink") {
    const extra = (["size", "walls", "margin", "smooth", "diameter"] as const).find((key) =>
      [options[key] ?? []].flat().some((value) => value !== false),
    );
    if (extra) throw new InputError(`a ${format} problem has its own grid; leave out --${extra}`);
    return format === "maze" ? parseMaze(text) : parseNumberlink(text);
  }
  return problemOfTable(parseRows(text, options), options);
}

/** Splitting millions of rows only to refuse them would take long. Some rows may be titles or comments. */
export function parseRows(text: string, options: TableOptions): Table {
  const filledLine = /\S[^\n]*/g;
  let lines = 0;
  while (filledLine.test(text)) lines++;
  checkPairCount(lines / 2);
  return parseTable(text, options);
}

export function problemOfTable(table: Table, options: ParseOptions): Problem | Harness {
  return problemOfRows(readPointTable(table, 2), options);
}

export function problemOfRows(table: PointTable, given: ParseOptions): Problem | Harness {
  const { rows } = table;
  const options = { ...given, smooth: given.smooth || table.hasBendRadius };
  const parts = [options.walls ?? []].flat();
  if (needsHarness(rows, parts, options)) {
    if (options.inputFormat === "pairs") {
      throw new InputError("pairs keep to one grid of voxels; meshes, diameters and --smooth are for cables");
    }
    if (options.size) throw new InputError("these cables are not routed on a grid; leave out --size");
    return harnessOfRows(rows, parts, options);
  }
  const surroundings = { ...options, walls: parts.find((part): part is Room => !isMesh(part)) };
  if ((options.inputFormat ?? kindOfTable(table, surroundings)) === "cables")
    return cablesProblem(rows, surroundings);
  if (options.margin !== undefined) {
    throw new InputError("--margin is for named cables; for pairs, give a larger --size");
  }
  if (surroundings.walls?.placement && !options.inputFormat) {
    options.onWarning?.(
      "took the numbers for cells; for the model's units, name the cables or give --input-format cables",
    );
  }
  return pairsProblem(rows, surroundings);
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
