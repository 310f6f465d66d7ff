import { inputOf } from "@karakuri/cli";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { damagedCopies, resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { openingOf, parseMesh } from "./parse.ts";
import { detectMesh, readMesh } from "./read.ts";

const cornersOf = (bytes) => [...parseMesh(bytes, detectMesh(openingOf(bytes))).corners];
const refusalOf = (bytes) => resultOrRefusal(() => void cornersOf(bytes));

const TRIANGLE = `<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="0"/>
  </vertices><triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh>`;

function threeMf(objects, items, more = {}) {
  const type = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";
  const files = {
    "_rels/.rels": `<Relationships><Relationship Target="/3D/a.model" Type="${type}"/></Relationships>`,
    "3D/a.model": `<model><resources>${objects}</resources><build>${items}</build></model>`,
    ...more,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}

/** Four vertices with a gap after each, then three indices. */
function glb(changes) {
  const vertices = Float32Array.of(0, 0, 0, 9, 1, 0, 0, 9, 0, 2, 0, 9, 1, 2, 0, 9);
  const gltf = {
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4 },
      { bufferView: 1, componentType: 5121, count: 3 },
    ],
    bufferViews: [
      { buffer: 0, byteStride: 16 },
      { buffer: 0, byteOffset: 64 },
    ],
    buffers: [{}],
    ...changes,
  };
  const whole = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (type, body) => [whole(body.length), Buffer.from(type), body];
  const binary = Buffer.concat([Buffer.from(vertices.buffer), Buffer.of(0, 1, 2, 0)]);
  const chunks = Buffer.concat([
    ...chunk("JSON", Buffer.from(JSON.stringify(gltf))),
    ...chunk("BIN\0", binary),
  ]);
  return Buffer.concat([Buffer.from("glTF"), whole(2), whole(12 + chunks.length), chunks]);
}

test("a 3MF builds its items, through components in other files, and leaves out supports", () => {
  const turned = '<component p:path="/3D/b.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 5 0 0"/>';
  const file = threeMf(
    `<object id="1"><components>${turned}</components></object><object id="2" type="support">${TRIANGLE}</object>`,
    '<item objectid="1" transform="2 0 0 0 2 0 0 0 2 0 0 7"/><item objectid="2"/>',
    { "3D/b.model": `<model><resources><object id="1">${TRIANGLE}</object></resources></model>` },
  );
  expect(cornersOf(file)).toEqual([10, 0, 7, 10, 2, 7, 6, 0, 7]);
});

test("a GLB's nodes move their meshes, and a mirror keeps the faces outwards", () => {
  const nodes = [
    { translation: [0, 0, 7], children: [1] },
    { mesh: 0, scale: [-3, 1, 1] },
  ];
  expect(cornersOf(glb({ nodes }))).toEqual([0, 2, 7, -3, 0, 7, 0, 0, 7]);
});

test("a GLB's strips are unrolled with one winding, and its lines are left out", () => {
  const primitives = [5, 1].map((mode) => ({ attributes: { POSITION: 0 }, mode }));
  expect(cornersOf(glb({ meshes: [{ primitives }] })).join("")).toBe("000100020" + "100120020");
});

test.each([
  ["obj", "# W\xfcrfel \x95\x5c\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n"],
  [
    "stl",
    "solid W\xfcrfel\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid",
  ],
])("%s text may be in any encoding", async (format, text) => {
  const forms = [
    Buffer.from(text, "latin1"),
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ];
  for (const bytes of forms) {
    expect([...(await readMesh(inputOf(bytes), format)).corners]).toEqual([0, 0, 0, 1, 0, 0, 0, 2, 0]);
  }
  expect(cornersOf(forms[0])).toEqual([0, 0, 0, 1, 0, 0, 0, 2, 0]);
});

test.each([
  [strToU8("ISO-10303-21;\nHEADER;"), "found a file in STEP format; export it as a mesh"],
  [zipSync({ "a.txt": strToU8("a") }), "holds no 3MF model"],
  [threeMf("", '<item objectid="4"/>'), 'uses the object "4"'],
  [
    threeMf(`<object id="1">${TRIANGLE.replace('v3="2"', 'v3="3"')}</object>`, '<item objectid="1"/>'),
    "vertex 3",
  ],
  [threeMf(`<object id="1">${TRIANGLE.replace('y="2"', 'y=""')}</object>`, ""), "the vertex's y is"],
  [glb({ extensionsUsed: ["KHR_draco_mesh_compression"] }), "export the GLB without them"],
  [glb({ nodes: [{ children: [0] }] }), "more than the limit of 200,000 placed parts"],
  [glb({ buffers: [{ uri: "a.bin" }] }), "in another file"],
  [glb({}).subarray(0, 99), "cut short"],
])("refusal %#", (bytes, message) => {
  expect(refusalOf(bytes)).toContain(message);
});

test("a damaged GLB gives a mesh or a one-line InputError", () => {
  const damaged = damagedCopies([glb({})], {
    places: fc.noBias(fc.nat(999)),
    bytes: fc.constantFrom(0, 48, 57, 255),
  });
  const property = fc.property(damaged, (bytes) => {
    expect(resultOrRefusal(() => void parseMesh(bytes, "glb")) ?? "").not.toContain("\n");
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
