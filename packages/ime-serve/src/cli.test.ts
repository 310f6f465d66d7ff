import { expect, test } from "vitest";
import { runTool, workFolder } from "../../../test/support/run.ts";
import { temporaryUser } from "./testing/account.ts";

test.each([
  [[], 2, "expected --ibus, --emacs, --skk or --status"],
  [["--skk", "--install"], 2, "--install is for IBus"],
  [["--ibus", "--toggle-key", "a"], 2, "--toggle-key"],
  [["--emacs", "--skk"], 2, "--emacs and --skk do different jobs"],
  [["--skk", "--port", "0", "--user-dictionary", "bad.txt"], 2, "bad.txt:2: "],
  [["--status"], 1, "no converter is running"],
])("%j gets one line", async (args, status, message) => {
  const cwd = workFolder({ "bad.txt": "あ\t亜\t名詞\nい\n" });
  const outcome = await runTool("ime-serve", args, { cwd, env: temporaryUser().env });
  expect(outcome).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringContaining(`ime-serve: ${message}`),
  });
  expect(outcome.stderr.split("\n")).toHaveLength(2);
});
