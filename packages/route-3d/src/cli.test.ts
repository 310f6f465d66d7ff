import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseRecord } from "@karakuri/core";
import { routingSchema } from "@karakuri/core/records/routing";
import { expect, test } from "vitest";
import { fixturesFolder } from "../../../scripts/workspace/fixtures.ts";
import { runTool, workFolder } from "../../../test/support/run.ts";

const cwd = fixturesFolder("route-3d");
const route = (args, stdin) => runTool("route-3d", [...args.split(" "), "--effort", "50"], { cwd, stdin });

test.each([
  ["--from generators.txt --to equipments.txt", "contest"],
  ["numberlink.txt", "numberlink"],
  ["cables.csv --walls chassis.json --clearance 2.5", "json"],
  ["harness.csv --walls ../model-import/case.stl", "json"],
])("an answer to %s passes its own check as %s", async (problem, format) => {
  const [found] = (await route(problem)).records();
  const checked = await route(`${problem} --check -`, (await route(`${problem} --format ${format}`)).stdout);
  expect(checked.status).toBe(0);
  expect(checked.records()[0]).toMatchObject({ valid: true, score: found.score, routes: found.routes });
  expect(parseRecord(routingSchema, { value: found, line: 1 })).toEqual(found);
});

test("an invalid answer has status 1 and its first violation", async () => {
  const { status, stderr } = await route("pairs.txt --check -", "1\n2\n1 3 0\n5 1 2\n");
  expect(status).toBe(1);
  expect(stderr).toContain("pair 1 goes in one step from (1,3,0) to (5,1,2)");
});

test("pairs left over are counted, and with --all they are named and the status is 1", async () => {
  const crossing = "0 1 0 2 1 0\n1 0 0 1 2 0\n";
  const some = await route("--format text", crossing);
  expect([some.status, some.stderr]).toEqual([0, "route-3d: 1 of 2 pairs is left unconnected\n"]);
  expect(some.stdout).toContain("1 left unconnected");
  const all = await route("--all", crossing);
  expect(all.status).toBe(1);
  expect(all.stderr).toContain(`pair ${all.records()[0].unrouted[0].pair} has no route`);
});

test("a maze with no way through has status 1", async () => {
  expect(await route("--format text", "s#g\n")).toMatchObject({ status: 1, stdout: "no route\n" });
});

test("the cut list is in the model's units, keeps names as text, and says what is missing", async () => {
  const cables = join(
    workFolder({ "cables.csv": "=fan,20,10,2.5,40,10,12.5\nlost,20,70,10,40,20,30\n" }),
    "cables.csv",
  );
  const model = readFileSync(join(cwd, "chassis.json"));
  const { status, stdout, stderr } = await route(`${cables} --walls - --format csv`, model);
  expect(stdout.split("\n")).toEqual([
    "name,length,bends,path,problem",
    expect.stringMatching(/^"'=fan",30,1,\(20 10 2.5\) \(.*\) \(40 10 12.5\),$/),
    'lost,,,,"its terminal (20,70,10) lies in a wall"',
    "",
  ]);
  expect(status).toBe(1);
  expect(stderr).toContain('cable "lost" has no route');
});

test("walls may be the text of a maze, and the routes may come out as a model", async () => {
  const walls = join(workFolder({ "walls.txt": ".#.\n...\n" }), "walls.txt");
  const [model] = (await route(`--walls ${walls} --format model`, "0 0 0 0 0 2\n")).records();
  expect(model).toMatchObject({ type: "model", resolution: 3, count: 5 });
  expect(model.runs).toContainEqual([0, 1, 0, 3]);
});

test("bare numbers beside an imported model are cells, with a warning", async () => {
  const args = ["--walls", "fixtures/route-3d/chassis.json", "--effort", "20"];
  const result = await runTool("route-3d", args, { stdin: "0 47 0 3 47 0\n" });
  expect(result.records()).toMatchObject([{ kind: "pairs", length: 3 }]);
  expect(result.stderr).toContain("took the numbers for cells");
});

const FILES = {
  "a.obj": "v 40 -9 -9\nv 40 9 -9\nv 40 0 20\nv 41 0 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n",
  "step.stp": "ISO-10303-21;\nHEADER;\n",
  "cables.csv": "Cable,x1,y1,z1,x2,y2,z2,Length,Colour\nfan #1,0,0,30,30,40,30,60,=red\n",
};
const inScratch = (args) =>
  runTool("route-3d", ["cables.csv", ...args.split(" ")], { cwd: workFolder(FILES) });

test("the cut list has the slack, and the columns that were not used", async () => {
  expect((await inScratch("--walls a.obj --walls a.obj --smooth --slack 10%+3 --format csv")).stdout).toBe(
    `name,length,bends,path,problem,cut length,Length (given),Colour\nfan #1,50,0,(0 0 30) (30 40 30),,58,60,"'=red"\n`,
  );
});

test("centre lines come out as OBJ and DXF", async () => {
  expect((await inScratch("--smooth --format obj")).stdout).toBe("o fan_1\nv 0 0 30\nv 30 40 30\nl 1 2\n");
  const dxf = (await inScratch("--smooth --format dxf")).stdout.replaceAll("\n", " ");
  expect(dxf).toContain("0 VERTEX 8 1_fan_1 10 30 20 40 30 30 70 32 0 SEQEND 8 1_fan_1 0 ENDSEC 0 EOF");
});

test("STEP is refused with advice", async () => {
  expect(await inScratch("--walls step.stp")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("STEP format; export it as a mesh: STL, OBJ, 3MF or GLB"),
  });
});
