import { parentPort } from "node:worker_threads";
import { InputError } from "@karakuri/core";
import type { Reply, Request, Tasks, WorkerScript } from "./workers.ts";

/**
 * The whole life of a worker thread.
 *
 * @public The build calls it, with the default export of each worker's file.
 */
export function serveWorker(script: WorkerScript<Tasks>): void {
  const tasks = script.createTasks();
  parentPort?.on("message", async ({ id, task, argument }: Request): Promise<void> => {
    const reply = (kind: Reply["kind"], value: unknown): void => parentPort?.postMessage({ id, kind, value });
    const notify = (note: unknown): void => reply("note", note);
    try {
      reply("result", await tasks[task](argument as never, notify as never));
    } catch (error) {
      // Posting an error keeps its message and stack, but not its class or fields.
      if (error instanceof InputError) reply("refusal", { message: error.message, place: error.place });
      else reply("error", error);
    }
  });
}
