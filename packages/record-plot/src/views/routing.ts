import { counted, InputError } from "@karakuri/core";
import { type Route, routingSchema } from "@karakuri/core/records/routing";
import { type Box, GRID_PLACEMENT, gridAxes, type Placement, type Point, voxelCentre } from "@karakuri/voxel";
import { MARGIN } from "../drawing/chart.ts";
import { type Key, legend } from "../drawing/legend.ts";
import { group, type Markup } from "../drawing/markup.ts";
import { extent } from "../drawing/shapes.ts";
import { showNumber } from "../drawing/text.ts";
import { seriesColour } from "../drawing/theme.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { drawScene } from "../scene/isometric.ts";
import { CABLE_RADIUS, type Cable, type Scene, type Tube, type Volume } from "../scene/scene.ts";
import { type Canvas, type Caption, defineView } from "../view.ts";

const schema = lenient(routingSchema, ["kind", "pairs", "length", "bends"]);
type Routing = RecordOf<typeof schema>;

const MAX_CELLS = 2 ** 24;
const END_DIGITS = 5;
const MAX_NAMED_LEFTOVERS = 10;

const nameOf = ({ name, pair }: Pick<Route, "name" | "pair">): string => name ?? `pair ${pair}`;

function check({ size, walls = [] }: Routing): void {
  if (size[0] * size[1] * size[2] > MAX_CELLS) {
    throw new InputError(
      `routing record: size is [${size}]; expected at most ${showNumber(MAX_CELLS)} cells`,
    );
  }
  const stray = walls.findIndex(([x, y, z, length]) => x >= size[0] || y >= size[1] || z + length > size[2]);
  if (stray >= 0) {
    throw new InputError(`routing record: walls.${stray} is [${walls[stray]}]; expected it within [${size}]`);
  }
}

/** Layered and flat problems have z up, where a scene has y. */
function upright({ kind, size }: Routing): (cell: Point) => Point {
  return kind === "numberlink" || size[2] === 1 ? ([x, y, z]): Point => [x, z, y] : (cell): Point => cell;
}

function wallsOf(routing: Routing): Volume | undefined {
  if (!routing.walls?.length) return undefined;
  const turn = upright(routing);
  const size = turn(routing.size);
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  for (const [wallX, wallY, start, length] of routing.walls) {
    for (let i = 0; i < length; i++) {
      const [x, y, z] = turn([wallX, wallY, start + i]);
      cells[(x * size[1] + y) * size[2] + z] = 1;
    }
  }
  return { size, cells };
}

function cableOf(route: Route, routing: Routing): Cable {
  const { cells, length = Math.max(cells.length - 1, 0), bends, diameter, cutLength } = route;
  // An answer that was checked and found wrong may leave the grid.
  const inside = cells.filter((cell) => cell.every((at, axis) => at >= 0 && at < routing.size[axis]));
  const ends = endsOf(route, routing);
  const facts = [
    `length ${showNumber(length)}`,
    cutLength !== undefined && `cut ${showNumber(cutLength)}`,
    bends !== undefined && counted(bends, "bend"),
    diameter && `Ø ${showNumber(diameter)}`,
    ends?.join(" to "),
  ];
  return {
    name: nameOf(route),
    detail: facts.filter(Boolean).join(", "),
    cells: inside.map(upright(routing)),
    tube: tubeOf(route, routing),
    ends: inside.length > 0 ? ends : undefined,
  };
}

function placementOf({ scale, origin, up }: Routing): Placement {
  return scale && origin && up ? { scale, origin, up } : GRID_PLACEMENT;
}

/** A cable thinner than one on the grid is drawn as thick, or it could not be seen. */
function tubeOf({ points, diameter = 0 }: Route, routing: Routing): Tube | undefined {
  if (!points || points.length < 2) return undefined;
  const placement = placementOf(routing);
  const axes = gridAxes(placement);
  const inGrid = (point: Point): Point =>
    axes.map((coordinate, axis) => Math.min(Math.max(coordinate(...point), 0), routing.size[axis])) as Point;
  const radius = Math.min(Math.max(diameter / 2 / placement.scale, CABLE_RADIUS), Math.max(...routing.size));
  return { line: points.map(inGrid).map(upright(routing)), radius };
}

function endsOf({ points, cells }: Route, routing: Routing): Cable["ends"] {
  const line = points ?? cells.map((cell) => voxelCentre(placementOf(routing), cell));
  if (routing.kind !== "cables" || line.length === 0) return undefined;
  const show = (point: Point): string =>
    `(${point
      .map((at) => Number(at.toPrecision(END_DIGITS)))
      .join(", ")
      .replaceAll("-", "−")})`;
  return [show(line[0]), show(line[line.length - 1])];
}

/** What the cables and walls take up, down to the floor. A model's cube is often far larger. */
function boundsOf(routing: Routing, cables: Cable[]): Box {
  const wallEnds = (routing.walls ?? []).flatMap(([x, y, z, length]): Point[] => [
    [x, y, z],
    [x, y, z + length - 1],
  ]);
  const cells = [...cables.flatMap((cable) => cable.cells), ...wallEnds.map(upright(routing))];
  const [xs, ys, zs] = [0, 1, 2].map((axis) => extent(cells.map((cell) => cell[axis])));
  return { min: [xs[0], 0, zs[0]], max: [xs[1], ys[1], zs[1]] };
}

function sceneOf(routing: Routing): Scene {
  const cables = routing.routes.map((route) => cableOf(route, routing));
  return { bounds: boundsOf(routing, cables), walls: wallsOf(routing), cables };
}

function leftovers({ unrouted = [] }: Routing): string | undefined {
  if (unrouted.length === 0) return undefined;
  const names = unrouted.slice(0, MAX_NAMED_LEFTOVERS).map(nameOf).join(", ");
  return `No route for ${names}${unrouted.length > MAX_NAMED_LEFTOVERS ? ", …" : ""}`;
}

function caption(routing: Routing): Caption {
  const { name = "Routing", score, pairs, length, bends, size, fault } = routing;
  return {
    title: name,
    facts: [
      ["connected", pairs === undefined ? score : `${showNumber(score)} of ${showNumber(pairs)}`],
      ["length", length],
      ["bends", bends],
      ["grid", routing.routes[0]?.points ? undefined : size.join(" × ")],
    ],
    alert: fault ?? leftovers(routing),
  };
}

function draw(routing: Routing, canvas: Canvas): Markup {
  const { routes } = routing;
  const { width, height, theme } = canvas;
  const isKeyed = routes.length <= theme.series.length && routes.some(({ name }) => name !== undefined);
  if (!isKeyed) return drawScene(sceneOf(routing), canvas);
  const keys = routes.map((route, i): Key => [nameOf(route), seriesColour(theme, i)]);
  const key = legend(keys, width - 2 * MARGIN, theme);
  const above = height - key.height - MARGIN / 2;
  return group(drawScene(sceneOf(routing), { ...canvas, height: above }), key.at(MARGIN, above));
}

export const routingView = defineView({
  schema,
  solid: true,
  prepare([routing]) {
    check(routing);
    return routing;
  },
  caption,
  draw,
  perform: (routing, stage) => void stage.space(sceneOf(routing)),
});
