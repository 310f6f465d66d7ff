import { expect, test } from "vitest";
import { runTool } from "../../../test/support/run.ts";
import { encodeTrace } from "./index.ts";

test("the bin and the library encode alike", async () => {
  const stdin = "# A hop\nsmove <0,3,0>\n\nHalt\n";
  expect([...(await runTool("trace-encode", [], { stdin })).bytes]).toEqual([0x24, 18, 0xff]);
  expect([...encodeTrace(stdin)]).toEqual([0x24, 18, 0xff]);
});

test.each(["Wait\n", "Halt\nWait\n", "# Nothing but a comment\n"])(
  "%j is refused, and writes nothing",
  async (stdin) => {
    const { status, stdout, stderr } = await runTool("trace-encode", [], { stdin });
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("expected Halt at the end")]);
    expect(() => encodeTrace(stdin)).toThrow("expected Halt at the end");
  },
);

test("--partial takes a trace with no Halt", async () => {
  const { status, bytes } = await runTool("trace-encode", ["--partial"], { stdin: "Wait\n" });
  expect([status, ...bytes]).toEqual([0, 0xfe]);
});

test("a bad command names its line", async () => {
  const { stderr } = await runTool("trace-encode", [], { stdin: "Wait\nSMove 0 0 16\nHalt\n" });
  expect(stderr).toBe(
    "trace-encode: stdin:2: the move is <0,0,16>; expected 1 to 15 voxels along one axis\n",
  );
});

test("two traces run together are refused, unless partial", async () => {
  const stdin = "Halt\nWait\nHalt\n";
  expect(await runTool("trace-encode", [], { stdin })).toMatchObject({ status: 2, stdout: "" });
  expect(() => encodeTrace(stdin)).toThrow("expected one trace");
  expect([...encodeTrace(stdin, { partial: true })]).toEqual([0xff, 0xfe, 0xff]);
});
