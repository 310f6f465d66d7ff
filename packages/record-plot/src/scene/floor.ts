import type { Box, Point } from "@karakuri/voxel";
import { blur2 } from "d3-array";
import { contours } from "d3-contour";
import { element, group, type Markup } from "../drawing/markup.ts";
import { type Pixel, polyline } from "../drawing/shapes.ts";
import { mix, SHADOW, type Theme } from "../drawing/theme.ts";
import { project } from "./lattice.ts";
import { floorOf, type Scene, SUN, sidesOf, type Volume } from "./scene.ts";

/** The shadow is blurred, so it is worked out on a grid of this many squares along the slab. */
const SHADOW_SQUARES = 120;
const BLUR_SQUARES = 1;
const SHADOW_TONES = 8;

interface Shade {
  data: number[];
  width: number;
  height: number;
}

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

/** How much of the sun each square of the slab loses, from 0 to 1, row by row. A square is `side` cells wide. */
function shadeOf({ bounds, matter, walls, cables = [] }: Scene, side: number): Shade {
  const slab = floorOf(bounds);
  const [width, , height] = sidesOf(slab).map((cells) => Math.ceil(cells / side));
  const data = new Array<number>(width * height).fill(0);
  const step = Math.ceil(side);
  const cast = (cell: Point): void => {
    const [left, top] = [0, 2].map((axis) =>
      Math.round((cell[axis] - slab.min[axis] - cell[1] * SUN[axis]) / side),
    );
    const reach = Math.ceil(step / side);
    for (let row = Math.max(top, 0); row < Math.min(top + reach, height); row++) {
      for (let column = Math.max(left, 0); column < Math.min(left + reach, width); column++) {
        data[row * width + column] = 1;
      }
    }
  };
  for (const volume of [matter, walls]) if (volume) forSamples(volume, step, cast);
  for (const { cells } of cables) for (let i = 0; i < cells.length; i += step) cast(cells[i]);
  blur2({ data, width, height }, BLUR_SQUARES);
  return { data, width, height };
}

/** A soft shadow as nested outlines. A blur filter would take most of the time of a large PNG. */
function drawShadow(scene: Scene, theme: Theme): Markup {
  const slab = floorOf(scene.bounds);
  const [cellsX, , cellsZ] = sidesOf(slab);
  const { data, width, height } = shadeOf(scene, Math.max(cellsX, cellsZ) / SHADOW_SQUARES);
  const onSlab = ([column, row]: number[]): Pixel =>
    project(slab.min[0] + (column * cellsX) / width, 0, slab.min[2] + (row * cellsZ) / height);
  const outliner = contours().size([width, height]);
  const tones = Array.from({ length: SHADOW_TONES }, (_, i) => {
    const rings = outliner.contour(data, (i + 0.5) / SHADOW_TONES).coordinates.flat();
    const d = rings.map((ring) => polyline(ring.map(onSlab))).join("");
    const fill = mix(theme.floor, theme.shadow, (i + 1) / SHADOW_TONES);
    return d !== "" && element("path", { d, fill });
  });
  return group(tones);
}

/** The slab under a scene, with the scene's shadow on it. */
export function drawFloor(scene: Scene, theme: Theme): Markup {
  const [far, right, near, left, underRight, underNear, underLeft] = floorCorners(scene.bounds);
  const face = (corners: Pixel[], shade: number): Markup =>
    element("path", { d: `${polyline(corners)}z`, fill: mix(theme.floor, SHADOW, shade) });
  return group(
    face([left, far, right, underRight, underNear, underLeft], 0.1),
    face([right, near, underNear, underRight], 0.2),
    face([far, right, near, left], 0),
    drawShadow(scene, theme),
  );
}
