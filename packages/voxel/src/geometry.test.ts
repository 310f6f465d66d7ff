import { UP_AXES } from "@karakuri/core/records/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  boundingBox,
  cellIndex,
  emptyGrid,
  type Face,
  fillBox,
  findParts,
  forEachFace,
  type Grid,
  isFull,
  type Point,
  toSource,
  voxelAt,
  voxelCentre,
} from "./index.ts";
import { anyGrid, fullPoints } from "./testing/grids.ts";

const NORMALS = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [0, 0, 0].with(axis, sign) as Point));
const plus = (a: Point, b: Point) => a.map((part, i) => part + b[i]) as Point;

function facesOf(grid: Grid) {
  const faces: Face[] = [];
  forEachFace(grid, (face) => faces.push(face));
  return faces;
}

/** The voxels just behind a face. */
function voxelsBehind(resolution: number, { normal, corners }: Face) {
  const ends = (axis: number) => [corners[0][axis], corners[2][axis]];
  const min = normal.map((part, axis) => Math.min(...ends(axis)) - Number(part > 0)) as Point;
  const max = normal.map((part, axis) => Math.max(...ends(axis)) - Number(part >= 0)) as Point;
  const behind = emptyGrid(resolution);
  fillBox(behind, { min, max });
  return fullPoints(behind);
}

test("the rectangles cover each visible face once", () => {
  const property = fc.property(anyGrid, (grid) => {
    const visible = fullPoints(grid).flatMap((point) =>
      NORMALS.filter((normal) => !isFull(grid, ...plus(point, normal))).map((normal) => `${point} ${normal}`),
    );
    const covered = facesOf(grid).flatMap((face) =>
      voxelsBehind(grid.resolution, face).map((point) => `${point} ${face.normal}`),
    );
    expect(covered.sort()).toEqual(visible.sort());
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a box has six faces, and is its own bounding box", () => {
  const grid = emptyGrid(9);
  fillBox(grid, { min: [1, 0, 2], max: [8, 3, 4] });
  expect(facesOf(grid)).toHaveLength(6);
  expect(boundingBox(grid)).toEqual({ min: [1, 0, 2], max: [8, 3, 4] });
});

test("parts are those that a flood finds", () => {
  const property = fc.property(anyGrid, (grid) => {
    const labels = new Int32Array(grid.cells.length);
    let count = 0;
    const flood = (point: Point) => {
      if (!isFull(grid, ...point) || labels[cellIndex(grid, ...point)]) return;
      labels[cellIndex(grid, ...point)] = count;
      for (const normal of NORMALS) flood(plus(point, normal));
    };
    for (const point of fullPoints(grid)) {
      if (labels[cellIndex(grid, ...point)] === 0) count++;
      flood(point);
    }
    expect(findParts(grid)).toEqual({ count, labels });
  });
  fc.assert(property, { seed: 1 });
});

test.each(UP_AXES)("a placement with %s up turns without mirroring, there and back", (up) => {
  const placement = { scale: 0.1, origin: [3, -2, 7] as Point, up };
  expect(voxelAt(placement, voxelCentre(placement, [4, 0, 9]))).toEqual([4, 0, 9]);
  const unit = { scale: 1, origin: [0, 0, 0] as Point, up };
  const [x, y, z] = [0, 2, 4].map((i) => toSource(unit, NORMALS[i]));
  expect(y["xyz".indexOf(up.slice(-1))]).toBe(up.startsWith("-") ? -1 : 1);
  const cross = [0, 1, 2].map((i) => x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3] + 0);
  expect(cross).toEqual(z);
});
