import { type Input, InputError, pastLimit } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import {
  findPointColumns,
  isNumbering,
  type Layout,
  layOut,
  looksNumeric,
  parseTable,
  type Row,
  readTable,
  SPACES,
  type Table,
  type TableOptions,
} from "@karakuri/table";
import { type LineReader, MAX_COORDINATE } from "@karakuri/voxel/mesh";
import type { Cloud } from "../shape.ts";
import { findPitch } from "./pitch.ts";

const MAX_PLAIN_LINES = 16_000_000;
const MAX_TABLE_LINES = 2_000_000;
/** Fewer may count up by chance. */
const LEAST_NUMBERED_ROWS = 4;
const AXIS_NAMES = ["x", "y", "z"];

const ROW_NUMBER_HEADINGS = ["", "id", "index", "no", "number", "point", "pointid"];
/** As `model-decode --format xyz` writes it. */
const PLAIN_LINE = /^(-?\d{1,9}) (-?\d{1,9}) (-?\d{1,9})$/;

const isHeader = (row: Row): boolean => findPointColumns(row).length > 0;

/** Plain lines skip the table reader, to save memory. */
export class XyzReader implements LineReader<Cloud> {
  private readonly plain = new GrowingList(Float64Array);
  private isPlain: boolean;
  private readonly lines: string[] = [];

  constructor(private readonly options: TableOptions) {
    this.isPlain = options.header !== "yes";
  }

  add(text: string, line: number): void {
    const match = this.isPlain ? PLAIN_LINE.exec(text) : null;
    if (match) for (let i = 1; i <= 3; i++) this.plain.push(Number(match[i]));
    else if (text !== "") this.isPlain = false;
    if (line > MAX_PLAIN_LINES) throw pastLimit(MAX_PLAIN_LINES, "lines", { line });
    if (!this.isPlain && line > MAX_TABLE_LINES)
      throw pastLimit(MAX_TABLE_LINES, 'lines that are not plain "x y z"', { line });
    if (line <= MAX_TABLE_LINES) this.lines.push(text);
  }

  finish(): Cloud {
    if (this.isPlain) return cloudOf(this.plain.view());
    return cloudOf(pointsIn(parseTable(this.lines.join("\n"), this.options)));
  }
}

export async function readXyzWorkbook(input: Input, options: TableOptions): Promise<Cloud> {
  return cloudOf(pointsIn(await readTable(input, options, { isHeader })));
}

/** Whole numbers and the centres of a lattice are voxels, and any others are points. */
function cloudOf(points: Float64Array): Cloud {
  if (points.length === 0) throw new InputError("there is no voxel; expected lines of x y z");
  const areVoxels = points.every(Number.isInteger);
  return {
    kind: "cloud",
    up: "y",
    voxelSize: areVoxels ? 1 : (findPitch(points) ?? 0),
    corner: areVoxels ? [-0.5, -0.5, -0.5] : undefined,
    forEach(visit): void {
      for (let i = 0; i < points.length; i += 3) visit(points[i], points[i + 1], points[i + 2]);
    },
  };
}

function pointsIn(table: Table): Float64Array {
  // A scanner's PTS file begins with the number of points, and colours may follow x y z with no heading.
  const layout = layOut(table, { isHeader, mayBeCounted: true, isRagged: table.delimiter === SPACES });
  const axes = findAxes(layout).map((index, axis) => layout.at(index, AXIS_NAMES[axis]));
  const range = { min: -MAX_COORDINATE, max: MAX_COORDINATE };
  return new Float64Array(3 * layout.rows.length).map((_, i) =>
    axes[i % 3].number(layout.rows[Math.floor(i / 3)], range),
  );
}

/** The columns headed x, y and z, or the first such set as `px`, `py` and `pz`, or else the first three. */
function findAxes({ header, isKnown, columns, rows }: Layout): number[] {
  if (header && isKnown) {
    const sets = findPointColumns(header);
    return (sets.find(({ stem }) => stem === "") ?? sets[0]).columns;
  }
  if (header && columns.length > AXIS_NAMES.length && ROW_NUMBER_HEADINGS.includes(columns[0].key)) {
    throw new InputError("the first column numbers the rows; expected others headed x, y and z", {
      line: header.line,
    });
  }
  if (isNumbered(rows)) {
    throw new InputError("the first column may number the rows; add a header that names x, y and z", {
      line: rows[0].line,
    });
  }
  return [0, 1, 2];
}

function isNumbered(rows: Row[]): boolean {
  return (
    rows.length >= LEAST_NUMBERED_ROWS &&
    rows.every(({ cells }) => looksNumeric(cells[AXIS_NAMES.length] ?? "")) &&
    isNumbering(rows.map(({ cells }) => cells[0]))
  );
}
