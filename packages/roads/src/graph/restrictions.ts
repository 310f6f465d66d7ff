import { indexOfId } from "../extract/nodes.ts";
import type { Restriction } from "../extract/ways.ts";
import type { Network } from "./network.ts";

/** What may follow a run of edges. */
interface Rule {
  banned: Set<number>;
  /** If it is not empty, all else is banned. */
  only: Set<number>;
}

/**
 * Turn restrictions, as rules on runs of edges. One through a node is a rule on a single edge. One through
 * ways needs the search to remember its last few edges: a history, which gets a vertex of its own.
 */
export class Restrictions {
  private readonly network: Network;
  private readonly rules = new Map<string, Rule>();
  private readonly firstEdges = new Set<number>();

  constructor(network: Network) {
    this.network = network;
    for (const restriction of network.extract.restrictions) {
      for (const from of restriction.from) {
        for (const to of restriction.to) {
          const runs = this.runsOf(restriction, from, to);
          // With none the relation is broken or its turn is closed anyway; with more it is ambiguous.
          if (runs.length === 1) this.add(runs[0], restriction.isOnly);
        }
      }
    }
  }

  allows(history: number[], next: number): boolean {
    if (!this.firstEdges.has(history[0])) return true;
    return history.every((_, start) => {
      const rule = this.rules.get(history.slice(start).join());
      return !rule || (!rule.banned.has(next) && (rule.only.size === 0 || rule.only.has(next)));
    });
  }

  /** What must be remembered after taking an edge, if that is more than the edge itself. */
  historyAfter(history: number[], next: number): number[] | undefined {
    if (!this.firstEdges.has(history[0])) return undefined;
    return history
      .map((_, start) => [...history.slice(start), next])
      .find((run) => this.rules.has(run.join()));
  }

  private add(run: number[], isOnly: boolean): void {
    this.firstEdges.add(run[0]);
    for (let length = 1; length < run.length; length++) {
      const key = run.slice(0, length).join();
      const rule = this.rules.get(key) ?? { banned: new Set(), only: new Set() };
      this.rules.set(key, rule);
      if (isOnly) rule.only.add(run[length]);
      else if (length === run.length - 1) rule.banned.add(run[length]);
    }
  }

  private wayIdOf(edge: number): number {
    return this.network.extract.ways.id[this.network.way[edge >> 1]];
  }

  private openEdgesOf(wayId: number): number[] {
    const { network } = this;
    const { id } = network.extract.ways;
    const edges: number[] = [];
    for (let way = indexOfId(id, wayId); way >= 0 && id[way] === wayId; way++) {
      for (let edge = 2 * indexOfId(network.way, way); edge >= 0 && network.way[edge >> 1] === way; edge++) {
        if (network.passageOf(edge)) edges.push(edge);
      }
    }
    return edges;
  }

  /** Follows the via ways from an edge, in whatever order they were listed, as far as they go. */
  private follow(start: number, viaWays: number[]): number[] {
    const run = [start];
    const sections = new Set([start >> 1]);
    const isAhead = (edge: number): boolean =>
      viaWays.includes(this.wayIdOf(edge)) && !sections.has(edge >> 1);
    for (let edge: number | undefined = start; ; ) {
      edge = this.network.edgesAfter(edge).find(isAhead);
      if (edge === undefined) return run;
      run.push(edge);
      sections.add(edge >> 1);
    }
  }

  private runsOf({ viaNode, viaWays }: Restriction, from: number, to: number): number[][] {
    const passesVia = (run: number[]): boolean =>
      viaWays.length === 0
        ? this.network.endNode(run[0]) === viaNode
        : viaWays.every((via) => run.some((edge) => this.wayIdOf(edge) === via));
    return this.openEdgesOf(from)
      .map((edge) => this.follow(edge, viaWays))
      .filter(passesVia)
      .flatMap((run) =>
        this.network
          .edgesAfter(run[run.length - 1])
          .filter((edge) => this.wayIdOf(edge) === to)
          .map((edge) => [...run, edge]),
      );
  }
}
