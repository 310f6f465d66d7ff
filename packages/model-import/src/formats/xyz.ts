import { InputError, pastLimit } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import {
  findHeader,
  findPointColumns,
  headingKey,
  isNumbering,
  looksNumeric,
  parseTable,
  type Row,
  type TableOptions,
} from "@karakuri/table";
import { type LineReader, MAX_COORDINATE } from "@karakuri/voxel/mesh";
import type { Cloud } from "../shape.ts";
import { findPitch } from "./pitch.ts";

const MAX_PLAIN_LINES = 16_000_000;
const MAX_TABLE_LINES = 2_000_000;
const MAX_TITLE_ROWS = 10;
/** Fewer may count up by chance. */
const LEAST_NUMBERED_ROWS = 4;
const AXIS_NAMES = ["x", "y", "z"];

const ROW_NUMBER_HEADINGS = ["", "id", "index", "no", "number", "point", "pointid"];
/** As `model-decode --format xyz` writes it. */
const PLAIN_LINE = /^(-?\d{1,9}) (-?\d{1,9}) (-?\d{1,9})$/;

interface PointTable {
  /** Those of x, y and z. */
  columns: number[];
  body: Row[];
}

/** Whole numbers and the centres of a lattice are voxels, and any others are points. Plain lines skip the table reader, to save memory. */
export class XyzReader implements LineReader<Cloud> {
  private readonly plain = new GrowingList(Float64Array);
  private isPlain = true;
  private readonly lines: string[] = [];

  constructor(private readonly options: TableOptions) {}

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
    const points = this.isPlain ? this.plain.view() : readTable(this.lines.join("\n"), this.options);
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
}

function readTable(text: string, options: TableOptions): Float64Array {
  const { rows, numbers } = parseTable(text, options);
  const { columns, body } = findHeadedPoints(rows) ?? findBarePoints(rows);
  const points = new GrowingList(Float64Array);
  for (const row of body) {
    for (const [axis, column] of columns.entries()) {
      const value = numbers.read(row, column, AXIS_NAMES[axis]);
      if (Math.abs(value) > MAX_COORDINATE) {
        const message = `${AXIS_NAMES[axis]} is ${value}; expected at most ${MAX_COORDINATE}`;
        throw new InputError(message, { line: row.line });
      }
      points.push(value);
    }
  }
  return points.view();
}

/** Takes the columns headed x, y and z, or else the first such set as `px`, `py` and `pz`. */
function findHeadedPoints(rows: Row[]): PointTable | undefined {
  const headed = findHeader(rows, (row) => findPointColumns(row).length > 0);
  if (!headed) return undefined;
  const sets = findPointColumns(headed.header);
  return { columns: (sets.find(({ stem }) => stem === "") ?? sets[0]).columns, body: headed.body };
}

/** Takes the first three columns, since colours and normals come after them, and leaves out words on top. */
function findBarePoints(rows: Row[]): PointTable {
  // A row with two numbers is data, however faulty.
  const isData = ({ cells }: Row): boolean =>
    looksNumeric(cells[0]) || cells.filter(looksNumeric).length >= 2;
  const first = Math.max(0, rows.slice(0, MAX_TITLE_ROWS).findIndex(isData));
  const above = rows[first - 1];
  if (above?.cells.length > AXIS_NAMES.length && ROW_NUMBER_HEADINGS.includes(headingKey(above.cells[0]))) {
    throw new InputError("the first column numbers the rows; expected others headed x, y and z", {
      line: above.line,
    });
  }
  // A scanner's PTS file begins with the number of points.
  const hasCount = rows[first]?.cells.join(" ") === String(rows.length - first - 1);
  const body = rows.slice(hasCount ? first + 1 : first);
  if (isNumbered(body)) {
    throw new InputError("the first column may number the rows; add a header that names x, y and z", {
      line: body[0].line,
    });
  }
  return { columns: [0, 1, 2], body };
}

function isNumbered(rows: Row[]): boolean {
  return (
    rows.length >= LEAST_NUMBERED_ROWS &&
    rows.every(({ cells }) => looksNumeric(cells[AXIS_NAMES.length] ?? "")) &&
    isNumbering(rows.map(({ cells }) => cells[0]))
  );
}
