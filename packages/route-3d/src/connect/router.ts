import { type Budget, Random } from "@karakuri/runtime";
import { countBends, type Lattice, pointOf, type Terminals, withoutDetours } from "../grid/lattice.ts";
import { GlobalRouter } from "./global-router.ts";
import { GAVE_UP, MAX_COST, PathSearch, STEP, type Terms } from "./path-search.ts";
import { BLOCK } from "./regions.ts";
import { Space } from "./space.ts";

/** A grid with more open cells than this is searched along corridors. */
const LARGE_GRID_CELLS = 50_000;
/** There, a search first runs unguided for this many states, which is enough where little is in the way. */
const UNGUIDED_STATES = 3000;
const MAX_HISTORY = 0xffff;

/** A problem in which every pair is wanted, as short and straight as can be. Plain data, for workers. */
export interface Netlist extends Terminals {
  readonly lattice: Lattice;
  /** Cells that no route may use, beside the terminals. */
  readonly reserved: Int32Array;
  /** Empty cells to keep between a route and walls or other routes. */
  readonly clearance: number;
  /** The cost of a bend, in steps. */
  readonly bendCost: number;
  /** Whether routes pay for running side by side, as in Numberlink. */
  readonly paysParallel: boolean;
}

export interface Request extends Partial<Terms> {
  /** On a large grid: how many regions the corridor is wider than usual. */
  widening?: number;
  /** On a large grid: a route to keep close to, in place of a new plan. */
  along?: Int32Array;
}

export function isLarge({ lattice }: Netlist): boolean {
  return lattice.openCells > LARGE_GRID_CELLS;
}

/** Finds a route for one pair among those that are laid in its space. */
export class Router {
  readonly netlist: Netlist;
  readonly space: Space;
  readonly search: PathSearch;
  readonly random: Random;
  readonly bend: number;
  /** Whether searches keep to corridors, and so may miss the cheapest path. A maze is always searched whole. */
  readonly isGuided: boolean;
  private readonly budget: Budget;
  private globalRouter: GlobalRouter | undefined;

  constructor(netlist: Netlist, budget: Budget, stream: number) {
    this.netlist = netlist;
    this.budget = budget;
    this.random = new Random(budget.seed, stream);
    this.bend = Math.ceil(netlist.bendCost * STEP);
    this.space = new Space(netlist.lattice, netlist, netlist.reserved, netlist.clearance, budget);
    this.search = new PathSearch(this.space, this.bend > 0, budget);
    this.isGuided = isLarge(netlist) && (netlist.from.length > 1 || this.bend > 0);
  }

  /** A route that does not touch itself. By default it is the cheapest that keeps clear of the others. */
  route(pair: number, request: Request = {}): Int32Array | undefined | typeof GAVE_UP {
    const { netlist, space, search, random } = this;
    const terms: Terms = {
      bend: request.bend ?? this.bend,
      penalty: request.penalty ?? Infinity,
      parallel: request.parallel ?? 0,
      heuristicWeight: request.heuristicWeight ?? 1,
      limit: Math.min(request.limit ?? MAX_COST, MAX_COST),
      assured: request.assured ?? false,
    };
    const from = random.bits() < 0 ? netlist.from[pair] : netlist.to[pair];
    const to = netlist.from[pair] + netlist.to[pair] - from;
    const direction = random.below(6);
    const maxExpanded = this.isGuided ? UNGUIDED_STATES : MAX_COST;
    let path = space.asPair(pair, () => search.find(from, to, terms, direction, maxExpanded));
    if (path === GAVE_UP && this.isGuided) {
      this.globalRouter ??= new GlobalRouter(space, this.budget);
      const { globalRouter } = this;
      path = space.asPair(pair, () => {
        const plan = request.along
          ? globalRouter.regionsOf(request.along)
          : globalRouter.plan(from, to, terms.bend);
        const width = 1 + Math.round(netlist.clearance / BLOCK) + (request.widening ?? 0);
        return plan && search.find(from, to, terms, direction, MAX_COST, globalRouter.corridor(plan, width));
      });
    }
    return path instanceof Int32Array ? withoutDetours(netlist.lattice, path) : path;
  }

  /** Makes a contested cell dearer for later searches. */
  addHistory(cell: number, surcharge: number): void {
    const { history } = this.search;
    history[cell] = Math.min(history[cell] + surcharge, MAX_HISTORY);
    this.globalRouter?.addHistory(cell, surcharge);
  }

  /** The cost of a route's cells and bends. */
  costOf(path: Int32Array): number {
    return path.length * STEP + countBends(path) * this.bend;
  }

  /** What a pair's route would cost in open space. */
  leastCost(pair: number): number {
    const { lattice, from, to } = this.netlist;
    const end = pointOf(lattice, to[pair]);
    const gaps = pointOf(lattice, from[pair]).map((at, axis) => Math.abs(at - end[axis]));
    return (gaps[0] + gaps[1] + gaps[2] + 1) * STEP + (gaps.filter(Boolean).length - 1) * this.bend;
  }
}
