import { encodeMdl } from "@karakuri/voxel";
import { expect, test } from "vitest";
import { runShell, runTool, workFolder } from "../../../test/support/run.ts";
import { modelOf, modelWhere } from "./testing/models.ts";

const TABLE = "fixtures/model-solve/table.mdl";
const DESK = "fixtures/model-solve/desk.mdl";
const QUICK = "--effort 20 --threads 1";

test.each([
  ["builds", `model-decode ${TABLE} | model-solve ${QUICK} | trace-encode | trace-sim --target ${TABLE}`],
  ["removes", `model-solve ${TABLE} --remove ${QUICK} --format nbt | trace-sim --source ${TABLE}`],
  ["rebuilds", `model-solve ${DESK} --source ${TABLE} ${QUICK} --format json | trace-sim`],
])("it %s in a pipe", async (_, script) => {
  const result = await runShell(script);
  expect([result.status, result.stderr]).toEqual([0, ""]);
  expect(result.records()).toMatchObject([{ valid: true, highSteps: 0 }]);
});

test("an ill-formed source is reported under its own name", async () => {
  const cwd = workFolder({
    "cloud.mdl": encodeMdl(modelOf(5, [1, [2, 2, 2], [2, 2, 2]])),
    "dot.mdl": encodeMdl(modelOf(5, [1, [2, 0, 2], [2, 0, 2]])),
  });
  const { status, stderr } = await runTool("model-solve", ["dot.mdl", "--source", "cloud.mdl"], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^model-solve: cloud\.mdl: voxel \(2,2,2\) floats; expected/);
});

test("--remove and --source together are refused", async () => {
  const { status, stderr } = await runTool("model-solve", [TABLE, "--remove", "--source", DESK]);
  expect(status).toBe(2);
  expect(stderr).toContain("--remove and --source are both given");
});

test("a model that is too intricate to plan gets a warning, and is not called converged", async () => {
  // Walls at every other x, with a chequerboard of studs between them.
  const stdin = encodeMdl(modelWhere(130, (x, y, z) => x % 2 === 1 || (y + z) % 2 === 0));
  const result = await runTool("model-solve", ["--threads", "1", "--format", "json"], { stdin });
  expect([result.status, result.records()[0].stopped]).toEqual([0, "time"]);
  expect(result.stderr).toContain("the trace is a plain sweep in High");
});
