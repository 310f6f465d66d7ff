export { compileWasm, readAsset } from "./assets.ts";
export {
  Budget,
  DEFAULT_SEED,
  DEFAULT_TIME_LIMIT_SECONDS,
  now,
  type SearchOptions,
  type SharedBudget,
  timeLimitOf,
} from "./budget.ts";
export { MemoTable, mixBits } from "./memo-table.ts";
export { Random } from "./random.ts";
export { serveTasks, type Tasks, WorkerPool } from "./worker-pool.ts";
