import { join } from "node:path";
import { InputError } from "@karakuri/core";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { workFolder } from "../../../test/support/run.ts";
import { sharedArray } from "./arrays.ts";
import { platform } from "./platform/node.ts";
import sample from "./testing/sample-worker.ts";
import { withWorkers } from "./workers.ts";

/** The sample, built as the build would, with an `import.meta` that finds it. */
async function onThreads() {
  const outfile = join(workFolder(), "worker.mjs");
  const contents =
    'import { serveWorker } from "./serve.ts"; import w from "./testing/sample-worker.ts"; serveWorker(w);';
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  return { ...sample, meta: { resolve: () => `file://${outfile}` } };
}

function withNoThreads() {
  const spy = vi.spyOn(platform, "threadStarter").mockReturnValue(undefined);
  onTestFinished(() => spy.mockRestore());
  return sample;
}

describe.each([
  ["on threads", onThreads],
  ["with no threads", withNoThreads],
])("%s", (_, script) => {
  test("each thread keeps its own state, and its notes are heard", async () => {
    const notes = [];
    const sums = await withWorkers(await script(), async (workers) => {
      await workers.runEach(
        2,
        "add",
        (thread) => thread + 1,
        (note, thread) => notes.push([thread, note]),
      );
      return workers.runEach(2, "add", () => 10);
    });
    expect(sums).toEqual([11, 12]);
    expect(notes.sort()).toEqual([
      [0, "adding 1"],
      [1, "adding 2"],
    ]);
  });

  test("a refusal stays an InputError, and a bug does not become one", async () => {
    await withWorkers(await script(), async (workers) => {
      const refusal = await workers.run(0, "fail", "refusal").catch((error) => error);
      expect([refusal instanceof InputError, refusal.describe()]).toEqual([true, "line 7: bad row"]);
      await expect(workers.run(0, "fail", "bug")).rejects.toThrow(TypeError);
    });
  });
});

test("a thread that dies fails the whole, though nothing waits for it", async () => {
  const outcome = withWorkers(await onThreads(), (workers) => {
    void workers.run(0, "fail", "exit");
    return new Promise(() => {});
  });
  await expect(outcome).rejects.toThrow("a worker ended early, with status 3");
});

test("a busy thread is stopped when its user ends", async () => {
  const counter = sharedArray(Int32Array, 1);
  await withWorkers(await onThreads(), async (workers) => {
    void workers.run(0, "spin", counter);
    await vi.waitFor(() => expect(Atomics.load(counter, 0)).not.toBe(0), 60_000);
  });
  const last = Atomics.load(counter, 0);
  await new Promise((resume) => setTimeout(resume, 30));
  expect(Atomics.load(counter, 0)).toBe(last);
});
