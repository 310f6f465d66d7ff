import { defineWorker } from "@karakuri/runtime";
import type { Puzzle } from "./puzzle.ts";
import { buildModel } from "./search/model.ts";
import { type Report, type Round, ThreadSearch } from "./search/thread-search.ts";

interface Job {
  puzzle: Puzzle;
  seed: number;
  thread: number;
  round: Round;
}

export default defineWorker(import.meta, () => {
  let threadSearch: ThreadSearch | undefined;
  return {
    /** A worker serves one puzzle, so its thread's search lasts from one round to the next. */
    work({ puzzle, seed, thread, round }: Job): Report {
      threadSearch ??= new ThreadSearch(buildModel(puzzle), seed, thread);
      return threadSearch.work(round);
    },
  };
});
