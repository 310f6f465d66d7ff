import type { ModelRecord } from "@karakuri/core/records/model";
import { finish } from "@karakuri/runtime";
import { boundingBox, emptyGrid, findParts, modelFromRecord, type Point } from "@karakuri/voxel";
import fc from "fast-check";
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  PlaneGeometry,
  TorusGeometry,
} from "three";
import { expect, test } from "vitest";
import { type ConvertOptions, convertShape, importedToRecord } from "../convert.ts";
import { probe } from "../testing/probe.ts";

type Triangle = Point[];

function trianglesOf(geometry: BufferGeometry) {
  const numbers = [...(geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array];
  const point = (at: number) => numbers.slice(at, at + 3) as Point;
  return Array.from(
    { length: numbers.length / 9 },
    (_, i): Triangle => [0, 3, 6].map((at) => point(9 * i + at)),
  );
}

const sphere = (radius: number, detail = 12) => trianglesOf(new IcosahedronGeometry(radius, detail));
const box = (size: Point, centre: Point = [0, 0, 0]) =>
  trianglesOf(new BoxGeometry(...size).translate(...centre));
const flipped = (triangle: Triangle) => triangle.toReversed();

function voxelise(triangles: Triangle[], options: ConvertOptions) {
  const corners = Float64Array.from(triangles.flat(2));
  return importedToRecord(finish(convertShape({ kind: "mesh", up: "y", corners }, options)));
}

const volumeOf = ({ count = 0, scale = 1 }: ModelRecord) => count * scale ** 3;

const BALL = sphere(1);
const CLEAN_BALL = voxelise(BALL, { resolution: 40 });
const angles = fc
  .tuple(fc.nat(23), fc.nat(23), fc.nat(23))
  .map((steps) => steps.map((step) => (step * Math.PI) / 12));

function turned(geometry: BufferGeometry, [x, y, z]: number[]) {
  return trianglesOf(geometry.rotateX(x).rotateY(y).rotateZ(z));
}

function countAirPockets(record: ModelRecord) {
  const { cells, resolution } = modelFromRecord(record);
  const air = emptyGrid(resolution);
  air.cells.set(cells.map((cell) => 1 - cell));
  return findParts(air).count;
}

test.each([
  ["sphere", sphere(1, 24), (4 / 3) * Math.PI],
  ["torus", turned(new TorusGeometry(3, 1, 64, 96), [1, 2, 0]), 6 * Math.PI ** 2],
  ["tilted box", turned(new BoxGeometry(3, 4, 5), [0.3, 0.5, 0.7]), 60],
])("a %s has its volume to a hundredth at resolution 100", (_name, triangles, volume) => {
  expect(Math.abs(volumeOf(voxelise(triangles, { resolution: 100 })) / volume - 1)).toBeLessThan(0.01);
});

test("a box on the grid gives just its voxels, as a solid and as a shell", () => {
  expect(voxelise(box([10, 4, 6]), { resolution: 12 })).toMatchObject({
    count: 240,
    scale: 1,
    origin: [-6, -2, -6],
  });
  expect(voxelise(box([10, 4, 6]), { resolution: 12, surface: true }).count).toBe(240 - 8 * 2 * 4);
});

const nearPole = (axis: number, [corner]: Triangle) => Math.abs(corner[axis]) > 0.97;

test.each<[string, Triangle[]]>([
  ["a hole", BALL.filter(([corner]) => corner[1] < 0.97)],
  ["holes at all six poles", BALL.filter((triangle) => ![0, 1, 2].some((axis) => nearPole(axis, triangle)))],
  ["every seventh face missing", BALL.filter((_, i) => i % 7 !== 0)],
  ["every face flipped", BALL.map(flipped)],
  ["every other face flipped", BALL.map((triangle, i) => (i % 2 ? flipped(triangle) : triangle))],
  ["every face twice", [...BALL, ...BALL]],
  ["another shell inside", [...BALL, ...box([1, 1, 1])]],
  ["a stray sheet inside", [...BALL, ...trianglesOf(new PlaneGeometry(1, 1))]],
])("a sphere with %s is still a solid sphere", (_flaw, triangles) => {
  const record = voxelise(triangles, { resolution: 40 });
  expect(Math.abs(volumeOf(record) / volumeOf(CLEAN_BALL) - 1)).toBeLessThan(0.01);
  expect([countAirPockets(record), record.floating]).toEqual([1, undefined]);
});

test("a hollow stays hollow, even with a hole in its outer face", () => {
  const holed = BALL.filter(([corner]) => corner[0] < 0.97);
  const holds = probe(voxelise([...holed, ...sphere(0.6).map(flipped)], { resolution: 40 }));
  expect([holds(0, 0, 0), holds(0.5, 0, 0), holds(0.8, 0, 0), holds(0, 0.8, 0)]).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("a thin-walled box stays sealed and in one piece at any angle and thickness", () => {
  const property = fc.property(angles, fc.constantFrom(0.01, 0.3, 0.7, 1, 1.5, 2.5), (turn, wall) => {
    const inner = 20 - 2 * wall;
    const walls = [
      ...turned(new BoxGeometry(20, 20, 20), turn),
      ...turned(new BoxGeometry(inner, inner, inner), turn).map(flipped),
    ];
    const record = voxelise(walls, { resolution: 26 });
    expect([probe(record)(0, 0, 0), record.floating]).toEqual([false, undefined]);
    expect(countAirPockets(record)).toBeGreaterThan(1);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a wire or a sheet keeps its length, and its hold on the bulk", () => {
  const parts = fc.constantFrom(
    () => new CylinderGeometry(0.002, 0.002, 6),
    () => new PlaneGeometry(0.5, 6),
  );
  const property = fc.property(angles, parts, (turn, make) => {
    const thin = turned(make(), turn);
    const record = voxelise([...sphere(1, 3), ...thin], { resolution: 24 });
    const bounds = boundingBox(modelFromRecord(record));
    expect(record.floating).toBeUndefined();
    expect(Math.max(...(bounds?.max.map((end, axis) => end - bounds.min[axis] + 1) ?? []))).toBe(22);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("any triangles give a model that stands on the floor within its margin", () => {
  const coordinate = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    fc.integer({ min: -2000, max: 2000 }).map((n) => n / 999),
  );
  const point = fc.tuple(coordinate, coordinate, coordinate);
  const options = fc.record({
    resolution: fc.integer({ min: 7, max: 16 }),
    margin: fc.integer({ min: 1, max: 3 }),
    surface: fc.boolean(),
  });
  const property = fc.property(
    fc.array(fc.tuple(point, point, point), { maxLength: 30 }),
    options,
    (soup, chosen) => {
      const record = voxelise([...soup, ...box([1, 0.2, 0.7])], { ...chosen, floating: "support" });
      const { min, max } = boundingBox(modelFromRecord(record)) ?? { min: [], max: [] };
      expect([min[1], Math.min(min[0], min[2]) >= chosen.margin]).toEqual([0, true]);
      expect(Math.max(...max)).toBeLessThan(chosen.resolution - chosen.margin);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
