import { checkLimit } from "@karakuri/core";
import { csvLine } from "@karakuri/table";
import { measuresOf } from "../costs/costs.ts";
import { MOST_MATRIX_ROWS } from "../limits.ts";
import type { Network } from "../network.ts";
import { allNames } from "../places.ts";
import { distanceOf } from "../weights.ts";

/** The costs as labelled CSV, a line at a time, which reads back as an input or as `--matrix`. */
export function* toMatrixCsv({ places, costs }: Network): Generator<string> {
  checkLimit(places.count, MOST_MATRIX_ROWS, "places for a matrix");
  const [{ measure, weights }] = measuresOf(costs);
  const distance = distanceOf(weights);
  const names = allNames(places);
  yield csvLine([`${measure} (tsp-ga matrix 1)`, ...names]);
  for (const [from, name] of names.entries()) {
    const row = names.map((_, to) => (from === to ? 0 : distance(from, to)));
    yield csvLine([name, ...row.map((cost) => (cost === Infinity ? "inf" : cost))]);
  }
}
