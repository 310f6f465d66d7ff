import type { Point } from "@karakuri/voxel";
import { element, type Markup, rounded } from "../drawing/markup.ts";
import { circle, type Pixel } from "../drawing/shapes.ts";
import { mix, SHADOW, type Theme } from "../drawing/theme.ts";
import { Batches, type Coverage, project, type Stamp, UNIT } from "./lattice.ts";
import { CABLE_RADIUS, type Cable, TERMINAL_RADIUS } from "./scene.ts";

/** The part of a cable within one cell. */
interface Piece {
  cell: Point;
  colour: number;
  /** Indices into `WAYS`, of the cells before and after. */
  ways: [number, number];
}

const WAYS: Point[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, 0, 0],
];
const NOWHERE = WAYS.length - 1;
const CENTRE = project(0.5, 0.5, 0.5);
const RADIUS = CABLE_RADIUS * UNIT;

/**
 * A tube is a dark stroke, a lit one and a gleam. Each reaches further into the next cell than the one below
 * it, and so hides that one's end.
 */
export const COATS = [
  { width: 2, tint: SHADOW, share: 0.42, lift: 0, reach: 0.53 },
  { width: 1.4, tint: SHADOW, share: 0, lift: 0.16, reach: 0.6 },
  { width: 0.42, tint: "#ffffff", share: 0.45, lift: 0.33, reach: 0.67 },
];

function wayBetween(from: Point, to: Point | undefined): number {
  const way = to
    ? WAYS.findIndex((step) => step.every((delta, axis) => from[axis] + delta === to[axis]))
    : -1;
  return way < 0 ? NOWHERE : way;
}

function distanceToArm(way: Point, x: number, y: number): number {
  const [armX, armY] = project(...way).map((length) => length / 2);
  const [dx, dy] = [x - CENTRE[0], y - CENTRE[1]];
  const share = Math.min(Math.max((dx * armX + dy * armY) / (armX * armX + armY * armY || 1), 0), 1);
  return Math.hypot(dx - share * armX, dy - share * armY);
}

const centreOf = ([x, y, z]: Point): Pixel => project(x + 0.5, y + 0.5, z + 0.5);

/** A lit ball, in the lattice's units. */
export function drawBall(cell: Point, radius: number, colour: string): Markup[] {
  const [x, y] = centreOf(cell);
  return COATS.map(({ width, tint, share, lift }) => {
    const centre: Pixel = [x - 1.1 * lift * radius, y - 1.1 * lift * radius];
    return circle(centre, radius * (width / 2) ** 0.8, { fill: mix(colour, tint, share) });
  });
}

/** Draws the pieces of cables on the grid that can be seen, one diagonal slice `x + y = level` at a time, nearest first. */
export class CablePainter {
  /** How many shapes it has drawn. */
  shapes = 0;
  private readonly slices: Piece[][] = [];
  private readonly outlines: Stamp[];
  private readonly cores: Stamp[];
  private readonly coats: typeof COATS;
  private readonly colours: string[][];
  private unstamped: Piece[] = [];

  /** Without `shading` a tube is one stroke, which is all that shows of a thin one. */
  constructor(
    cables: Cable[],
    private readonly theme: Theme,
    private readonly shading: boolean,
    private readonly coverage: Coverage,
  ) {
    const stampsOf = (radius: number): Stamp[] =>
      WAYS.map((way) => coverage.stamp((x, y) => distanceToArm(way, x, y) <= radius));
    [this.outlines, this.cores] = [stampsOf(RADIUS + 0.3), stampsOf(RADIUS - 0.3)];
    this.coats = shading ? COATS : [{ ...COATS[0], share: 0 }];
    this.colours = theme.series.map((colour) =>
      this.coats.map(({ tint, share }) => mix(colour, tint, share)),
    );
    for (const [index, { cells, tube }] of cables.entries()) {
      if (tube) continue;
      for (const [i, cell] of cells.entries()) {
        const ways: Piece["ways"] = [wayBetween(cell, cells[i - 1]), wayBetween(cell, cells[i + 1])];
        this.slices[cell[0] + cell[1]] ??= [];
        this.slices[cell[0] + cell[1]].push({ cell, colour: index % theme.series.length, ways });
      }
    }
  }

  paint(level: number): Markup[] {
    const { coverage } = this;
    // A slice's pieces may lie behind its voxels, so they hide only what is in later slices.
    for (const { cell, ways } of this.unstamped) {
      for (const way of ways) coverage.cover(coverage.originOf(...cell), this.cores[way]);
    }
    this.unstamped = (this.slices[level] ?? []).filter(({ cell, ways }) =>
      ways.some((way) => coverage.shows(coverage.originOf(...cell), this.outlines[way])),
    );
    this.shapes += this.unstamped.length;
    return this.shading ? this.paintInTurn(this.unstamped) : this.paintTogether(this.unstamped);
  }

  private paintInTurn(pieces: Piece[]): Markup[] {
    return pieces
      .toSorted((a, b) => a.cell[2] - b.cell[2])
      .flatMap((piece) => {
        const { cell, colour, ways } = piece;
        const tube = this.coats.map((_, coat) => this.coat(this.pathOf(piece, coat), colour, coat));
        if (!ways.includes(NOWHERE)) return tube;
        return [...tube, ...drawBall(cell, TERMINAL_RADIUS * UNIT, this.theme.series[colour])];
      });
  }

  private paintTogether(pieces: Piece[]): Markup[] {
    const batches = new Batches();
    for (const piece of pieces) batches.add(piece.colour, this.pathOf(piece, 0));
    const terminals = pieces.filter(({ ways }) => ways.includes(NOWHERE));
    return [
      ...batches.take().map(([colour, d]) => this.coat(d, colour, 0)),
      ...terminals.map(({ cell, colour }) =>
        circle(centreOf(cell), TERMINAL_RADIUS * UNIT, { fill: this.colours[colour][0] }),
      ),
    ];
  }

  private coat(d: string, colour: number, coat: number): Markup {
    const stroke = this.colours[colour][coat];
    return element("path", { d, stroke, "stroke-width": this.coats[coat].width * RADIUS });
  }

  private pathOf({ cell, ways }: Piece, coat: number): string {
    const { lift, reach } = this.coats[coat];
    const [x, y] = centreOf(cell).map((at) => at - lift * RADIUS);
    const [from, to] = ways.map((way) => project(...WAYS[way]).map((length) => rounded(length * reach)));
    return `M${rounded(x + from[0])} ${rounded(y + from[1])}l${-from[0]} ${-from[1]} ${to[0]} ${to[1]}`;
  }
}
