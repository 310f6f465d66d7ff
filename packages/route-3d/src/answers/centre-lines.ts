import type { Route, Routing } from "@karakuri/core/records/routing";
import type { Point } from "@karakuri/voxel";
import { cornersOf, placementOf } from "../grid/record.ts";
import { userPoint } from "../problem/problem.ts";

/** DXF of release 12 has layer names of this many letters, digits, `$`, `-` and `_`. */
const MAX_LAYER_NAME = 31;
const DXF_COLOURS = 6;
const POLYLINE_3D = 8;
const VERTEX_3D = 32;

/** A route's ends and corners, in the problem's own coordinates. */
export function centreLineOf(routing: Routing, { points, cells }: Route): Point[] {
  const frame = { kind: routing.kind, placement: placementOf(routing) };
  return points ?? cornersOf(cells).map((cell) => userPoint(frame, cell));
}

/** Wavefront OBJ: an object for each route, which is one polyline. */
export function* renderObj(routing: Routing): Generator<string> {
  let vertices = 0;
  for (const route of routing.routes) {
    const line = centreLineOf(routing, route);
    yield `o ${route.name?.replace(/[\s\p{Cc}#\\]+/gu, "_") ?? route.pair}\n`;
    yield line.map((point) => `v ${point.join(" ")}\n`).join("");
    yield `l ${line.map(() => ++vertices).join(" ")}\n`;
  }
}

/** DXF of release 12, which every CAD program reads: a 3D polyline for each route, on a layer of its own. */
export function* renderDxf(routing: Routing): Generator<string> {
  yield groups([0, "SECTION"], [2, "HEADER"], [9, "$ACADVER"], [1, "AC1009"], [0, "ENDSEC"]);
  yield groups([0, "SECTION"], [2, "ENTITIES"]);
  for (const route of routing.routes) {
    const layer: Group = [8, layerOf(route)];
    const colour: Group = [62, 1 + ((route.pair - 1) % DXF_COLOURS)];
    yield groups([0, "POLYLINE"], layer, colour, [66, 1], [10, 0], [20, 0], [30, 0], [70, POLYLINE_3D]);
    for (const [x, y, z] of centreLineOf(routing, route)) {
      yield groups([0, "VERTEX"], layer, [10, x], [20, y], [30, z], [70, VERTEX_3D]);
    }
    yield groups([0, "SEQEND"], layer);
  }
  yield groups([0, "ENDSEC"], [0, "EOF"]);
}

type Group = [code: number, value: string | number];

function groups(...list: Group[]): string {
  return list.map(([code, value]) => `${code}\n${value}\n`).join("");
}

/** The number keeps apart the names that differ only in what a layer cannot hold. */
function layerOf({ pair, name = "" }: Route): string {
  return `${pair}_${name}`
    .replace(/[^\w-]+/g, "_")
    .replace(/_+$/, "")
    .slice(0, MAX_LAYER_NAME);
}
