import { DisjointSets, findParts, type Grid } from "@karakuri/voxel";
import { forEachFull, stridesOf } from "./neighbours.ts";

/**
 * Joins the parts that sampling has split, such as a tip that meets the rest only at an edge. All parts spread
 * through the skin at once, and where two meet, the paths that led there are filled.
 */
export function bridgeParts(solid: Grid, skin: Grid): void {
  const { count, labels } = findParts(solid);
  if (count < 2) return;
  const { cells } = solid;
  const steps = stridesOf(solid.resolution).flatMap((stride) => [stride, -stride]);
  const joined = new DisjointSets(count + 1);
  /** For each skin voxel that has been reached, the step that leads back. */
  const stepBack = new Uint8Array(cells.length);
  const queue: number[] = [];

  function fillPath(start: number): void {
    for (let cell = start; cells[cell] === 0; cell += steps[stepBack[cell]]) cells[cell] = 1;
  }

  function reach(cell: number, step: number): void {
    labels[cell] = labels[cell + steps[step]];
    stepBack[cell] = step;
    queue.push(cell);
  }

  forEachFull(skin.cells, (cell) => {
    const step = cells[cell] === 0 ? steps.findIndex((offset) => cells[cell + offset] === 1) : -1;
    if (step >= 0) reach(cell, step);
  });
  for (const cell of queue) {
    for (let step = 0; step < steps.length; step++) {
      const next = cell - steps[step];
      if (labels[next] === 0) {
        if (skin.cells[next] === 1) reach(next, step);
      } else if (joined.join(labels[cell], labels[next])) {
        fillPath(cell);
        fillPath(next);
      }
    }
  }
}
