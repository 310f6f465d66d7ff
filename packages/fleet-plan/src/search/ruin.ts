import type { Random } from "@karakuri/runtime";
import type { Neighbours } from "./neighbours.ts";
import { OUT, type Solution } from "./solution.ts";

const MEAN_REMOVED = 10;
const LONGEST_STRING = 10;
const SPLIT_RATE = 0.5;
/** The chance that the spared middle of a string ends at each further stop. */
const SPARE_END_RATE = 0.1;

/** Cuts strings of stops out of routes that lie near each other (Christiaens and Vanden Berghe, 2020). */
export class Ruiner {
  private readonly solution: Solution;
  private readonly neighbours: Neighbours;
  private readonly random: Random;
  private readonly removed: number[];
  private readonly gaps: number[];
  private readonly cutRoutes: number[] = [];

  /** It adds the requests that it takes out to `removed`, and the node before each cut to `gaps`. */
  constructor(solution: Solution, neighbours: Neighbours, random: Random, removed: number[], gaps: number[]) {
    this.solution = solution;
    this.neighbours = neighbours;
    this.random = random;
    this.removed = removed;
    this.gaps = gaps;
  }

  ruin(seed: number, meanRouteSize: number): void {
    const { solution, random, cutRoutes } = this;
    const { width, stops } = this.neighbours;
    const longest = Math.min(LONGEST_STRING, meanRouteSize);
    const strings = 1 + Math.floor(random.float() * ((4 * MEAN_REMOVED) / (1 + longest) - 1));
    cutRoutes.length = 0;
    for (let i = -1; i < width && cutRoutes.length < strings; i++) {
      const stop = i < 0 ? seed : stops[seed * width + i];
      const route = solution.route[stop];
      if (route === OUT || cutRoutes.includes(route)) continue;
      cutRoutes.push(route);
      const size = solution.size[route];
      const length = 1 + Math.floor(random.float() * Math.min(size, longest));
      let spared = 0;
      if (length > 1 && length < size && random.float() < SPLIT_RATE) {
        const more = Math.floor(Math.log(1 - random.float()) / Math.log(1 - SPARE_END_RATE));
        spared = Math.min(size - length, 1 + more);
      }
      this.cut(stop, length, spared);
    }
    for (const route of solution.touched) {
      if (solution.reloads[route] > 0) this.dropReloads(route);
      solution.update(route);
    }
  }

  /** Removes `length` stops from a string that holds `stop`, and spares `spared` more in the middle of it. */
  private cut(stop: number, length: number, spared: number): void {
    const { solution, random, removed } = this;
    const { next, prev, model } = solution;
    const start = solution.startOf(solution.route[stop]);
    const span = length + spared;
    let first = stop;
    let last = stop;
    for (let grown = 1, behind = random.below(span); grown < span; grown++) {
      if (next[last] === start + 1 || (behind-- > 0 && prev[first] !== start)) first = prev[first];
      else last = next[last];
    }
    const firstSpared = spared > 0 ? 1 + random.below(length - 1) : length;
    const firstRemoved = removed.length;
    for (let i = 0, node = first; i < span; i++) {
      const following = next[node];
      if (i === 0 || i === firstSpared + spared) this.gaps.push(prev[node]);
      if (node < model.stopCount && (i < firstSpared || i >= firstSpared + spared)) {
        solution.unlink(node);
        const partner = model.partner[node];
        if (partner < 0 || solution.route[partner] !== OUT) removed.push(model.request[node]);
      }
      node = following;
    }
    if (model.problem.pairs.length === 0) return;
    for (let i = firstRemoved; i < removed.length; i++) {
      const pickup = removed[i];
      const delivery = model.partner[pickup];
      if (solution.route[pickup] !== OUT) solution.unlink(pickup);
      if (delivery >= 0 && solution.route[delivery] !== OUT) solution.unlink(delivery);
    }
  }

  /** Drops the reloads of empty trips, and now and then one that the loads can do without. */
  private dropReloads(route: number): void {
    const { solution } = this;
    const { next, prev, model } = solution;
    const end = solution.endOf(route);
    for (let node = next[end - 1]; node !== end; node = next[node]) {
      if (!solution.isReload(node) || prev[node] < model.stopCount) continue;
      solution.unlink(node);
    }
    if (solution.isReload(prev[end])) solution.unlink(prev[end]);
    if (solution.reloads[route] === 0) return;
    let reload = end - 1;
    for (let skip = this.random.below(solution.reloads[route]); skip >= 0; ) {
      reload = next[reload];
      if (solution.isReload(reload)) skip--;
    }
    const { mark } = solution;
    solution.unlink(reload);
    solution.update(route);
    if (solution.value[route] === Infinity) solution.rollBack(mark);
  }
}
