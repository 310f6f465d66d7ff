import { type Budget, breathe } from "@karakuri/runtime";
import { type Paths, withoutDetours } from "../grid/lattice.ts";
import { WRITING_SECONDS_PER_CELL } from "../grid/work.ts";
import type { Instance } from "./instance.ts";
import { BLOCKED, GAVE_UP, PathFinder } from "./path-finder.ts";

const STEP_COST = 4;
/** On a large grid an overestimate finds a path far sooner, for a few steps more. */
const WEIGHTED_ESTIMATE = 5;
const LARGE_GRID_CELLS = 100_000;
/** A pair's first search may expand this many cells for each cell of its least route. */
const FIRST_ALLOWANCE = 8;
const ALLOWANCE_GROWTH = 3;
/** This much is done even when time is up, so that a small problem always gets its first answer. */
const ASSURED_WORK = 1_000_000;
/** Routes with this share of the worst overlap leave in one sweep, which keeps the sweeps few. */
const WORST_SHARE = 0.8;

/**
 * Adds routes to `paths` in the cells that are left, shortest pair first. Pairs that need a long search wait
 * for a later pass, since their detours would take the room of several others.
 *
 * @param until The second on the budget's clock after which those long searches are left undone.
 */
export async function fillGreedily(
  instance: Instance,
  paths: Paths,
  budget: Budget,
  until: number = Infinity,
): Promise<void> {
  const { lattice, from, to, leastCells } = instance;
  const finder = new PathFinder(lattice, 0);
  finder.setOpenCells(STEP_COST);
  let writingSeconds = 0;
  const block = (path: Int32Array): void => {
    writingSeconds += path.length * WRITING_SECONDS_PER_CELL;
    for (const cell of path) finder.costs[cell] = BLOCKED;
  };
  for (const path of paths) if (path) block(path);

  const estimate = lattice.openCells > LARGE_GRID_CELLS ? WEIGHTED_ESTIMATE : STEP_COST;
  let waiting = Array.from(instance.order).filter((pair) => !paths[pair]);
  let done = 0;
  for (let pass = 0, allowance = FIRST_ALLOWANCE; waiting.length > 0; pass++, allowance *= ALLOWANCE_GROWTH) {
    // Passes start from opposite ends: a search from a terminal that is shut in fails at once.
    const [starts, ends] = pass % 2 === 0 ? [from, to] : [to, from];
    const postponed: number[] = [];
    for (const pair of waiting) {
      if (finder.costs[from[pair]] === BLOCKED || finder.costs[to[pair]] === BLOCKED) continue;
      const maxExpanded = Math.min(allowance * leastCells[pair], BLOCKED);
      const cost = finder.find(starts[pair], ends[pair], BLOCKED, estimate, maxExpanded);
      if (cost === GAVE_UP) postponed.push(pair);
      if (cost >= 0) {
        const path = withoutDetours(lattice, finder.path.subarray(0, finder.length));
        paths[pair] = path;
        block(path);
      }
      const work = finder.takeWork();
      budget.spend(work);
      done += work;
      if (done < ASSURED_WORK) continue;
      const isLate = budget.exhausted || budget.remaining < writingSeconds;
      if (isLate || (pass > 0 && budget.elapsed > until)) return;
      await breathe();
    }
    waiting = postponed;
  }
}

/** Makes an answer of routes that may overlap, by leaving out those that overlap most. */
export function withoutOverlaps({ lattice }: Instance, overlapping: Paths): Paths {
  const paths = overlapping.map((path) => path && withoutDetours(lattice, path));
  const loads = new Uint16Array(lattice.walls.length);
  for (const path of paths) for (const cell of path ?? []) loads[cell]++;
  const overlapsOf = (pair: number): number =>
    paths[pair]?.reduce((sum, cell) => sum + loads[cell] - 1, 0) ?? 0;
  let offenders = paths.map((_, pair) => pair).filter((pair) => overlapsOf(pair) > 0);
  offenders.sort((a, b) => (paths[b]?.length ?? 0) - (paths[a]?.length ?? 0));
  while (offenders.length > 0) {
    const worst = offenders.reduce((most, pair) => Math.max(most, overlapsOf(pair)), 0);
    for (const pair of offenders) {
      if (overlapsOf(pair) < worst * WORST_SHARE) continue;
      for (const cell of paths[pair] ?? []) loads[cell]--;
      paths[pair] = undefined;
    }
    offenders = offenders.filter((pair) => overlapsOf(pair) > 0);
  }
  return paths;
}
