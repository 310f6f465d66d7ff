import { checkLimit, InputError, quote } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import { MAX_COORDINATE } from "@karakuri/voxel/mesh";
import { type Cloud, MAX_VOXELS } from "../shape.ts";

// The format: https://www.patrickmin.com/binvox/binvox.html

const MAX_HEADER_BYTES = 4096;
const MAX_SIDE = 2048;

export function readBinvox(bytes: Uint8Array): Cloud {
  const opening = Buffer.from(bytes.subarray(0, MAX_HEADER_BYTES)).toString("latin1");
  const header = /^#binvox\b.*?\ndata\r?\n/s.exec(opening)?.[0];
  if (!header)
    throw new InputError('found no binvox header; expected lines from "#binvox" to "data"', { offset: 0 });
  const side = readSide(header);
  const corner = (readField(header, "translate", 3) ?? [0, 0, 0]) as Point;
  const [scale] = readField(header, "scale", 1) ?? [side];
  if (scale <= 0) throw new InputError(`the scale is ${scale}; expected a number above 0`);
  checkRuns(bytes, header.length, side);
  const voxelSize = scale / side;
  const centre = (axis: number, cell: number): number => corner[axis] + (cell + 0.5) * voxelSize;
  return {
    kind: "cloud",
    up: "y",
    voxelSize,
    corner,
    resolution: side,
    forEach(visit): void {
      for (let at = header.length, start = 0; at < bytes.length; start += bytes[at + 1], at += 2) {
        if (bytes[at] === 0) continue;
        // y runs fastest, then z, then x.
        for (let i = start; i < start + bytes[at + 1]; i++) {
          const row = Math.floor(i / side);
          visit(centre(0, Math.floor(row / side)), centre(1, i - row * side), centre(2, row % side));
        }
      }
    },
  };
}

function readField(header: string, name: string, count: number): number[] | undefined {
  const text = new RegExp(`^${name}[ \\t](.*)`, "m").exec(header)?.[1].trim();
  const values = text?.split(/\s+/).map(Number);
  if (!values || (values.length === count && values.every((value) => Math.abs(value) <= MAX_COORDINATE)))
    return values;
  throw new InputError(
    `${name} is ${quote(text ?? "")}; expected ${count === 1 ? "a number" : `${count} numbers`}`,
  );
}

/** Writers disagree on which side is which when they differ, and the format asks for a cube. */
function readSide(header: string): number {
  const sides = readField(header, "dim", 3) ?? [];
  const [side] = sides;
  if (Number.isInteger(side) && side >= 1 && side <= MAX_SIDE && sides.every((other) => other === side))
    return side;
  throw new InputError(
    `dim is ${sides.join(" ") || "missing"}; expected three equal sides of 1 to ${MAX_SIDE}`,
  );
}

/** The data are pairs of a value and a count. */
function checkRuns(bytes: Uint8Array, start: number, side: number): void {
  let cells = 0;
  let full = 0;
  let at = start;
  for (; at + 1 < bytes.length && cells < side ** 3; at += 2) {
    cells += bytes[at + 1];
    if (bytes[at] !== 0) full += bytes[at + 1];
  }
  if (cells !== side ** 3 || at < bytes.length) {
    const found = cells < side ** 3 ? `the data end after ${cells} voxels` : "the data go on";
    throw new InputError(`${found}; expected ${side ** 3} voxels for dim ${side}`, { offset: at });
  }
  checkLimit(full, MAX_VOXELS, "voxels");
}
