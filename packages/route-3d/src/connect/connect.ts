import type { Budget } from "@karakuri/runtime";
import { countRoutes, type Paths } from "../grid/lattice.ts";
import { negotiate } from "./negotiate.ts";
import { type Netlist, Router } from "./router.ts";
import { type Shortened, Shortening } from "./shorten.ts";

/** The share of the time that may go on getting every pair connected. */
const NEGOTIATION_SHARE = 0.75;

export interface ConnectJob {
  netlist: Netlist;
  /** An answer to improve, in place of a search from nothing. */
  start?: Paths;
  /** Whether to return as soon as some pair proves hopeless, leaving the time to the caller. */
  allOrNothing?: boolean;
  stream?: number;
}

export interface Connection extends Shortened {
  /** The pairs that have no route even with the grid to themselves. */
  shutIn: number[];
}

/** Connects every pair that it can, at the least cost that it can, on this thread. */
export async function connect(
  { netlist, start, allOrNothing, stream = 0 }: ConnectJob,
  budget: Budget,
  report: (best: string) => void,
): Promise<Connection> {
  const router = new Router(netlist, budget, stream);
  const until = budget.elapsed + NEGOTIATION_SHARE * budget.remaining;
  const { paths, shutIn, isCutShort } = start
    ? { paths: start, shutIn: [], isCutShort: false }
    : await negotiate(router, budget, until, report);
  if (allOrNothing && countRoutes(paths) < paths.length) {
    return { paths, shutIn, cost: 0, stopped: isCutShort ? budget.stopped : "converged" };
  }
  const hopeless = new Set(shutIn);
  const pairs = netlist.from.map((_, pair) => pair).filter((pair) => !hopeless.has(pair));
  const shortened = await new Shortening(router, budget, paths, pairs).run(report);
  const wantedTime = isCutShort && countRoutes(shortened.paths) < pairs.length;
  return { ...shortened, shutIn, stopped: wantedTime ? budget.stopped : shortened.stopped };
}
