/** Changes to whole routes, which ruin and recreate could reach only by way of much worse plans. */
import type { Solution } from "./solution.ts";

export class Exchanger {
  private readonly solution: Solution;
  private readonly ours: number[] = [];
  private readonly theirs: number[] = [];

  constructor(solution: Solution) {
    this.solution = solution;
  }

  /** What follows `a` and what follows `b`, in two routes, change places. Returns whether the vehicles may have them. */
  swapTails(a: number, b: number): boolean {
    const { ours, theirs } = this;
    ours.length = 0;
    theirs.length = 0;
    this.takeTail(a, ours);
    this.takeTail(b, theirs);
    return this.put(theirs, a) && this.put(ours, b);
  }

  /** Joins `a` to `b`, and what followed each to the other, turning round all that must be. */
  cross(a: number, b: number): boolean {
    const { solution, ours, theirs } = this;
    const route = solution.route[b];
    const start = solution.startOf(route);
    ours.length = 0;
    theirs.length = 0;
    if (solution.route[a] === route) return this.reverseBetween(a, b);
    this.takeTail(a, ours);
    for (let node = b; node !== start; node = solution.prev[node]) theirs.push(node);
    for (const node of theirs) solution.unlink(node);
    return this.put(theirs, a) && this.put(ours.reverse(), start);
  }

  private reverseBetween(a: number, b: number): boolean {
    const { solution, ours } = this;
    const end = solution.endOf(solution.route[a]);
    for (let node = a; node !== b; ) {
      node = solution.next[node];
      if (node === end) {
        ours.length = 0;
        return this.reverseBetween(b, a);
      }
      ours.push(node);
    }
    for (const node of ours) solution.unlink(node);
    return this.put(ours.reverse(), a);
  }

  private takeTail(after: number, nodes: number[]): void {
    const { solution } = this;
    const end = solution.endOf(solution.route[after]);
    for (let node = solution.next[after]; node !== end; node = solution.next[node]) nodes.push(node);
    for (const node of nodes) solution.unlink(node);
  }

  private put(nodes: number[], first: number): boolean {
    const { solution } = this;
    const route = solution.route[first];
    const { mayServe, vehicle } = solution.kinds[route];
    let after = first;
    for (const node of nodes) {
      if (
        solution.isReload(node)
          ? !vehicle.reloadPlaces.includes(solution.place[node])
          : mayServe?.[node] === 0
      )
        return false;
      solution.link(node, after);
      after = node;
    }
    return solution.reloads[route] <= vehicle.maxReloads;
  }
}
