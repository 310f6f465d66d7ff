import type { Area, Pixel } from "./shapes.ts";
import { TEXT_SIZE, textWidth } from "./text.ts";

export interface PlacedLabel {
  text: string;
  /** The middle of the text. */
  at: Pixel;
}

export const MAX_LABEL_WIDTH = 180;
const CELL_PIXELS = 4;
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

/** Finds room for names beside their points, so that none covers a point or another name. */
export class LabelPlacer {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;

  constructor({ width, height }: { width: number; height: number }) {
    this.columns = Math.ceil(width / CELL_PIXELS);
    this.rows = Math.ceil(height / CELL_PIXELS);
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

  /** Takes the best free side of a point, `gap` pixels from it, if there is one. */
  place(text: string, [x, y]: Pixel, gap: number): PlacedLabel | undefined {
    const width = Math.min(textWidth(text), MAX_LABEL_WIDTH);
    const areas = SIDES.map(([dx, dy]) => ({
      x: x + dx * (gap + width / 2) - width / 2,
      y: y + dy * (gap + HEIGHT / 2) - HEIGHT / 2,
      width,
      height: HEIGHT,
    }));
    const costs = areas.map((area) => this.costOf(area));
    const least = Math.min(...costs);
    if (least === Infinity) return undefined;
    const area = areas[costs.indexOf(least)];
    this.reserve(area);
    return { text, at: [area.x + width / 2, area.y + HEIGHT / 2] };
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
