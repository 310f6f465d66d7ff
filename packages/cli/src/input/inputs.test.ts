import { expect, test } from "vitest";
import { runShell, workFolder } from "../../../../test/support/run.ts";

const script = (read: string) => `
  import { fstatSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";
  import { Inputs } from ${JSON.stringify(new URL("./inputs.ts", import.meta.url).href)};
  const input = new Inputs().open("-");
  await input.${read};
  await input.close();
  await setTimeout(50);
  console.log(fstatSync(0).size);`;

// Node 20 never closes descriptor 0 for a stream, so this guards the later versions.
test.each(["text()", "peek(1)"])("a file on stdin stays open after %s", async (read) => {
  const cwd = workFolder({ "read.mts": script(read), "in.txt": "four" });
  expect(await runShell("tsx read.mts < in.txt", { cwd })).toMatchObject({ status: 0, stdout: "4\n" });
});
