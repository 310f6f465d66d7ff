import { InputError } from "@karakuri/core";
import { type Steps, stage } from "@karakuri/runtime";
import { boundingBox, cellIndex, type Grid, type Model, type Placement, toSource } from "@karakuri/voxel";
import { type Mesh, rasteriseSkin, toGridUnits } from "@karakuri/voxel/mesh";
import { type FitOptions, fitByScaling, measure } from "../fit.ts";
import type { PointVisitor } from "../shape.ts";
import { bridgeParts } from "./bridges.ts";
import { findInside } from "./inside.ts";
import { mendLeaks } from "./leaks.ts";
import { keepThinParts } from "./thin.ts";

/** Time grows with the area and edge length of the triangles, in voxels. A million real ones have a tenth of this. */
const MAX_COVERAGE = 4e8;

/** About this share of the work on a solid goes to its skin. */
const SKIN_SHARE = 0.3;

/**
 * A solid is the voxels whose centres lie inside the mesh, which keeps its volume, and those that its thin
 * parts touch, which keeps its walls. A surface is all the voxels that it touches.
 */
export function* voxeliseMesh({ corners }: Mesh, options: FitOptions, surface: boolean): Steps<Model> {
  const bounds = measure((visit) => forEachCorner(corners, visit), 0);
  if (!bounds) throw new InputError("the mesh has no face; expected at least one");
  const { resolution, placement } = fitByScaling(bounds, options);
  // With a Void layer under the mesh too, no step need check for the edge of the cube.
  const raised = { ...placement, origin: toSource(placement, [0, -1, 0]) };
  yield 0;
  const triangles = toGridUnits(corners, raised);
  yield 0;
  checkCoverage(triangles);
  const skinShare = surface ? 1 : SKIN_SHARE;
  const skin = yield* stage(0, skinShare, rasteriseSkin(triangles, resolution));
  return lowerToFloor(surface ? skin : yield* stage(skinShare, 1, fillSolid(triangles, skin)), raised);
}

function forEachCorner(corners: Float64Array, visit: PointVisitor): void {
  for (let i = 0; i < corners.length; i += 3) visit(corners[i], corners[i + 1], corners[i + 2]);
}

function checkCoverage(triangles: Float32Array): void {
  let coverage = 0;
  for (let at = 0; at < triangles.length; at += 9) {
    for (let u = at; u < at + 3; u++) {
      const v = u === at + 2 ? at : u + 1;
      const bu = triangles[u + 3] - triangles[u];
      const cu = triangles[u + 6] - triangles[u];
      const area = bu * (triangles[v + 6] - triangles[v]) - cu * (triangles[v + 3] - triangles[v]);
      coverage += Math.abs(area) / 2 + Math.max(Math.abs(bu), Math.abs(cu));
    }
  }
  if (coverage <= MAX_COVERAGE) return;
  const limit = MAX_COVERAGE.toLocaleString("en");
  throw new InputError(`the triangles cover more than the limit of ${limit} voxels; lower --resolution`);
}

function* fillSolid(triangles: Float32Array, skin: Grid): Steps<Grid> {
  const sampling = yield* stage(0, 0.7, findInside(triangles, skin.resolution));
  const { solid } = sampling;
  mendLeaks(sampling);
  yield 0.8;
  keepThinParts(solid, skin);
  yield 0.9;
  bridgeParts(solid, skin);
  return solid;
}

function lowerToFloor(grid: Grid, placement: Placement): Model {
  const drop = boundingBox(grid)?.min[1];
  if (drop === undefined) throw new InputError("the mesh has no face with any area; expected at least one");
  const { cells, resolution } = grid;
  for (let x = 0; x < resolution; x++) {
    const end = cellIndex(grid, x + 1, 0, 0);
    cells.copyWithin(cellIndex(grid, x, 0, 0), cellIndex(grid, x, drop, 0), end);
    cells.fill(0, end - drop * resolution, end);
  }
  return { ...grid, placement: { ...placement, origin: toSource(placement, [0, drop, 0]) } };
}
