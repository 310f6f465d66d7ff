import { InputError } from "@karakuri/core";
import { expect, test } from "vitest";
import { runProgram } from "../../../test/support/run.ts";
import { interruptible } from "./interruptible.ts";

test("a job's result and its errors come through", () => {
  expect(interruptible(() => 7)).toBe(7);
  expect(() =>
    interruptible(() => {
      throw new InputError("is bad");
    }),
  ).toThrow(InputError);
});

test("Ctrl-C ends an endless job, with status 130 and no stack", async () => {
  const script = `import { interruptible, runTool } from "@karakuri/cli";
    const spin = () => { process.kill(process.pid, "SIGINT"); for (;;); };
    await runTool({ name: "spin", interactive: async () => interruptible(spin) }, "0");`;
  const run = await runProgram(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
  expect(run).toMatchObject({ status: 130, stderr: "" });
});
