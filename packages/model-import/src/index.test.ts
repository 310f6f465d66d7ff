import { readFileSync } from "node:fs";
import { UP_AXES } from "@karakuri/core/records/model";
import { findParts, modelFromRecord } from "@karakuri/voxel";
import fc from "fast-check";
import { Mesh, TorusKnotGeometry } from "three";
import { OBJExporter } from "three/addons/exporters/OBJExporter.js";
import { STLExporter } from "three/addons/exporters/STLExporter.js";
import { expect, test } from "vitest";
import { damagedCopies, resultOrRefusal } from "../../../test/support/fuzz.ts";
import { type ImportOptions, importModel } from "./index.ts";
import { probe } from "./testing/probe.ts";
import { group, hiddenLayer, model, shape, transform, voxFile } from "./testing/vox-files.ts";

const TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const FACET = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
const fixture = (name: string) =>
  readFileSync(new URL(`../../../fixtures/model-import/${name}`, import.meta.url));
const binvox = (header: string, ...runs: number[]) =>
  Buffer.from([...Buffer.from(`#binvox 1\n${header}\ndata\n`), ...runs]);

test("three.js's binary STL, ASCII STL and OBJ of one mesh give one model", () => {
  const mesh = new Mesh(new TorusKnotGeometry(10, 3, 48, 8));
  const binary = Buffer.from(new STLExporter().parse(mesh, { binary: true }).buffer);
  const files = [
    binary,
    Buffer.from(binary).fill("solid x\n", 0, 80),
    new STLExporter().parse(mesh),
    new OBJExporter().parse(mesh),
  ];
  const [first, ...others] = files.map((file) => importModel(file, { resolution: 24, up: "z" }));
  expect(first.count).toBeGreaterThan(1000);
  for (const other of others) expect(other).toEqual(first);
});

test.each([
  ["relative corners", TETRAHEDRON.replace("f 2 3 4", "f -3 -2 -1")],
  [
    "textures and normals",
    `mtllib C:\\a\\\n${TETRAHEDRON.replace("f 2 3 4", "vt 0 0\nvn 0 0 1\nf 2/1/1 3//1 4/1 # last")}`,
  ],
  [
    "colours, tabs and CR LF",
    TETRAHEDRON.replace("v 1 0 0", "v\t1,0 0 0  0.5 0.5 0.5").replaceAll("\n", "\r\n"),
  ],
  ["a continued line", TETRAHEDRON.replace("f 2 3 4", "f 2 \\\n3 4")],
  ["faces before vertices", TETRAHEDRON.slice(32) + TETRAHEDRON.slice(0, 32)],
])("an OBJ may have %s", (_feature, text) => {
  expect(importModel(text, { resolution: 8 })).toEqual(importModel(TETRAHEDRON, { resolution: 8 }));
});

test("an OBJ's concave faces keep their notch and their winding", () => {
  const outline = ["3 1", "1 1", "1 3", "0 3", "0 0", "3 0"];
  const vertices = [0, 1].flatMap((z) => outline.map((xy) => `v ${xy} ${z}`));
  const sides = outline.map((_, i) => `f ${i + 1} ${((i + 1) % 6) + 1} ${((i + 1) % 6) + 7} ${i + 7}`);
  const text = [...vertices, "f 6 5 4 3 2 1", "f 7 8 9 10 11 12", ...sides].join("\n");
  expect(importModel(text, { resolution: 14 }).count).toBe(5 * 4 ** 3);
});

test("a .vox model has z up, and is not mirrored", () => {
  const record = importModel(
    voxFile(
      model(
        [2, 2, 3],
        [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
          [0, 0, 1],
        ],
      ),
    ),
  );
  expect(record).toMatchObject({
    resolution: 4,
    up: "z",
    runs: [
      [1, 0, 1, 2],
      [1, 1, 2, 1],
      [2, 0, 2, 1],
    ],
  });
});

test("a .vox scene moves, turns, shares and hides its models", () => {
  const file = voxFile(
    model([3, 1, 1], [[2, 0, 0]]),
    transform(0, 1, { _t: "100 0 0" }),
    group(1, [2, 3, 4, 5]),
    transform(2, 6),
    transform(3, 6, { _r: "17", _t: "0 5 2" }),
    transform(4, 6, { _t: "9 9 9" }, { attributes: { _hidden: "1" } }),
    transform(5, 6, { _t: "7 7 7" }, { layer: 3 }),
    shape(6, 0),
    hiddenLayer(3),
  );
  const record = importModel(file);
  expect([record.count, probe(record)(101.5, 0.5, 0.5), probe(record)(99.5, 6.5, 2.5)]).toEqual([
    2,
    true,
    true,
  ]);
});

test("the models of a .vox file with no scene are frames", () => {
  const file = voxFile(
    model([2, 1, 1], [[0, 0, 0]]),
    model(
      [2, 1, 1],
      [
        [0, 0, 0],
        [1, 0, 0],
      ],
    ),
  );
  expect([importModel(file).count, importModel(file, { frame: 1 }).count]).toEqual([1, 2]);
});

test("binvox runs along y, then z, then x, in its mesh's units", () => {
  const record = importModel(binvox("dim 2 2 2\ntranslate 10 20 30\nscale 4", 1, 3, 0, 5));
  const holds = probe(record);
  expect([record.count, holds(11, 21, 31), holds(11, 23, 31), holds(11, 21, 33)]).toEqual([
    3,
    true,
    true,
    true,
  ]);
});

test.each([
  "5,7,-2\n6,7,-2\n6,8,-2\n",
  "# x y z colour\n5 7 -2 ff0000\n6 7 -2 ff0000\n6 8 -2 00ff00",
  "My steps\n\nid;Z;Y;X\n1;-2;7;5\n2;-2;7;6\n3;-2;8;6,0\n",
  "3\n5 7 -2 90\n6 7 -2 91\n6 8 -2 92\n",
  "east\tup\tnorth\n5\t7\t-2\n6\t7\t-2\n6\t8\t-2\n",
])("%j reads as plain x y z lines do", (text) => {
  expect(importModel(text)).toEqual(importModel("5 7 -2\n6 7 -2\n6 8 -2\n"));
});

test("fractions are points, which are scaled to the resolution", () => {
  expect(importModel("0 0 0\n0.5 0 0\n", { resolution: 12 })).toMatchObject({ count: 2, scale: 0.05 });
});

test("the centres of voxels in a model's own units stay voxels, and a scan's points do not", () => {
  const block = Array.from({ length: 24 }, (_, i) => [i % 2, Math.floor(i / 2) % 3, Math.floor(i / 6)]);
  const text = (points: number[][]) =>
    points.map((point) => point.map((at) => (7.1 + at / 3).toFixed(4)).join(" ")).join("\n");
  const record = importModel(text(block));
  expect(record).toMatchObject({
    resolution: 6,
    count: 24,
    scale: expect.closeTo(1 / 3),
    floating: undefined,
  });
  expect(importModel(text(block.filter(([x, y, z]) => (x + y + z) % 2 === 0))).resolution).toBe(64);
});

test("an STL file may be padded, or end in two words", () => {
  const padded = Buffer.concat([fixture("case.stl"), Buffer.from("\r\n\0\0")]);
  expect(importModel(padded)).toEqual(importModel(fixture("case.stl")));
  expect(importModel(`solid a\n${FACET}end solid a`)).toEqual(importModel(`solid a\n${FACET}endsolid a`));
});

test.each(UP_AXES)("with %s up, the placement leads back to the file's voxels", (up) => {
  const points: [number, number, number][] = [
    [3, -4, 5],
    [4, -4, 5],
    [3, -2, 5],
    [3, -4, 9],
  ];
  const record = importModel(points.map((point) => point.join(" ")).join("\n"), { up });
  expect([record.count, ...points.map((point) => probe(record)(...point))]).toEqual([
    4,
    true,
    true,
    true,
    true,
  ]);
});

test("a smaller resolution shrinks voxels and leaves no gap", () => {
  const line = Array.from({ length: 300 }, (_, x) => `${x} 0 0`).join("\n");
  expect(importModel(line, { resolution: 250 })).toMatchObject({ count: 248, floating: undefined });
});

test("floating parts are kept, dropped or propped", () => {
  const text = "0 0 0\n0 3 0\n0 4 0\n2 2 0\n";
  const found = { parts: 2, voxels: 3 };
  expect(importModel(text)).toMatchObject({ count: 4, floating: { ...found, action: "keep" } });
  expect(importModel(text, { floating: "drop" })).toMatchObject({ count: 1, floating: found });
  const propped = importModel(text, { floating: "support" });
  expect([propped.count, findParts(modelFromRecord(propped)).count]).toEqual([8, 2]);
});

test.each<[string | Uint8Array, string, ImportOptions?]>([
  [TETRAHEDRON.replace("v 1 0 0", "v 1 n/a 0"), 'line 2: the vertex\'s y is "n/a"; expected a number'],
  [`${TETRAHEDRON}f 1 2 9`, "line 9: a corner is vertex 9; the file has 4"],
  [`${TETRAHEDRON}f 0 1 2`, 'line 9: a corner is "0"'],
  ["v 0 0 0\nv 1 1 1\nf 1 2 2", "no face with any area"],
  [`solid a\n${FACET}`, "line 8: the file ends here; expected endsolid"],
  [`solid a\n${FACET.replace("vertex 1 0 0\n", "")}endsolid`, "line 6: the facet has 2 vertices"],
  [fixture("case.stl").subarray(0, 500), "byte 500: the file has 500 bytes; expected 8484"],
  [fixture("castle.vox").subarray(0, 500), "byte 20: the file has 480 bytes left"],
  [Buffer.concat([fixture("castle.vox"), fixture("castle.vox")]), "the file goes on"],
  [voxFile(model([1, 1, 1], [[0, 0, 0]]), transform(0, 1), group(1, [0, 0])), "scene nodes; the limit is"],
  [binvox("dim 2 2 2", 1, 7), "the data end after 7 voxels; expected 8"],
  [binvox("dim 99999 99999 99999"), "expected three equal sides of 1 to 2048"],
  ["1 2 3\n4 5\n", "line 2: z is empty; expected a number"],
  ["ply\nformat ascii 1.0\nelement vertex 1\nend_header\n0 0 0\n", "found a file in PLY format"],
  ["OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", "found a file in OFF format"],
  ["1 .1 .2 .3\n2 .5 .2 .9\n3 .7 .3 .2\n4 .1 .1 .1", "line 1: the first column may number the rows"],
  [Buffer.concat([fixture("case.stl"), fixture("case.stl")]), "the file has 16968 bytes; expected 8484"],
  ["id,east,north,up\n1,5,0,5\n", "line 1: the first column numbers the rows"],
  [`v 0 0 0\nf${" 1".repeat(10_001)}\n`, "line 2: has 10,001 corners in a face; the limit is 10,000"],
  ["0 0 0\n300 0 0\n", "needs resolution 303; the limit is 250"],
  [TETRAHEDRON, "leaves no room", { resolution: 8, margin: 4 }],
])("refusal %#", (file, message, options) => {
  expect(describeFailure(file, options)).toContain(message);
});

test("coordinates are found under longer headings, after a column of ids", () => {
  expect(importModel("id,pos_x,pos_y,pos_z\n1,5,0,5\n2,5,1,5\n")).toEqual(importModel("5 0 5\n5 1 5\n"));
});

function describeFailure(file: string | Uint8Array, options?: ImportOptions) {
  return resultOrRefusal(() => void importModel(file, options));
}

test("a damaged file gives a model or a one-line InputError", () => {
  const scene = voxFile(
    model([2, 1, 1], [[1, 0, 0]]),
    transform(0, 1, { _r: "17", _t: "1 2 3" }),
    shape(1, 0),
  );
  const texts = [TETRAHEDRON, `solid\n${FACET}endsolid`, "x,y,z\n1,2,3\n4.5,5,6\n"].map((text) =>
    Buffer.from(text),
  );
  const stl = Buffer.from(fixture("case.stl").subarray(0, 184)).fill(2, 80, 81);
  const samples = [scene, stl, binvox("dim 2 2 2\nscale 1", 1, 3, 0, 5), ...texts];
  const bytes = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from("09-e. \n")));
  const property = fc.property(
    damagedCopies(samples, { places: fc.noBias(fc.nat(999)), bytes }),
    (damaged) => {
      expect(describeFailure(damaged, { resolution: 8 }) ?? "").not.toContain("\n");
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
