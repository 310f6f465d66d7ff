import { counted } from "@karakuri/core";
import { boundingBox, countFull, forEachRun, type Grid, showPoint } from "./grid.ts";
import type { Model } from "./model.ts";

const PICTURE_COLUMNS = 64;
const HALF_BLOCKS = [" ", "▀", "▄", "█"];

/** A few facts and the outline from the front, for a terminal. */
export function describeModel(model: Model): string {
  const { name, resolution, placement } = model;

  const box = boundingBox(model);
  const facts = [
    `${counted(countFull(model), "voxel")} at resolution ${resolution}`,
    box && `from ${showPoint(box.min)} to ${showPoint(box.max)}`,
    placement && `scale ${Number(placement.scale.toPrecision(4))}`,
  ];
  const heading = `${name === undefined ? "" : `${name}: `}${facts.filter(Boolean).join(", ")}`;
  return [heading, ...drawOutline(model)].join("\n");
}

/** Each character shows two square pixels, one above the other. */
function drawOutline(grid: Grid): string[] {
  const voxelsPerPixel = Math.ceil(grid.resolution / PICTURE_COLUMNS);
  const side = Math.ceil(grid.resolution / voxelsPerPixel);
  const rows = Array.from({ length: Math.ceil(side / 2) }, () => new Uint8Array(side));
  forEachRun(grid, (x, y) => {
    const height = Math.floor(y / voxelsPerPixel);
    rows[height >> 1][Math.floor(x / voxelsPerPixel)] |= height % 2 === 1 ? 1 : 2;
  });
  const lines = rows.map((row) =>
    Array.from(row, (bits) => HALF_BLOCKS[bits])
      .join("")
      .trimEnd(),
  );
  return lines.slice(0, lines.findLastIndex(Boolean) + 1).reverse();
}
