import { decodeNbt, HALT, simulate } from "@karakuri/nanobot";
import { emptyGrid } from "@karakuri/voxel";
import { expect, test } from "vitest";
import { InputError, type Problem, solveModel } from "./index.ts";
import { modelOf, modelWhere, randomModel } from "./testing/models.ts";

const quick = { effort: 30, threads: 1 };

async function solveAndCheck(problem: Problem, options: Parameters<typeof solveModel>[1] = quick) {
  const solution = await solveModel(problem, options);
  expect(simulate({ ...problem, nbt: solution.nbt })).toMatchObject({ valid: true, energy: solution.energy });
  return solution;
}

test("one voxel beside the origin takes a Fill and a Halt", async () => {
  const { energy, stopped } = await solveAndCheck(
    { target: modelOf(3, [1, [1, 0, 1], [1, 0, 1]]) },
    { threads: 1 },
  );
  expect(energy).toBe(2 * (3 * 27 + 20) + 12);
  expect(stopped).toBe("converged");
});

test.each([
  ["no voxels", { target: emptyGrid(1) }],
  ["a target that equals the source", { source: randomModel(9, 4), target: randomModel(9, 4) }],
])("%s needs only Halt", async (_, problem) => {
  const { nbt, stopped } = await solveAndCheck(problem);
  expect([[...decodeNbt(nbt)], stopped]).toEqual([[HALT], "optimal"]);
});

test("a random model is rebuilt as another", async () => {
  await solveAndCheck({ source: randomModel(12, 1), target: randomModel(12, 11) });
});

test.each([0, 300])("a small edit leaves the rest standing, with effort %i", async (effort) => {
  const isBall = (x: number, y: number, z: number) => Math.hypot(x - 12, y - 9, z - 12) < 10;
  const source = modelWhere(24, isBall);
  const target = modelWhere(24, (x, y, z) => isBall(x, y, z) || (x === 12 && z === 12));
  const { steps } = await solveAndCheck({ source, target }, { effort, threads: 1 });
  expect(steps).toBeLessThan(16);
});

test("an edit that is sealed inside is made by rebuilding", async () => {
  const source = modelOf(9, [1, [1, 0, 1], [7, 7, 7]]);
  await solveAndCheck({ source, target: modelOf(9, [1, [1, 0, 1], [7, 7, 7]], [0, [4, 4, 4], [4, 4, 4]]) });
});

test("the largest cube is solved, even with no time", async () => {
  const mast = modelOf(250, [1, [248, 0, 248], [248, 248, 248]], [1, [1, 248, 248], [248, 248, 248]]);
  const { stopped } = await solveAndCheck({ target: mast }, { timeLimit: 0, threads: 1 });
  expect(stopped).toBe("time");
});

test("the same effort, seed and threads give the same trace", async () => {
  const problem = { source: randomModel(10, 5), target: randomModel(10, 6) };
  const options = { effort: 60, seed: 7, threads: 2 };
  expect((await solveModel(problem, options)).nbt).toEqual((await solveModel(problem, options)).nbt);
});

test.each([
  [{ target: modelOf(5, [1, [2, 0, 2], [2, 0, 2]], [1, [3, 1, 2], [3, 1, 2]]) }, "voxel (3,1,2) floats"],
  [{ source: modelOf(5, [1, [0, 0, 2], [2, 0, 2]]) }, "voxel (0,0,2) is Full and touches the side"],
  [{ target: modelOf(5, [1, [2, 0, 1], [2, 0, 4]]) }, "voxel (2,0,4) is Full and touches the side"],
  [{ target: modelOf(5, [1, [2, 0, 2], [2, 4, 2]]) }, "voxel (2,4,2) is Full and touches the top"],
  [{ source: emptyGrid(4), target: emptyGrid(5) }, "the source has resolution 4 and the target 5"],
  [{}, "there is no model"],
])("bad problem %# is refused", async (problem, message) => {
  const error = await solveModel(problem, quick).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});
