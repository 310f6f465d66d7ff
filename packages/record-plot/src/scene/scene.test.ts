import { unpackEvents } from "@karakuri/nanobot/replay";
import { modelFromRecord } from "@karakuri/voxel";
import fc from "fast-check";
import { MeshBasicMaterial, Vector3 } from "three";
import { expect, test } from "vitest";
import { THEMES } from "../drawing/theme.ts";
import { VoxelMesh } from "../page/space/voxel-mesh.ts";
import { samplesOf } from "../testing/samples.ts";
import { drawScene } from "./isometric.ts";
import { project } from "./lattice.ts";
import { Playback } from "./playback.ts";

const volumes = (...size) =>
  fc
    .array(fc.boolean(), { minLength: size[0] * size[1] * size[2], maxLength: size[0] * size[1] * size[2] })
    .map((cells) => ({ size, cells: Uint8Array.from(cells) }));

function fullCells({ size, cells }) {
  const pointOf = (i) => [Math.floor(i / size[2] / size[1]), Math.floor(i / size[2]) % size[1], i % size[2]];
  return [...cells.keys()].filter((i) => cells[i]).map(pointOf);
}

/** Whether a point lies in the parallelogram with a corner at (x, y) and the sides u and v. */
function holds([x, y, ux, uy, vx, vy], [px, py]) {
  const area = ux * vy - uy * vx;
  const shares = [((px - x) * vy - (py - y) * vx) / area, (ux * (py - y) - uy * (px - x)) / area];
  return shares.every((share) => share > 0 && share < 1);
}

test("each point of an isometric picture shows the face nearest to the eye", () => {
  const [X, Y, Z] = [project(1, 0, 0), project(0, 1, 0), project(0, 0, 1)];
  const canvas = { width: 900, height: 900, theme: THEMES.light, id: "test", captioned: false };
  fc.assert(
    fc.property(volumes(4, 5, 6), (matter) => {
      const { source } = drawScene({ bounds: { min: [0, 0, 0], max: [3, 4, 5] }, matter }, canvas);
      const painted = [...source.matchAll(/M[-\d ]+l[-\d ]+z/g)].map(([path]) =>
        path.match(/-?\d+/g).slice(0, 6).map(Number),
      );
      const farToNear = fullCells(matter).sort((a, b) => a[0] + a[1] + a[2] - b[0] - b[1] - b[2]);
      const faces = farToNear.flatMap(([x, y, z]) => [
        [...project(x + 1, y, z), ...Y, ...Z],
        [...project(x, y + 1, z), ...X, ...Z],
        [...project(x, y, z + 1), ...X, ...Y],
      ]);
      const picture = (shapes) =>
        Array.from({ length: 70 * 85 }, (_, i) => {
          const point = [(i % 70) - 36.499, Math.floor(i / 70) - 45.4993];
          return `${shapes.findLast((shape) => holds(shape, point))}`;
        });
      const [found, wanted] = [picture(painted), picture(faces)];
      // A point on an edge may go to either side.
      expect(found.filter((face, i) => face !== wanted[i]).length).toBeLessThan(found.length / 200);
      expect(painted.length).toBeLessThan(faces.length);
    }),
    { seed: 3, numRuns: 6 },
  );
});

function meshArea(group) {
  let area = 0;
  for (const { geometry } of group.children) {
    const corner = (i) => new Vector3().fromBufferAttribute(geometry.attributes.position, i);
    for (let i = 0; i < geometry.attributes.position.count; i += 4) {
      area += corner(i + 1).distanceTo(corner(i)) * corner(i + 3).distanceTo(corner(i));
    }
  }
  return area;
}

function exposedFaces(cells) {
  const full = new Set(cells.map(String));
  const beside = (cell) => [0, 1, 2].flatMap((axis) => [-1, 1].map((by) => cell.with(axis, cell[axis] + by)));
  return cells.flatMap(beside).filter((cell) => !full.has(String(cell))).length;
}

test("a mesh has just the exposed faces, across chunks, after a cut and after a change", () => {
  fc.assert(
    fc.property(volumes(2, 35, 34), fc.integer({ min: 30, max: 34 }), (volume, layers) => {
      const mesh = new VoxelMesh(volume, () => new MeshBasicMaterial());
      const check = (height) => {
        mesh.rebuild();
        expect(meshArea(mesh)).toBe(exposedFaces(fullCells(volume).filter(([, y]) => y < height)));
      };
      check(Infinity);
      mesh.cut(layers);
      check(layers);
      volume.cells[31] ^= 1;
      mesh.touch({ min: [0, 0, 31], max: [0, 0, 31] });
      check(layers);
    }),
    { seed: 3, numRuns: 3 },
  );
});

test("a solid block is merged into one rectangle a side", () => {
  const mesh = new VoxelMesh(
    { size: [20, 20, 20], cells: new Uint8Array(8000).fill(1) },
    () => new MeshBasicMaterial(),
  );
  mesh.rebuild();
  expect(mesh.children.map(({ geometry }) => geometry.attributes.position.count)).toEqual([6 * 4]);
});

test("a playback ends in the target, and winds back to just what it was", async () => {
  const [{ source, target, events, steps }] = samplesOf("replay");
  const playback = new Playback(source, await unpackEvents(events));
  const stateAt = (step) => {
    playback.seek(step);
    return { cells: playback.grid.cells.join(""), energy: playback.energy, bots: playback.bots(0.5) };
  };
  const middle = stateAt(steps >> 1);
  expect(stateAt(steps).cells).toBe(modelFromRecord(target).cells.join(""));
  expect(stateAt(steps >> 1)).toEqual(middle);
});
