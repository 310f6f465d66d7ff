import { checkLimit, InputError } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import { forEachFace, GRID_PLACEMENT, type Point, toSource, voxelCentre } from "@karakuri/voxel";
import type { Mesh } from "@karakuri/voxel/mesh";
import { boxOf, longestSide } from "../harness/geometry/vector.ts";
import { type Cable, type Harness, MAX_CABLES, stopsOf } from "../harness/harness.ts";
import { resize } from "./pairs.ts";
import { MAX_CUBE_SIDE, type PointRow, type Room, showSize } from "./problem.ts";
import { describeEitherSide, EITHER_SIDE, outOfSurface } from "./surface.ts";

const MAX_TRIANGLES = 2_000_000;
/** Walls and cables that differ in size by more than this factor are likely to differ in their unit. */
const LIKELY_SIZE_RATIO = 200;

/** A part's triangles, or its voxels. */
export type Part = Mesh | Room;

export interface HarnessOptions {
  /** Lets cables leave the axes. A bend radius implies it. */
  smooth?: boolean;
  /** For the cables that have none of their own. */
  diameter?: number;
  bendRadius?: number;
  onWarning?: (message: string) => void;
}

export function isMesh(part: Part): part is Mesh {
  return "corners" in part;
}

/** Walls with no face would let every cable through. */
export function checkFaces(mesh: Mesh): Mesh {
  if (mesh.corners.length === 0) throw new InputError("the mesh has no face; expected at least one");
  return mesh;
}

/** Whether cables ask for more than one grid of voxels can give. */
export function needsHarness(rows: PointRow[], parts: Part[], options: HarnessOptions): boolean {
  const isShaped = ({ shape }: PointRow): boolean =>
    Boolean(shape && (shape.diameter || shape.fromDirection || shape.toDirection || shape.via.length));
  return (
    Boolean(options.smooth || options.diameter) ||
    options.bendRadius !== undefined ||
    parts.length > 1 ||
    parts.some(isMesh) ||
    rows.some(isShaped)
  );
}

export function harnessOfRows(rows: PointRow[], parts: Part[], options: HarnessOptions): Harness {
  checkLimit(rows.length, MAX_CABLES, "cables to route off a grid");
  const models = parts.filter((part): part is Room => !isMesh(part));
  const cables = rows.map((row) => offVoxels(cableOf(row, options), models, options));
  const mesh = joinMeshes(parts.map((part) => (isMesh(part) ? part : meshOfRoom(part))));
  if (mesh) compareSizes(mesh, cables, options);
  return {
    kind: "harness",
    cables,
    mesh,
    smooth: Boolean(options.smooth) || options.bendRadius !== undefined,
  };
}

function cableOf({ points: [from, to], name, shape, properties }: PointRow, options: HarnessOptions): Cable {
  return {
    name,
    from: { at: from, direction: shape?.fromDirection },
    to: { at: to, direction: shape?.toDirection },
    via: shape?.via ?? [],
    diameter: shape?.diameter ?? options.diameter,
    bendRadius: shape?.bendRadius ?? options.bendRadius,
    properties,
  };
}

/** Voxels stand out from the part that they were made from, so its points are moved onto their faces. */
function offVoxels(cable: Cable, models: Room[], { onWarning }: HarnessOptions): Cable {
  let flaw: string | undefined;
  const onFace = (point: Point, model: Room): Point => {
    const { placement } = model;
    const exit = placement && outOfSurface(model, placement, point);
    if (exit === EITHER_SIDE) flaw = describeEitherSide(point);
    if (!placement || !Array.isArray(exit)) return point;
    const half = placement.scale / 2;
    const face = voxelCentre(placement, exit).map((at, axis) =>
      Math.min(Math.max(point[axis], at - half), at + half),
    );
    onWarning?.(`moved (${point}) out of the model's voxels; give --walls the mesh itself to keep it`);
    return face as Point;
  };
  const [from, ...via] = stopsOf(cable).map((stop) => models.reduce(onFace, stop));
  const [to] = via.splice(-1);
  return { ...cable, from: { ...cable.from, at: from }, to: { ...cable.to, at: to }, via, flaw };
}

function meshOfRoom(room: Room): Mesh {
  const { size, placement = GRID_PLACEMENT } = room;
  const resolution = Math.max(...size);
  if (resolution > MAX_CUBE_SIDE) {
    throw new InputError(
      `the walls are ${showSize(size)}; off a grid, their sides are at most ${MAX_CUBE_SIDE}`,
    );
  }
  const { walls: cells = new Uint8Array(0) } = resize(room, [resolution, resolution, resolution], [0, 0, 0]);
  const numbers = new GrowingList(Float64Array);
  forEachFace({ resolution, cells }, ({ corners }) => {
    for (const corner of [0, 1, 2, 0, 2, 3])
      for (const at of toSource(placement, corners[corner])) numbers.push(at);
    checkLimit(numbers.length / 9, MAX_TRIANGLES, "triangles of walls");
  });
  return { kind: "mesh", up: placement.up, corners: numbers.view() };
}

function joinMeshes(meshes: Mesh[]): Mesh | undefined {
  const length = meshes.reduce((sum, { corners }) => sum + corners.length, 0);
  checkLimit(length / 9, MAX_TRIANGLES, "triangles of walls");
  if (meshes.length <= 1) return length > 0 ? meshes[0] : undefined;
  const corners = new Float64Array(length);
  let start = 0;
  for (const mesh of meshes) {
    corners.set(mesh.corners, start);
    start += mesh.corners.length;
  }
  return { ...meshes[0], corners };
}

function compareSizes({ corners }: Mesh, cables: Cable[], { onWarning }: HarnessOptions): void {
  const sizes = [corners, cables.flatMap(stopsOf).flat()].map((numbers) => longestSide(boxOf(numbers)));
  if (Math.max(...sizes) <= LIKELY_SIZE_RATIO * Math.min(...sizes)) return;
  const [walls, span] = sizes.map((size) => Number(size.toPrecision(3)));
  const doubt = `the walls are ${walls} across and the cables span ${span}; are they in one unit? (GLB is in metres)`;
  // A short cable in a large part is plausible. Cables that dwarf their part would go straight through its place.
  if (span > walls) throw new InputError(doubt);
  onWarning?.(doubt);
}
