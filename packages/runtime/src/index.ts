export { GrowingList, sharedArray, toShared, withRoom } from "./arrays.ts";
export { compileWasm, readAsset } from "./assets.ts";
export {
  Budget,
  DEFAULT_SEED,
  DEFAULT_TIME_LIMIT_SECONDS,
  type SearchOptions,
  type SharedBudget,
  timeLimitOf,
} from "./budget.ts";
export { breathe, isBreathDue, now } from "./clock.ts";
export { MemoTable, mixBits } from "./memo-table.ts";
export { Random } from "./random.ts";
export { finish, finishInTurns, type Steps, stage } from "./steps.ts";
export { defineWorker, threadsFor, type Workers, withWorkers } from "./workers.ts";
