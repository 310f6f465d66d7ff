import { Random } from "@karakuri/runtime";
import { BoxGeometry, Line3, PlaneGeometry, TorusGeometry, Triangle, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { judgeRouting, parseProblem, solveRouting, wallsOfModel } from "../index.ts";
import { box, CABINET, meshOf, shelf } from "../testing/meshes.ts";
import { Probe } from "./geometry/probe.ts";

const HEADER = "name,x1,y1,z1,x2,y2,z2,diameter,from direction,to direction,via\n";
const FLOOR = box([0, 0, -5], [300, 300, 0]);
const problemOf = (rows, options) => parseProblem(HEADER + rows, options);
const solve = (rows, options = {}) => solveRouting(problemOf(rows, options), { effort: 5000, ...options });
const reasonOf = async (rows, options) => (await solve(rows, options)).unrouted[0]?.reason;
const vectorsOf = ({ points }) => points.map((point) => new Vector3(...point));

function samplesOf(route) {
  const line = vectorsOf(route);
  return line
    .slice(1)
    .flatMap((to, i) => Array.from({ length: 20 }, (_, k) => line[i].clone().lerp(to, k / 20)));
}

function distanceTo(route, point) {
  const line = vectorsOf(route);
  const nearest = line
    .slice(1)
    .map((to, i) => new Line3(line[i], to).closestPointToPoint(point, true, new Vector3()));
  return Math.min(...nearest.map((near) => near.distanceTo(point)));
}

test("a probe measures to a triangle as dense sampling does", () => {
  const random = new Random(1);
  const point = () => new Vector3(random.gaussian(), random.gaussian(), random.gaussian());
  const probe = new Probe();
  for (let i = 0; i < 300; i++) {
    const [triangle, from] = [new Triangle(point(), point(), point()), point()];
    const to = i % 5 === 0 ? from : point();
    probe.aim(from.toArray(), to.toArray(), 99);
    probe.measureTriangle(Float64Array.of(...triangle.a, ...triangle.b, ...triangle.c), 0);
    const samples = Array.from({ length: 501 }, (_, k) => from.clone().lerp(to, k / 500));
    const least = Math.min(
      ...samples.map((at) => triangle.closestPointToPoint(at, new Vector3()).distanceTo(at)),
    );
    expect(probe.distance).toBeLessThanOrEqual(least + 1e-9);
    expect(probe.distance).toBeGreaterThan(least - 0.01);
  }
});

describe.each([
  ["along the axes", {}],
  ["smooth", { bendRadius: 15 }],
])("cables %s", (_, style) => {
  test("keep to the side of a thin wall that their terminals are on", async () => {
    const rows =
      "in,1.5,200,150,598.5,200,150\nsunk,1.4,100,150,598.6,100,150,4\nout,0,300,150,600,300,150\n";
    const [inside, sunk, outside] = (await solve(rows, { ...style, walls: CABINET })).routes;
    expect([inside.length, inside.bends, sunk.length]).toEqual([597, 0, 597.2]);
    expect(outside.length).toBeGreaterThan(800);
    expect(outside.length).toBeLessThan(850);
  });

  test("share a small hole until it is full, and then take the far one", async () => {
    const rows = [0, 1, 2, 3].map((i) => `c${i},${250 + 20 * i},100,50,${350 - 20 * i},300,250,4`).join("\n");
    const holes = [
      [303.3, 187.7, 5],
      [53, 351, 16],
    ];
    const { routes } = await solve(rows, { ...style, walls: [...CABINET, shelf(150, 2, holes)] });
    const through = holes.map(([x, y]) =>
      routes.filter((route) => distanceTo(route, new Vector3(x, y, 151)) < 7),
    );
    expect(through.map(({ length }) => length)).toEqual([1, 3]);
  });

  test("leave in their directions, and pass their way points in order", async () => {
    const [route] = (await solve("a,0,0,0,100,0,0,3,-x,0 3 4,(50 60 10) (80 -30 0)", style)).routes;
    const line = vectorsOf(route);
    expect(line[1].clone().normalize().toArray()).toEqual([-1, 0, 0]);
    expect(
      line
        .at(-2)
        .clone()
        .sub(line.at(-1))
        .angleTo(new Vector3(0, 3, 4)),
    ).toBeLessThan(1e-3);
    expect(distanceTo(route, new Vector3(50, 60, 10)) + distanceTo(route, new Vector3(80, -30, 0))).toBe(0);
  });

  test("bundle at a clip on a wall", async () => {
    const rows = [0, 1, 2]
      .map((i) => `c${i},20,${100 + 10 * i},0,280,${200 - 10 * i},0,4,,,150 50 0`)
      .join("\n");
    const { routes } = await solve(rows, { ...style, walls: FLOOR });
    expect(routes.map((route) => distanceTo(route, new Vector3(150, 50, 0)) < 8)).toEqual([true, true, true]);
  });

  test("keep their gaps round a ring, by a measure of the test's own", async () => {
    const random = new Random(2);
    const onRing = (i) => {
      const [u, v] = [i * 0.63, 2 * Math.PI * random.float()];
      return [(50 + 20 * Math.cos(v)) * Math.cos(u), (50 + 20 * Math.cos(v)) * Math.sin(u), 20 * Math.sin(v)];
    };
    const rows = [0, 1, 2, 3, 4].map((i) => `c${i},${onRing(i)},${onRing(i + 5)},4`).join("\n");
    const { routes } = await solve(rows, {
      ...style,
      clearance: 1,
      walls: meshOf(new TorusGeometry(50, 20, 48, 96)),
    });
    expect(routes).toHaveLength(5);
    for (const route of routes) {
      const line = vectorsOf(route);
      const middle = samplesOf(route).filter(
        (at) => at.distanceTo(line[0]) > 10 && at.distanceTo(line.at(-1)) > 10,
      );
      expect(
        Math.min(...middle.map(({ x, y, z }) => Math.hypot(Math.hypot(x, y) - 50, z) - 20)),
      ).toBeGreaterThan(2.9);
      for (const other of routes.slice(route.pair)) {
        expect(Math.min(...samplesOf(route).map((at) => distanceTo(other, at)))).toBeGreaterThan(4.999);
      }
    }
  });
});

test("a smooth cable is straight in free space, and taut round a block", async () => {
  expect((await solve("a,0,0,0,50,50,50", { smooth: true })).length).toBeCloseTo(86.6, 1);
  const walls = meshOf(new BoxGeometry(20, 60, 400));
  const { length } = await solve("a,-50,0,0,50,0,0", { smooth: true, walls });
  expect(Math.abs(Number(length) - (50 + 20 + 50))).toBeLessThan(0.6);
});

test("a cable too stiff for a U-turn makes a loop, as short as Dubins's", async () => {
  const [route] = (await solve("a,0,0,0,0,0,10,1,+x,+x", { bendRadius: 30 })).routes;
  const least = 30 * (Math.PI + 4 * Math.acos((5 + 30) / 60));
  expect(route.length / least).toBeGreaterThan(1);
  expect(route.length / least).toBeLessThan(1.05);
});

test.each([
  ["a,0.75,200,150,300,200,150", {}, "its terminal (0.75,200,150) lies in a wall"],
  ["a,1.5,200,150,9,20,15,,-x", {}, "no room to leave its terminal (1.5,200,150) in its direction"],
  ["a,9,9,9,50,50,50,4\nb,9,9,12,70,70,70,4", {}, 'is within 4 of a terminal of cable "a"'],
  ["a,1.5,200,150,1.5,220,150,6,+x,+x", { bendRadius: 400 }, "its bend radius of 400 cannot be met"],
  ["a,0,0,0,5,5,5", { walls: meshOf(new PlaneGeometry(50, 50)) }, "lies on a sheet with no thickness"],
  ["a,99,99,50,99,99,250,12", { walls: [...CABINET, shelf(150, 2, [[99, 99, 10]])] }, "that is 12 wide"],
])("%j has no route", async (rows, options, reason) => {
  expect(await reasonOf(rows, { walls: CABINET, ...options })).toContain(reason);
});

test("a model's voxels are walls for a smooth cable too", async () => {
  const runs = Array.from({ length: 6 }, (_, y) => [4, y, 0, 9]);
  const walls = wallsOfModel({ type: "model", resolution: 9, runs });
  expect((await solve("a,0,4,4,8,4,4", { walls, smooth: true })).length).toBeCloseTo(
    1 + 2 * Math.hypot(3.5, 1.5),
    1,
  );
});

describe("the check", () => {
  const block = box([40, -10, -10], [60, 10, 10]);
  const straight = "0,0,0 100,0,0";
  const around = "0,0,0 0,13,0 100,13,0 100,0,0";
  test.each([
    ["a,0,0,0,100,0,0,6", [around], {}, undefined],
    ["a,0,0,0,100,0,0", [straight], {}, "passes through a wall"],
    ["a,0,0,0,100,0,0,6.1", [around], {}, "is too close to a wall"],
    ["a,0,0,0,100,0,0", [around], { bendRadius: 1 }, "has a sharp corner"],
    ["a,0,0,0,3,0.4,0", ["0,0,0 1,0,0 2,0.1,0 3,0.4,0"], { bendRadius: 8 }, "bends at radius 5.35"],
    ["a,0,0,0,100,0,0,,+x", [around], {}, "goes the wrong way"],
    ["a,0,0,0,100,0,0,,,,20 14 0", [around], {}, "does not pass (20,14,0)"],
    ["a,0,0,0,100,0,0,2\nb,20,14,-9,20,14,9,2", [around, "20,14,-9 20,14,9"], {}, 'too close to cable "a"'],
    ["a,0,0,0,100,0,0", [], {}, "is missing"],
  ])("judges %j", (rows, texts, options, fault) => {
    const lines = texts.map((text) => text.split(" ").map((point) => point.split(",").map(Number)));
    const verdict = judgeRouting(problemOf(rows, { walls: block, ...options }), { routes: [], lines });
    expect(verdict.fault).toEqual(fault && expect.stringContaining(fault));
  });
});

test("cables in millimetres are refused beside a part in metres", () => {
  expect(() => problemOf("a,0,0,0,500,0,0", { walls: box([0, 0, 0], [0.6, 0.4, 0.3]) })).toThrow(
    "in one unit?",
  );
});
