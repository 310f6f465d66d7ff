export { InputError } from "@karakuri/core";
export type { Job } from "@karakuri/core/records/job";
export { type BatchOptions, runBatch } from "./batch.ts";
