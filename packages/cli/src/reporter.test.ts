import { expect, test, vi } from "vitest";
import { Reporter, Status } from "./reporter.ts";

function report(job: () => unknown) {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const reporter = new Reporter("tool");
  try {
    job();
  } catch (error) {
    reporter.error(error);
  }
  const text = write.mock.calls.map(([piece]) => piece).join("");
  write.mockRestore();
  return [reporter.status, text];
}

test("memory that is refused gets one line, and any other RangeError a stack", () => {
  expect(report(() => new ArrayBuffer(2 ** 52))).toEqual([
    Status.failed,
    expect.stringMatching(/^tool: out of memory.*\n$/),
  ]);
  expect(report(() => new ArrayBuffer(-1))).toEqual([Status.bug, expect.stringContaining("\n    at ")]);
});
