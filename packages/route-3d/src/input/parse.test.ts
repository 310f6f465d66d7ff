import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError, judgeRouting, parseAnswer, parseProblem, solveRouting, wallsOfModel } from "../index.ts";

const endsOf = ({ pairs }) => pairs.map(({ from, to }) => [...from, ...to]);
const fixture = (name) =>
  readFileSync(new URL(`../../../../fixtures/route-3d/${name}`, import.meta.url), "utf8");

async function errorOf(text, options) {
  const error = await (async () => solveRouting(parseProblem(text, options)))().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.describe();
}

describe("pairs", () => {
  test.each([
    "0 1 2 3 4 5\n1 1 1 2 2 2\n",
    "0 1 2\r\t3 4 5\r\n1 1 1\r\t2 2 2\r\n",
    "0;1;2;3;4;5\n\n1;1;1;2;2;2",
    "My pairs\nx1,y1,z1,x2,y2,z2\n0,1,2,3,4,5\n1,1,1,2,2,2\n",
    ",x1,y1,z1,x2,y2,z2\n0,0,1,2,3,4,5\n1,1,1,1,2,2,2\n",
    "x,y,z,x,y,z\n0,1,2,3,4,5\n1,1,1,2,2,2\n",
    "X1,X2,Y1,Y2,Z1,Z2\n0,3,1,4,2,5\n1,2,1,2,1,2\n",
    "# two pairs\n０　１　２　３　４　５\n1 1 1 2 2 2.0\n",
  ])("%j", (text) => {
    const problem = parseProblem(text);
    expect(problem).toMatchObject({ kind: "pairs", size: [4, 5, 6] });
    expect(endsOf(problem)).toEqual([
      [0, 1, 2, 3, 4, 5],
      [1, 1, 1, 2, 2, 2],
    ]);
  });

  const walls = { size: [2, 1, 2], walls: Uint8Array.of(0, 0, 0, 1) };
  test.each([
    ["0 0 0 1 1 1\n0 1 0 1 1\n", {}, "line 2: found 5 values; expected 6"],
    ["0 0 0 1 l\n2 2 2 3 3 3\n0 1 0 0 3 0\n", {}, "line 1: found 5 values; expected 6"],
    ["0 0 0 1 l 1\n2 2 2 3 3 3\n", {}, 'line 1: y2 is "l"; expected a number'],
    ["0 0 0\n1 1 1\n", {}, "--from and --to"],
    ["0 0 0 1 1 1.5\n", {}, "line 1: the terminal is (1,1,1.5); expected whole numbers"],
    ["0 0 0 1 1 1\n0 1 0 1 1 1\n", {}, "line 2: pair 2: its terminal (1,1,1) is also a terminal of pair 1"],
    ["1 1 1 1 1 1\n", {}, "pair 1: both its terminals are in the cell (1,1,1)"],
    ["0 0 0 1 1 3\n", { size: [3, 3, 3] }, "(1,1,3) lies outside the grid, (0,0,0) to (2,2,2)"],
    ["0 0 -1 1 1 3\n", {}, "(0,0,-1) lies outside the grid"],
    ["0 0 0 1 0 1\n", { walls }, "(1,0,1) lies in a wall"],
    ["0 0 0 0 0 1\n", { walls, size: [1, 1, 2] }, "expected room for the wall at (1,0,1)"],
    ["0 0 0 999 999 999\n", {}, "the grid is 1000x1000x1000; expected 1 to 16,777,216 cells"],
    ["hello there\n", {}, 'found "hello there" and no coordinates'],
  ])("%j is refused", async (text, options, message) => {
    expect(await errorOf(text, options)).toContain(message);
  });
});

describe("cables", () => {
  // Two units to a cell. The model's z is the grid's y, and its y runs down the grid's z.
  const placement = { scale: 2, origin: [10, 8, 0], up: "z" };
  const runs = [0, 1, 2, 3].map((y) => [0, y, 0, 4]);
  const walls = wallsOfModel({ type: "model", resolution: 4, ...placement, runs });

  test.each([
    "name,x1,y1,z1,x2,y2,z2\nfan,13,7,1,17.5,1,5\n",
    "fan,13,7,1,17.5,1,5\n",
    "To X (mm);To Y (mm);To Z (mm);Colour;Cable;From X (mm);From Y (mm);From Z (mm)\n17,5;1;5;red;fan;13;7;1\n",
    "part\tstart_x_mm\tstart_y_mm\tstart_z_mm\tend_x_mm\tend_y_mm\tend_z_mm\nfan\t13\t7\t1\t17.5\t1\t5\n",
  ])("are in the model's units and axes: %j", (text) => {
    expect(parseProblem(text, { walls }).pairs).toMatchObject([
      { name: "fan", from: [1, 0, 0], to: [3, 2, 3] },
    ]);
  });

  test("a row of totals is no cable", () => {
    const text = "name,x1,y1,z1,x2,y2,z2\na,1,1,1,5,1,1\nb,1,3,1,5,3,1\nTotal,2,4,2,10,4,2\n";
    expect(parseProblem(text).pairs.map(({ name }) => name)).toEqual(["a", "b"]);
  });

  const slab = (holds) => ({
    size: [8, 8, 8],
    walls: new Uint8Array(512).map((_, i) => Number(holds(i >> 6, (i >> 3) % 8))),
    placement: { scale: 2, origin: [0, 0, 0], up: "y" },
  });

  test("a terminal in the surface moves out of it, but not one at the centre of a voxel", () => {
    const { pairs } = parseProblem("a,7.5,7,7,15,1,5\nb,7,5,7,15,1,3\n", { walls: slab((x) => x < 4) });
    expect(pairs).toMatchObject([
      { from: [4, 3, 3], isMoved: true },
      { from: [3, 2, 3], isMoved: false },
    ]);
  });

  test.each([
    ["upright", (x) => x === 3, "6.4,7,7"],
    ["slanted", (x, y) => x + y === 6 || x + y === 7, "6.4,6.6,7"],
    ["on the floor", (_, y) => y === 0, "7,0.2,7"],
  ])("a terminal is not moved out of a wall that is too thin to have sides: %s", async (_, holds, point) => {
    const { unrouted } = await solveRouting(parseProblem(`a,${point},15,15,15`, { walls: slab(holds) }));
    expect(unrouted).toMatchObject([
      { reason: expect.stringContaining("too thin for voxels to tell its side") },
    ]);
  });

  test("a margin widens the grid and keeps every point in its place", async () => {
    const problem = parseProblem("a,7,7,1,13,7,1\n", { walls, margin: 3 });
    expect(problem).toMatchObject({ size: [8, 8, 8], pairs: [{ from: [0, 2, 2], to: [3, 2, 2] }] });
    expect(await solveRouting(problem)).toMatchObject({ length: 10, bends: 2, origin: [6, 12, -4] });
  });

  test("an imported model's grid is widened if a terminal is squeezed against its edge", async () => {
    const block = new Uint8Array(512).map((_, i) => Number(i >> 6 >= 1 && i >> 6 <= 6 && (i >> 3) % 8 < 6));
    const options = { walls: { size: [8, 8, 8], walls: block, placement }, clearance: 2 };
    const solve = (text, more) => solveRouting(parseProblem(text, { ...options, ...more }), options);
    const sideToSide = "a,11,1,1,25,1,1\n";
    expect(await solve(sideToSide)).toMatchObject({ score: 1, size: [16, 12, 16], origin: [2, 16, 0] });
    expect(await solve(sideToSide, { margin: 0 })).toMatchObject({ score: 0, size: [8, 8, 8] });
    expect(await solve("a,11,1,15,25,1,15\n")).toMatchObject({ score: 1, size: [8, 8, 8] });
  });

  test("a table that may be in cells or in the model's units is refused", async () => {
    expect(await errorOf("x1,y1,z1,x2,y2,z2\n13,7,1,17,1,5\n", { walls })).toContain("--input-format");
  });
});

describe("mazes", () => {
  test.each([
    "s#\n.#\n\n##\n.g\n",
    "\r\nS#  \r\n.#\r\n \r\n\r\n##\r\n.G",
    "s#\n0#\n\n##\n0g\n",
    "s#\n #\n\n##\n g\n",
  ])("%j", (text) => {
    const problem = parseProblem(text);
    expect([problem.size, endsOf(problem)]).toEqual([[2, 2, 2], [[0, 0, 0, 1, 1, 1]]]);
    expect([...problem.walls]).toEqual([0, 1, 0, 1, 1, 1, 0, 0]);
  });

  test.each([
    ["s#\n.\n\n##\n.g\n", "line 2: the maze's line has 1 cells; expected 2"],
    ["s#\n.#\n\n.g\n", "line 4: the maze's block has 1 lines; expected 2"],
    ["s#\n.#\n", 'the maze has no "g"'],
    ["s#\nsg\n", 'line 2: the maze has a second "s"'],
    ["s,#,.\n.,#,g\n", "separators"],
    ["s # .\n. # g\n", "separators"],
    ["  s#.\n  .#g\n", "indented"],
  ])("%j is refused", async (text, message) => {
    expect(await errorOf(text)).toContain(message);
  });
});

describe("Numberlink", () => {
  test("layers count from 1, and lines may come in any order", () => {
    const problem = parseProblem(
      "size 3x2x2\r\nLINE_NUM 2\r\n\r\nLINE#2 (0,1,1)-(1,1,2)\r\nLINE#1 (0,0,1) (2,0,1)",
    );
    expect(endsOf(problem)).toEqual([
      [0, 0, 0, 2, 0, 0],
      [0, 1, 0, 1, 1, 1],
    ]);
  });

  const HEAD = "SIZE 3X2X2\nLINE_NUM 1\n";
  test.each([
    [`${HEAD}LINE#1 (0,0,1) (2,0,2)\nVIA#a (1,1,1) (1,1,2)\n`, "line 4: vias belong to the 2016 contest"],
    ["SIZE 10X10\nBLOCK_NUM 8\n", "line 2: blocks belong to the 2019 contest"],
    [`${HEAD}LINE#1 (0,0,0) (2,0,1)\n`, "(0,0,0) lies outside the grid, (0,0,1) to (2,1,2)"],
    [`${HEAD}LINE#2 (0,0,1) (2,0,1)\n`, "found LINE#2; expected 1 to 1"],
    [HEAD, "LINE_NUM is 1, but there are 0 lines"],
  ])("%j is refused", async (text, message) => {
    expect(await errorOf(text)).toContain(message);
  });
});

test("any damage to a problem or an answer gives a result or an InputError", async () => {
  const pieces = fc.constantFrom(
    "",
    "\n",
    " ",
    ",",
    "#",
    "s",
    "-",
    "9",
    '"',
    "(",
    "1e9",
    ".5",
    "\t",
    "x",
    "\0",
  );
  const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(6), pieces), { maxLength: 4 });
  const damage = (text, changes) =>
    changes.reduce(
      (all, [at, cut, piece]) =>
        all.slice(0, at % (all.length + 1)) + piece + all.slice((at % (all.length + 1)) + cut),
      text,
    );
  const problems = fc.constantFrom(
    ...["pairs.txt", "maze.txt", "numberlink.txt"].map(fixture),
    "name,x1,y1,z1,x2,y2,z2\na,0,0,0,2,2,2\nb,1,0,0,0,2,1\n",
  );
  const answers = fc.constantFrom(
    "1\n2\n1 2 2\n1 2 1\n",
    `SIZE 10X8X2\n${[1, 2].map((z) => `LAYER ${z}\n${"1,0,0,0,0,0,0,0,0,2\n".repeat(8)}`).join("")}`,
  );
  const property = fc.asyncProperty(
    problems,
    edits,
    answers,
    edits,
    async (text, changes, answer, answerChanges) => {
      try {
        const problem = parseProblem(damage(text, changes));
        expect((await solveRouting(problem, { effort: 1 })).type).toBe("routing");
        expect(judgeRouting(problem, parseAnswer(damage(answer, answerChanges))).valid).toBeTypeOf("boolean");
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 500 });
});

test("cables are named by the first column that tells them apart", () => {
  const { pairs } = parseProblem(
    "Colour,Signal,x1,y1,z1,x2,y2,z2\nred,VCC,0,0,0,1,1,1\nred,VBAT,2,0,0,3,1,1",
  );
  expect(pairs.map(({ name }) => name)).toEqual(["VCC", "VBAT"]);
});

test.each([
  ["metres", "a,0.1,0.2,0,0.4,0.3,0.2\nb,0.3,0.1,0.4,0.2,0.4,0.2", [0.6, 0.6]],
  ["negative", "a,-10,-20,0,10,20,5\nb,3,1,6,14,9,2", [65, 23]],
  ["far apart", "a,100,200,0,1200,800,400\nb,0,0,0,50,0,0", [2100, 50]],
])("cables with no model get a grid that fits points that are %s", async (_, text, lengths) => {
  const { routes } = await solveRouting(parseProblem(text), { effort: 50, threads: 1 });
  expect(routes.map(({ length }) => length)).toEqual(lengths);
});
