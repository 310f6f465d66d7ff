import { serveTasks } from "@karakuri/runtime";
import { JobQueue, type SearchState } from "./engine/evolution/job-queue.ts";

export const tasks = { serve: (state: SearchState): never => new JobQueue(state).serve() };

serveTasks(tasks);
