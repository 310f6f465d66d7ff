import { InputError } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import { MARGIN } from "../drawing/chart.ts";
import { element, group, type Markup } from "../drawing/markup.ts";
import { type Area, areaAround, fit, fitted, inset, type Pixel } from "../drawing/shapes.ts";
import { showNumber } from "../drawing/text.ts";
import type { Theme } from "../drawing/theme.ts";
import type { Canvas } from "../view.ts";
import { CablePainter, drawBall } from "./cable-painter.ts";
import { drawEndLabels } from "./end-labels.ts";
import { drawFloor, floorCorners } from "./floor.ts";
import { Coverage, project, UNIT } from "./lattice.ts";
import { type Cable, markerColour, markerRadius, type Scene, sidesOf, type Volume } from "./scene.ts";
import { TubePainter } from "./tube-painter.ts";
import { VoxelPainter } from "./voxel-painter.ts";

const MAX_SHAPES = 1_000_000;
/** A cell of at least this many pixels has room for outlines and shading. */
const DETAILED_CELL_PIXELS = 9;
const SEAM_PIXELS = 0.7;
/** A marker may stand one cell outside the grid. */
const LOWEST_LEVEL = -2;
const GHOST_OPACITY = 0.22;
/** How strongly cables and faults show through what hides them. */
const X_RAY_OPACITY = 0.45;
const FADED_OPACITY = 0.15;
const NO_CABLE: Cable = { name: "", detail: "", cells: [] };

interface Pass {
  scene: Scene;
  theme: Theme;
  /** Pixels for each unit of the lattice. */
  scale: number;
}

function cornersOf([x, y, z]: Point): Pixel[] {
  return [0, x].flatMap((i) => [0, y].flatMap((j) => [0, z].map((k) => project(i, j, k))));
}

/**
 * Paints what can be seen of voxels, cables and markers. A ray to the eye only gains in x, y and z, so the
 * slices `x + y = level` hide each other in order. They are culled from the front, and painted from the back.
 */
function paint({ scene, theme, scale }: Pass, solid?: { volume: Volume; colours: string[] }): Markup {
  const { bounds, cables = [], markers = [] } = scene;
  const size = solid?.volume.size ?? (bounds.max.map((last) => last + 1) as Point);
  const coverage = new Coverage(areaAround(cornersOf(size)));
  const edges = scale * UNIT >= DETAILED_CELL_PIXELS;
  const style = { colours: solid?.colours ?? [], height: sidesOf(bounds)[1], edges };
  const voxels = solid && new VoxelPainter(solid.volume, style, coverage);
  const tubes = new CablePainter(cables, theme, edges, coverage);
  const lastLevel = Math.max(size[0] + size[1], ...markers.map(({ at }) => at[0] + at[1]));
  const freeTubes = new TubePainter(cables, theme, lastLevel);
  const slices: Markup[] = [];
  for (let level = lastLevel; level >= LOWEST_LEVEL; level--) {
    const pieces = [...tubes.paint(level), ...freeTubes.paint(level)];
    const balls = markers
      .filter(({ at }) => at[0] + at[1] === level)
      .map((marker) => drawBall(marker.at, markerRadius(bounds) * UNIT, markerColour(marker, theme)));
    const faces = voxels?.paint(level);
    slices.push(
      group(faces?.ends, pieces.length > 0 && element("g", { fill: "none" }, pieces), faces?.flanks, balls),
    );
    if (tubes.shapes + freeTubes.shapes + (voxels?.shapes ?? 0) > MAX_SHAPES) {
      throw new InputError(`the picture needs over ${showNumber(MAX_SHAPES)} shapes; write it as HTML`);
    }
  }
  return element("g", { "stroke-width": SEAM_PIXELS / scale, "stroke-linejoin": "round" }, slices.reverse());
}

/** The highest point of the picture that a volume reaches. */
function summitOf({ size, cells }: Volume): Pixel[] {
  let summit: Pixel[] = [];
  for (let row = 0; row < size[0] * size[1]; row++) {
    const z = cells.subarray(row * size[2], (row + 1) * size[2]).indexOf(1);
    const corner = project(Math.floor(row / size[1]), (row % size[1]) + 1, z);
    if (z >= 0 && !(summit[0]?.[1] <= corner[1])) summit = [corner];
  }
  return summit;
}

function contentOf({ bounds, matter, ghost, walls, cables = [], markers = [] }: Scene): Area {
  const cells = [...cables.flatMap((cable) => cable.cells), ...markers.map(({ at }) => at)];
  return areaAround([
    ...floorCorners(bounds),
    ...[matter, ghost, walls].flatMap((volume) => (volume ? summitOf(volume) : [])),
    ...cells.map(([x, y, z]) => project(x, y + 1, z)),
  ]);
}

/** A scene as SVG, seen from above a corner. With a cable `picked`, the others fade. */
export function drawScene(scene: Scene, canvas: Canvas, picked?: number): Markup {
  const { bounds, matter, ghost, walls, markers = [] } = scene;
  const { theme } = canvas;
  // A cable's place in the list gives its colour, so the others stay as blanks.
  const cables = (scene.cables ?? []).map((cable, i) => (i === (picked ?? i) ? cable : NO_CABLE));
  const [content, frame] = [contentOf(scene), inset(canvas, MARGIN / 2)];
  const pass = { scene: { ...scene, cables }, theme, scale: fit(content, frame).scale };
  const solid = matter
    ? { volume: matter, colours: theme.ramp }
    : walls && { volume: walls, colours: [theme.wall] };
  const faults = markers.filter(({ kind }) => kind === "fault");
  const faint = (opacity: number, markup: Markup): Markup => element("g", { opacity }, markup);
  const picture = fitted(
    content,
    frame,
    drawFloor(scene, theme),
    ghost &&
      faint(
        GHOST_OPACITY,
        paint({ ...pass, scene: { bounds } }, { volume: ghost, colours: [theme.ramp[1]] }),
      ),
    picked !== undefined && faint(FADED_OPACITY, paint({ ...pass, scene: { bounds, cables: scene.cables } })),
    paint(pass, solid),
    solid &&
      cables.length + faults.length > 0 &&
      faint(
        picked === undefined ? X_RAY_OPACITY : 1,
        paint({ ...pass, scene: { bounds, cables, markers: faults } }),
      ),
  );
  return cables.some(({ ends }) => ends)
    ? group(picture, drawEndLabels(cables, fit(content, frame), canvas))
    : picture;
}
