import { countFull, modelToRecord } from "@karakuri/voxel";
import fc from "fast-check";
import { Box3, type BufferGeometry, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { VOXLoader } from "three/addons/loaders/VOXLoader.js";
import { expect, test } from "vitest";
import { anyGrid } from "../../voxel/src/testing/grids.ts";
import { encodeModel, type ModelRecord } from "./index.ts";

const POST: ModelRecord = {
  type: "model",
  resolution: 5,
  runs: [
    [1, 0, 2, 1],
    [1, 1, 2, 1],
    [1, 2, 2, 1],
  ],
};
const bufferOf = (bytes: Uint8Array) => Uint8Array.from(bytes).buffer;

/** Reads our output with three.js. */
function load(record: ModelRecord, format: "stl" | "obj"): BufferGeometry {
  const bytes = encodeModel(record, format);
  if (format === "stl") return new STLLoader().parse(bufferOf(bytes));
  return new OBJLoader().parse(Buffer.from(bytes).toString()).children[0].geometry;
}

function cornersOf({ attributes: { position } }: BufferGeometry) {
  const corner = (i: number) => new Vector3().fromBufferAttribute(position, i);
  return Array.from({ length: position.count / 3 }, (_, i) => [0, 1, 2].map((k) => corner(3 * i + k)));
}

test.each(["stl", "obj"] as const)("%s is closed, faces outwards and has the model's volume", (format) => {
  const property = fc.property(
    anyGrid.filter((grid) => countFull(grid) > 0),
    (grid) => {
      const triangles = cornersOf(load(modelToRecord(grid), format));
      const volume = triangles.reduce((sum, [a, b, c]) => sum + a.dot(b.clone().cross(c)) / 6, 0);
      expect(volume).toBeCloseTo(countFull(grid));
      const edges = (turn: number) =>
        triangles.flatMap((corners) =>
          corners.map((from, i) => `${from.toArray()} ${corners[(i + turn) % 3].toArray()}`),
        );
      expect(edges(1).sort()).toEqual(edges(2).sort());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("an STL's normals agree with its winding", () => {
  const geometry = load(POST, "stl");
  const stated = [...geometry.attributes.normal.array].map((part) => part + 0);
  geometry.computeVertexNormals();
  expect([...geometry.attributes.normal.array].map((part) => part + 0)).toEqual(stated);
});

test("a mesh stands upright, in its source's units and, where the axes agree, in its place", () => {
  const placed: ModelRecord = { ...POST, scale: 2, origin: [10, 20, 30], up: "z" };
  const boxOf = (format: "stl" | "obj") => {
    const { min, max } = new Box3().setFromBufferAttribute(load(placed, format).attributes.position);
    return [...min, ...max];
  };
  expect(boxOf("stl")).toEqual([12, 14, 30, 14, 16, 36]);
  expect(boxOf("obj")).toEqual([2, 0, 4, 4, 6, 6]);
});

test("three.js reads the .vox file, with z up", () => {
  const [{ size, data }] = new VOXLoader().parse(bufferOf(encodeModel(POST, "vox"))).chunks;
  expect([size, [...data]]).toEqual([{ x: 5, y: 5, z: 5 }, [1, 2, 0, 1, 1, 2, 1, 1, 1, 2, 2, 1]]);
});

test("the default is .mdl", () => {
  expect([...encodeModel({ type: "model", resolution: 2, runs: [[1, 0, 0, 2]] })]).toEqual([2, 0b110000]);
});
