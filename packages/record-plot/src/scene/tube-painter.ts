import type { Point } from "@karakuri/voxel";
import { element, type Markup } from "../drawing/markup.ts";
import { polyline } from "../drawing/shapes.ts";
import { mix, seriesColour, type Theme } from "../drawing/theme.ts";
import { COATS, drawBall } from "./cable-painter.ts";
import { project, UNIT } from "./lattice.ts";
import { type Cable, endRadiusOf, type Tube } from "./scene.ts";

/** A tube is cut into pieces of at most this many cells. */
const PIECE_CELLS = 1.5;
/** Each coat reaches this share of a piece further than the one below it, and so hides that one's end. */
const COAT_REACH = 0.4;

interface Piece {
  depth: number;
  markup: Markup[];
}

/** Draws cables that keep to no grid, in pieces that belong to the diagonal slices `x + y = level`. */
export class TubePainter {
  /** How many shapes it has drawn. */
  shapes = 0;
  private readonly slices: Piece[][] = [];

  /** @param lastLevel The nearest slice that will be asked for. */
  constructor(
    cables: Cable[],
    theme: Theme,
    private readonly lastLevel: number,
  ) {
    for (const [i, { tube }] of cables.entries()) if (tube) this.addTube(tube, seriesColour(theme, i));
  }

  paint(level: number): Markup[] {
    const markup = (this.slices[level] ?? [])
      .sort((a, b) => a.depth - b.depth)
      .flatMap((piece) => piece.markup);
    this.shapes += markup.length;
    return markup;
  }

  private addTube(tube: Tube, colour: string): void {
    const points = finely(tube.line);
    const radius = tube.radius * UNIT;
    for (let i = 0; i < points.length - 1; i++) {
      const coats = COATS.map(({ width, tint, share, lift }, coat) => {
        const reach = (coat + 0.25) * COAT_REACH;
        const path = [i - reach, i, i + 1, i + 1 + reach].map((place) => {
          const [x, y] = project(...pointAlong(points, place));
          return [x - lift * radius, y - lift * radius] as [number, number];
        });
        return element("path", {
          d: polyline(path),
          stroke: mix(colour, tint, share),
          "stroke-width": width * radius,
        });
      });
      this.add(pointAlong(points, i + 0.5), tube.radius, coats);
    }
    for (const end of [points[0], points[points.length - 1]]) {
      const cell = end.map((at) => at - 0.5) as Point;
      this.add(end, endRadiusOf(tube) + PIECE_CELLS, drawBall(cell, endRadiusOf(tube) * UNIT, colour));
    }
  }

  /** A piece is drawn with its nearest side, or the wall that it lies on would cover it. */
  private add([x, y, z]: Point, radius: number, markup: Markup[]): void {
    const level = Math.min(Math.max(Math.round(x + y + radius), 0), this.lastLevel);
    this.slices[level] ??= [];
    this.slices[level].push({ depth: z, markup });
  }
}

function finely(line: Point[]): Point[] {
  const steps = line.slice(1).flatMap((to, i) => {
    const count = Math.ceil(Math.hypot(...to.map((at, axis) => at - line[i][axis])) / PIECE_CELLS);
    return Array.from({ length: count }, (_, step) => pointAlong(line, i + (step + 1) / count));
  });
  return [line[0], ...steps];
}

/** The point at a place among a line's points, which may lie between two and stops at the ends. */
function pointAlong(line: Point[], place: number): Point {
  const within = Math.min(Math.max(place, 0), line.length - 1);
  const [from, to] = [line[Math.floor(within)], line[Math.ceil(within)]];
  return from.map((at, axis) => at + (within % 1) * (to[axis] - at)) as Point;
}
