import type { Box, Point } from "@karakuri/voxel";
import { element, group, type Markup } from "../drawing/markup.ts";
import { type Pixel, polyline } from "../drawing/shapes.ts";
import { mix, SHADOW } from "../drawing/theme.ts";
import type { Canvas } from "../view.ts";
import { project } from "./lattice.ts";
import { floorOf, type Scene, SUN, sidesOf, type Volume } from "./scene.ts";

/** The shadow is blurred, so it is worked out on a grid of at most this many squares a side. */
const SHADOW_SQUARES = 80;

/** The corners of the slab's top, from the far one clockwise, and the two that show below them. */
export function floorCorners(bounds: Box): Pixel[] {
  const { min, max, thickness } = floorOf(bounds);
  const [left, right, back, front] = [min[0], max[0] + 1, min[2], max[2] + 1];
  const top = [
    project(left, 0, back),
    project(right, 0, back),
    project(right, 0, front),
    project(left, 0, front),
  ];
  const below = [project(right, -thickness, back), project(right, -thickness, front)];
  return [...top, ...below, project(left, -thickness, front)];
}

function forSamples({ size, cells }: Volume, step: number, visit: (cell: Point) => void): void {
  for (let x = 0; x < size[0]; x += step) {
    for (let y = 0; y < size[1]; y += step) {
      for (let z = 0; z < size[2]; z += step) if (cells[(x * size[1] + y) * size[2] + z]) visit([x, y, z]);
    }
  }
}

/** Path data for the squares of the floor that the scene shades, in units of `square` cells. */
function shadedSquares({ matter, walls, cables = [] }: Scene, square: number): string {
  const squares = new Set<string>();
  const cast = ([x, y, z]: Point): void => {
    const land = (position: number, sun: number): number => Math.floor((position + 0.5 - y * sun) / square);
    squares.add(`M${land(x, SUN[0])} ${land(z, SUN[2])}h1v1h-1z`);
  };
  for (const volume of [matter, walls]) if (volume) forSamples(volume, square, cast);
  for (const { cells } of cables) for (let i = 0; i < cells.length; i += square) cast(cells[i]);
  return [...squares].join("");
}

/** The slab under a scene, with the scene's shadow on it. */
export function drawFloor(scene: Scene, { theme, id }: Canvas): Markup {
  const [far, right, near, left, underRight, underNear, underLeft] = floorCorners(scene.bounds);
  const face = (corners: Pixel[], shade: number): Markup =>
    element("path", { d: `${polyline(corners)}z`, fill: mix(theme.floor, SHADOW, shade) });
  const top = face([far, right, near, left], 0);
  const square = Math.ceil(Math.max(...sidesOf(scene.bounds)) / SHADOW_SQUARES);
  const transform = `matrix(${project(square, 0, 0)} ${project(0, 0, square)} 0 0)`;
  const shadow = element("path", { d: shadedSquares(scene, square), transform });
  const region = { x: "-30%", y: "-30%", width: "160%", height: "160%" };
  const blur = element("feGaussianBlur", { stdDeviation: 4 * square });
  return group(
    element("clipPath", { id: `${id}-floor` }, top),
    element("filter", { id: `${id}-blur`, ...region, "color-interpolation-filters": "sRGB" }, blur),
    face([left, far, right, underRight, underNear, underLeft], 0.1),
    face([right, near, underNear, underRight], 0.2),
    top,
    element(
      "g",
      { "clip-path": `url(#${id}-floor)` },
      element("g", { filter: `url(#${id}-blur)`, fill: theme.shadow }, shadow),
    ),
  );
}
