import { countFull, forEachRun, type Grid } from "@karakuri/voxel";

const VOX_VERSION = 150;
const PALETTE_SIZE = 256;
const COLOUR_INDEX = 1;
const SLATE_BLUE = [0x7a, 0x9c, 0xc6, 0xff];

/** A MagicaVoxel file of one model, as large as the cube. Its z is up. */
export function encodeVox(grid: Grid): Uint8Array {
  const { resolution } = grid;
  const count = countFull(grid);
  const voxels = new Uint8Array(4 * count);
  let at = 0;
  forEachRun(grid, (x, y, start, length) => {
    for (let z = start; z < start + length; z++) {
      voxels[at++] = x;
      voxels[at++] = resolution - 1 - z;
      voxels[at++] = y;
      voxels[at++] = COLOUR_INDEX;
    }
  });
  const children = Buffer.concat([
    chunk("SIZE", integers(resolution, resolution, resolution)),
    chunk("XYZI", Buffer.concat([integers(count), voxels])),
    chunk("RGBA", Buffer.alloc(4 * PALETTE_SIZE, Uint8Array.from(SLATE_BLUE))),
  ]);
  const main = [Buffer.from("MAIN"), integers(0, children.length), children];
  return Buffer.concat([Buffer.from("VOX "), integers(VOX_VERSION), ...main]);
}

function chunk(id: string, content: Uint8Array): Uint8Array {
  return Buffer.concat([Buffer.from(id), integers(content.length, 0), content]);
}

function integers(...values: number[]): Uint8Array {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeInt32LE(value, 4 * i);
  return bytes;
}
