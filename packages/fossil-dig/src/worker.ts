import { defineWorker } from "@karakuri/runtime";
import type { Puzzle } from "./puzzle.ts";
import { Lane, type Report, type Shift } from "./search/lane.ts";
import { buildModel } from "./search/model.ts";

interface Job {
  puzzle: Puzzle;
  seed: number;
  thread: number;
  shift: Shift;
}

export default defineWorker(import.meta, () => {
  let lane: Lane | undefined;
  return {
    /** A worker serves one puzzle, so its lane lasts from one shift to the next. */
    work({ puzzle, seed, thread, shift }: Job): Report {
      lane ??= new Lane(buildModel(puzzle), seed, thread);
      return lane.work(shift);
    },
  };
});
