import { expect, test } from "vitest";
import { runTool } from "../../../test/support/run.ts";

const dig = (stdin: string, ...args: string[]) => runTool("fossil-dig", args, { stdin });

test("draws the hits on the wall, and the wall that they leave", async () => {
  const { stdout } = await dig("222\n242\n222\n", "--expose", "1,1 0,1-2,1 1,0-1,2", "--format", "text");
  expect(stdout.split("\n")).toEqual([
    "5 of 5 cells bare with 2 hits, cost 2 (proved optimal)",
    "    hits          after",
    "     0  1  2      0 1 2",
    " 0   2  2  2   0  2 . 2",
    " 1   2 2P  2   1  . . .",
    " 2   2  2  2   2  2 . 2",
    "P pick: 1,1 1,1",
    "",
  ]);
});

test("a second dig starts from the wall and tools that the first left", async () => {
  const first = await dig("44\n44\n", "--tool", "spade:3:3");
  const [{ after }] = first.records();
  const [second] = (await dig(first.stdout, "--expose", "0,0-1,1")).records();
  expect(second).toMatchObject({ wall: after, cost: 21, found: 4, stopped: "optimal" });
});

test("a budget that cannot bare the cells gives status 1, and one that only finds less does not", async () => {
  const short = await dig("66\n66\n", "--expose", "0,0", "--budget", "2");
  expect(short).toMatchObject({ status: 1, stderr: "fossil-dig: the plan reaches only 0 of 1\n" });
  expect((await dig("66\n66\n", "--budget", "2")).status).toBe(0);
});

test("two threads repeat their result", async () => {
  const args = ["fixtures/fossil-dig/quarry.txt", "--effort", "300", "--threads", "2"];
  const [a, b] = await Promise.all([runTool("fossil-dig", args), runTool("fossil-dig", args)]);
  expect(a.records()).toMatchObject([{ found: 713, total: 713 }]);
  expect(b.stdout).toBe(a.stdout);
});
