import { defineWorker } from "@karakuri/runtime";
import { JobQueue, type SearchState } from "./engine/evolution/job-queue.ts";

export default defineWorker(import.meta, () => ({
  serve: (state: SearchState): never => new JobQueue(state).serve(),
}));
