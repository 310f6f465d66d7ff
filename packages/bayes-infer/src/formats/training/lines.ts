// A training file that is lines of a class, perhaps a weight, and words.
import { InputError } from "@karakuri/core";
import { type Layout, looksNumeric, type Row } from "@karakuri/table";
import type { Example } from "../../train.ts";
import { wordsIn } from "../sightings.ts";
import { NO_WEIGHT, readLabel, type TrainingFileOptions, type TrainingRows } from "./rows.ts";

/** Whether the second cell of each row is its weight. */
function hasWeights(rows: Row[], heading: string | undefined): boolean {
  if (heading === NO_WEIGHT) return false;
  const unweighted = rows.filter(({ cells }) => !looksNumeric(cells[1] ?? ""));
  // A few texts begin with a number by chance.
  if (heading === undefined && 2 * unweighted.length > rows.length) return false;
  if (unweighted.length === 0) return true;
  throw new InputError(
    `other rows have a weight after the class, and this has none; add it, or give --weight ${NO_WEIGHT}`,
    { line: unweighted[0].line },
  );
}

export function readLabelledRows(layout: Layout, options: TrainingFileOptions): TrainingRows {
  const { rows } = layout;
  const method = options.method ?? "present";
  const isWeighted = rows.length > 0 && hasWeights(rows, options.weight);
  const [classes, weights] = [layout.at(0, "the class"), layout.at(1, "the weight")];
  const exampleOf = (row: Row): Example => ({
    label: readLabel(row, classes),
    weight: isWeighted ? weights.number(row, { min: 0 }) : 1,
    sightings: wordsIn(row.cells.slice(isWeighted ? 2 : 1).join("\t")),
  });
  if (rows.length > 0 && rows.every((row) => exampleOf(row).sightings.length === 0))
    throw new InputError("no row has a feature; expected a class and then words on each line");
  if (
    method === "categorical" &&
    rows.some((row) => exampleOf(row).sightings.some(({ feature }) => !feature.includes("=")))
  ) {
    throw new InputError(
      "the categorical method needs a header with a class column, or features written as column=value",
    );
  }
  return { rows, exampleOf, method, columns: [] };
}
