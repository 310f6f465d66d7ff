import { InputError } from "@karakuri/core";
import type { NumberReader } from "@karakuri/table";
import { coordinateFault, degreesFault } from "../../limits.ts";
import type { Places, Space } from "../../places.ts";
import { AXES } from "../../weights.ts";
import { POSITION_HEADINGS, SAVED_VERSION } from "../../write/matrix.ts";
import { type CostRow, cellAt, numberAt } from "./cost-row.ts";
import { isStamped, STAMP } from "./labels.ts";
import type { Shape } from "./matrix-shape.ts";

interface SavedLayout {
  /** A square of costs for each measure. */
  blocks: Shape[];
  names: string[];
  credit?: string;
  /** @param rows Those of the first block, in the order of `names`. */
  placesOf(rows: CostRow[]): Places;
}

/** Takes apart what `toMatrixCsv` writes. Version 1 is a plain labelled matrix, and so gives undefined too. */
export function savedLayout(shape: Shape, numbers: NumberReader): SavedLayout | undefined {
  const version = STAMP.exec(shape.corner)?.[1] ?? "1";
  if (version === "1") return undefined;
  if (version !== SAVED_VERSION)
    throw new InputError(`is a saved matrix of version ${version}; expected up to ${SAVED_VERSION}`);
  const parts = [{ corner: shape.corner, body: [] as CostRow[] }];
  for (const row of shape.body) {
    if (isStamped(row)) parts.push({ corner: cellAt(row, 0), body: [] });
    else parts[parts.length - 1].body.push(row);
  }
  const count = parts[0].body.length;
  const headings = shape.columnLabels ?? [];
  const credit = headings.slice(count).find((heading) => heading.startsWith("©"));
  const axes = headings.slice(count).filter((heading) => heading !== credit);
  const space = (Object.keys(POSITION_HEADINGS) as Space[]).find(
    (each) => String(POSITION_HEADINGS[each]) === String(axes),
  );
  if (headings.length < count || (axes.length > 0 && !space))
    throw new InputError(`has ${count} rows of costs; expected one for each place that heads a column`);
  const names = headings.slice(0, count);

  function positionOf(row: CostRow): number[] {
    const position = axes.map((_, axis) => numberAt(row, 1 + count + axis, numbers));
    if (position.some(Number.isNaN))
      throw new InputError(`expected numbers under ${axes.join(", ")}`, { line: row.line });
    const fault =
      space === "earth"
        ? degreesFault(position[0], position[1])
        : position.map(coordinateFault).find(Boolean);
    if (fault) throw new InputError(fault, { line: row.line });
    return position;
  }

  function placesOf(rows: CostRow[]): Places {
    if (!space) return { count, names };
    const coordinates = new Float64Array(AXES * count);
    for (const [place, row] of rows.entries()) coordinates.set(positionOf(row), AXES * place);
    return { count, names, positions: { space, coordinates } };
  }
  const blocks = parts.map((part) => ({ ...part, columnLabels: names, hasRowLabels: true, width: count }));
  return { blocks, names, credit, placesOf };
}
