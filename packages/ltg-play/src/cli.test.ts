import { describe, expect, test } from "vitest";
import { runTool, workFolder } from "../../../test/support/run.ts";

const IDLE = "1\nI\n0\n";

test("player 0 writes first, player 1 reads first, and both end with their input", async () => {
  const play = (seat: string) => runTool("ltg-play", [seat, "--strategy", "idle"], { stdin: IDLE.repeat(2) });
  expect(await play("0")).toMatchObject({ status: 0, stdout: IDLE.repeat(3) });
  expect(await play("1")).toMatchObject({ status: 0, stdout: IDLE.repeat(2) });
});

test("it stops when it has won", async () => {
  const { status, stdout } = await runTool("ltg-play", ["0"], { stdin: IDLE.repeat(500) });
  expect([status, stdout.split("\n").length - 1]).toEqual([0, 3 * 110]);
});

test.each([
  [[], "", "the seat is missing; expected 0 (moves first) or 1"],
  [["0", "1"], "", 'the seat is "0 1"; expected 0 (moves first) or 1'],
  [["1"], "2\n999\n", 'stdin:2: the slot is "999"; expected 0 to 255'],
  [["0", "--strategy", "none.mjs"], "", "none.mjs: no such file or directory"],
  [
    ["0", "--strategy", "rash"],
    "",
    '--strategy is "rash"; expected adaptive, rush, sniper, idle or a .js or .mjs file',
  ],
])("%j is refused", async (args, stdin, message) => {
  expect(await runTool("ltg-play", args, { stdin })).toMatchObject({
    status: 2,
    stderr: `ltg-play: ${message}\n`,
  });
});

describe("a user's module", () => {
  const run = (source: string) =>
    runTool("ltg-play", ["0", "--strategy", "mine.mjs"], {
      cwd: workFolder({ "mine.mjs": source }),
      stdin: IDLE,
    });

  test("plays, and goes on when a rule has a bug", async () => {
    const rule = `{ name: "mine", *play() { yield { side: "right", slot: 4, card: "K" }; throw new Error("oops"); } }`;
    expect(await run(`export default () => [${rule}];`)).toMatchObject({
      status: 0,
      stdout: `2\n4\nK\n${IDLE}`,
      stderr: 'ltg-play: rule "mine" is switched off: oops\n',
    });
  });

  test.each(["export default [];", "export default () => [{}];", "not JavaScript"])(
    "%j is refused",
    async (source) => {
      expect(await run(source)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/^ltg-play: mine.mjs: .*\n$/),
      });
    },
  );
});
