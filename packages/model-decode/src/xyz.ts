import type { Grid } from "@karakuri/voxel";

/** `x y z` for each Full voxel, a row of the cube at a time. */
export function* xyzLines({ resolution, cells }: Grid): Generator<string> {
  const lineEnds = Array.from({ length: resolution }, (_, z) => `${z}\n`);
  for (let row = 0; row < resolution ** 2; row++) {
    const lineStart = `${Math.floor(row / resolution)} ${row % resolution} `;
    let text = "";
    for (let z = 0; z < resolution; z++)
      if (cells[row * resolution + z] !== 0) text += lineStart + lineEnds[z];
    if (text !== "") yield text;
  }
}
