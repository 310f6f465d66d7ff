import { defineWorker } from "@karakuri/runtime";
import { createTasks } from "./tasks.ts";

export default defineWorker(import.meta, createTasks, "roads-worker");
