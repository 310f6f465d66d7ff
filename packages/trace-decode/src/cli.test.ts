import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runShell, runTool } from "../../../test/support/run.ts";
import { decodeTrace } from "./index.ts";

const PYRAMID = "fixtures/trace-decode/pyramid.nbt";

test("Wait, Halt is a trace, not a byte-order mark", async () => {
  const stdin = Uint8Array.of(0xfe, 0xff);
  expect((await runTool("trace-decode", [], { stdin })).stdout).toBe("Wait\nHalt\n");
  expect(decodeTrace(stdin)).toBe("Wait\nHalt\n");
});

test.each(["text", "json"])("a trace survives decode to %s then encode", async (format) => {
  const { bytes } = await runShell(`trace-decode ${PYRAMID} --format ${format} | trace-encode`);
  expect(bytes).toEqual(readFileSync(PYRAMID));
});

test("a bad byte far into a stream is named by its offset", async () => {
  const { status, stderr } = await runTool("trace-decode", [], {
    stdin: Buffer.alloc(300_000, 0xfe).fill(0x6b, 299_999),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("byte 299999: found 6b")]);
});

test("two traces run together are refused, unless --partial", async () => {
  const stdin = Uint8Array.of(0xfd, 0xff, 0xfd, 0xff);
  expect((await runTool("trace-decode", [], { stdin })).stderr).toContain("command 4 is a second Halt");
  expect((await runTool("trace-decode", ["--partial"], { stdin })).stdout).toBe("Flip\nHalt\nFlip\nHalt\n");
});
