import { InputError } from "@karakuri/core";
import { MAX_RESOLUTION } from "@karakuri/core/records/model";
import { emptyGrid, type Grid } from "./grid.ts";

/** The size of a `.mdl` file: one byte for the resolution, then a bit a voxel, lowest bit first. */
export function mdlSize(resolution: number): number {
  return 1 + Math.ceil(resolution ** 3 / 8);
}

export function decodeMdl(bytes: Uint8Array): Grid {
  checkMdl(bytes);
  const grid = emptyGrid(bytes[0]);
  const { cells } = grid;
  for (let at = 1; at < bytes.length; at++) {
    // Spare bits of the last byte fall beyond `cells`, where a typed array drops them.
    for (let bits = bytes[at], i = (at - 1) * 8; bits !== 0; bits >>= 1, i++) cells[i] = bits & 1;
  }
  return grid;
}

export function encodeMdl({ resolution, cells }: Grid): Uint8Array {
  const bytes = new Uint8Array(mdlSize(resolution));
  bytes[0] = resolution;
  for (let i = 0; i < cells.length; i++) bytes[1 + (i >> 3)] |= cells[i] << (i & 7);
  return bytes;
}

function checkMdl(bytes: Uint8Array): void {
  if (bytes.length === 0) throw new InputError("the input is empty; expected a model");
  const resolution = bytes[0];
  if (resolution < 1 || resolution > MAX_RESOLUTION) {
    throw new InputError(`the resolution is ${resolution}; expected 1 to ${MAX_RESOLUTION}`, { offset: 0 });
  }
  const size = mdlSize(resolution);
  if (bytes.length === size) return;
  const found = bytes.length < size ? "the file ends here" : "the file goes on";
  throw new InputError(`${found}; expected ${size} bytes for a .mdl model of resolution ${resolution}`, {
    offset: Math.min(bytes.length, size),
  });
}
