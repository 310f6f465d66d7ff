import type { Area, Pixel, Size } from "./shapes.ts";
import { BOLD, TEXT_SIZE, textWidth } from "./text.ts";

export const MAX_LABEL_WIDTH = 180;
const CELL_PIXELS = 3;
const HEIGHT = TEXT_SIZE + 3;
/** Where a label may stand beside its point, best first. */
const SIDES: Pixel[] = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.85, -0.85],
  [-0.85, -0.85],
  [0.85, 0.85],
  [-0.85, 0.85],
];
const Use = { free: 0, line: 1, taken: 2 } as const;

export const middleOf = ({ x, y, width, height }: Area): Pixel => [x + width / 2, y + height / 2];

function areaAt([x, y]: Pixel, { width, height }: Size): Area {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** Finds room for names beside their points, so that none covers a point or another name. */
export class LabelPlacer {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;

  constructor(private readonly size: Size) {
    this.columns = Math.ceil(size.width / CELL_PIXELS);
    this.rows = Math.ceil(size.height / CELL_PIXELS);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** Keeps labels out of an area. */
  reserve(area: Area): void {
    for (const cell of this.cellsOf(area)) this.cells[cell] = Use.taken;
  }

  /** Keeps labels off a line where they have a choice. Call it before `reserve`. */
  avoid(line: Pixel[]): void {
    for (let i = 1; i < line.length; i++) {
      const [[x, y], [toX, toY]] = [line[i - 1], line[i]];
      const steps = Math.min(Math.ceil(Math.hypot(toX - x, toY - y) / CELL_PIXELS), this.columns + this.rows);
      for (let step = 0; step < steps; step++) {
        const spot = { x: x + ((toX - x) * step) / steps, y: y + ((toY - y) * step) / steps };
        for (const cell of this.cellsOf({ ...spot, width: 0, height: 0 })) this.cells[cell] = Use.line;
      }
    }
  }

  /** Takes the room around a point, if it is free. */
  placeOn(size: Size, point: Pixel): Area | undefined {
    return this.takeBest([areaAt(point, size)]);
  }

  /**
   * Takes the best free side of a point, at the first of `gaps` that has one. Failing that, one that `insists`
   * takes the first side, moved onto the canvas.
   */
  placeBeside(size: Size, [x, y]: Pixel, gaps: number[], insists = false): Area | undefined {
    const { width, height } = size;
    const sidesAt = (gap: number): Area[] =>
      SIDES.map(([dx, dy]) => areaAt([x + dx * (gap + width / 2), y + dy * (gap + height / 2)], size));
    for (const gap of gaps) {
      const area = this.takeBest(sidesAt(gap));
      if (area) return area;
    }
    if (!insists) return undefined;
    const [area] = sidesAt(gaps[0]);
    area.x = Math.max(Math.min(area.x, this.size.width - width), 0);
    area.y = Math.max(Math.min(area.y, this.size.height - height), 0);
    this.reserve(area);
    return area;
  }

  /** The middle of a line of text that stands `gap` pixels from a point. One that `leads` is bold, and insists. */
  placeText(text: string, point: Pixel, gap: number, leads = false): Pixel | undefined {
    const size = { width: Math.min(textWidth(text), MAX_LABEL_WIDTH) * (leads ? BOLD : 1), height: HEIGHT };
    const area = this.placeBeside(size, point, [gap + CELL_PIXELS], leads);
    return area && middleOf(area);
  }

  private takeBest(areas: Area[]): Area | undefined {
    const costs = areas.map((area) => this.costOf(area));
    const least = Math.min(...costs);
    if (least === Infinity) return undefined;
    const area = areas[costs.indexOf(least)];
    this.reserve(area);
    return area;
  }

  private costOf(area: Area): number {
    const [right, bottom] = [(area.x + area.width) / CELL_PIXELS, (area.y + area.height) / CELL_PIXELS];
    if (!(area.x >= 0 && area.y >= 0 && right < this.columns && bottom < this.rows)) return Infinity;
    let cost = 0;
    for (const cell of this.cellsOf(area)) {
      if (this.cells[cell] === Use.taken) return Infinity;
      cost += this.cells[cell];
    }
    return cost;
  }

  private *cellsOf({ x, y, width, height }: Area): Generator<number> {
    const first = (pixel: number): number => Math.max(0, Math.floor(pixel / CELL_PIXELS));
    const lastColumn = Math.min(this.columns - 1, (x + width) / CELL_PIXELS);
    const lastRow = Math.min(this.rows - 1, (y + height) / CELL_PIXELS);
    for (let row = first(y); row <= lastRow; row++) {
      for (let column = first(x); column <= lastColumn; column++) yield row * this.columns + column;
    }
  }
}
