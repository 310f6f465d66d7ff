import type { Routing } from "@karakuri/core/records/routing";
import { type SearchOptions, withWorkers } from "@karakuri/runtime";
import type { Connection } from "../connect/connect.ts";
import { connectBest } from "../connect/parallel.ts";
import type { Netlist } from "../connect/router.ts";
import { makeInstance } from "../pack/instance.ts";
import { pack } from "../pack/pack.ts";
import { type Problem, type RuleOptions, type Rules, rulesOf, volumeOf } from "../problem/problem.ts";
import worker from "../worker.ts";
import { type Answer, checkRoutes } from "./check.ts";
import { countRoutes, pointOf } from "./lattice.ts";
import { prepare } from "./prepare.ts";
import { explainLeftovers } from "./reasons.ts";
import { toRecord } from "./record.ts";
import { Search } from "./search.ts";

/** The share of the time for packing, when the routes are to be shortened afterwards. */
const PACKING_SHARE = 0.85;
/** Checking the routes, and saying why each pair that is left over has none, take about this long. */
const CLOSING_SECONDS_PER_CELL = 0.07e-6;
const CLOSING_SECONDS_PER_PAIR = 3.5e-6;

export interface GridOptions extends RuleOptions, SearchOptions {
  /** Spends part of the time on a tighter `bound`. */
  bound?: boolean;
}

/** What the searches found, for the pairs of a `Netlist`. */
interface Found extends Omit<Connection, "cost"> {
  bound: number;
}

export async function solveGrid(problem: Problem, options: GridOptions): Promise<Routing> {
  const rules = rulesOf(problem, options);
  const { netlist, sound, flaws, clashes } = prepare(problem, rules);
  const explains = rules.all || problem.kind === "cables";
  const closing = explains || rules.clearance > 0 ? closingSeconds(problem) : 0;
  const found = await withWorkers(worker, (workers) =>
    findRoutes(problem, rules, netlist, new Search(options, workers, closing), options.bound ?? false),
  );

  const answer: Answer = problem.pairs.map(() => undefined);
  for (const [i, path] of found.paths.entries()) {
    const cells = path && Array.from(path, (cell) => pointOf(netlist.lattice, cell));
    answer[sound[i]] = path?.[0] === netlist.from[i] ? cells : cells?.reverse();
  }
  checkRoutes(problem, rules, answer);
  const reasons = explains ? explainLeftovers(problem, netlist, found) : undefined;
  const reasonOfPair = new Map(reasons?.map((reason, i) => [sound[i], reason]));
  const bound = found.bound + clashes;
  return toRecord(problem, answer, {
    bound,
    stopped: found.stopped === "optimal" && countRoutes(found.paths) < bound ? "converged" : found.stopped,
    reasonFor: reasons && ((pair): string => flaws.get(pair)?.reason ?? reasonOfPair.get(pair) ?? ""),
  });
}

function closingSeconds({ size, pairs }: Problem): number {
  return volumeOf(size) * CLOSING_SECONDS_PER_CELL + pairs.length * CLOSING_SECONDS_PER_PAIR;
}

async function findRoutes(
  { kind }: Problem,
  rules: Rules,
  netlist: Netlist,
  search: Search,
  tightenBound: boolean,
): Promise<Found> {
  const count = netlist.from.length;
  const sparesTerminals = rules.all && kind !== "pairs";
  const asFound = ({ paths, stopped, shutIn }: Connection): Found => ({
    paths,
    stopped,
    shutIn,
    // A pair that only the terminals of others shut in is not hopeless, if the rules let it cross them.
    bound: sparesTerminals || count === 1 ? count - shutIn.length : count,
  });
  // Packing lets a route cross the terminals of pairs that it leaves out, and knows nothing of clearance.
  if (count === 1 || rules.clearance > 0 || sparesTerminals) {
    return asFound(await connectBest({ netlist }, search));
  }
  const instance = makeInstance(netlist.lattice, netlist);
  const isHopeful = rules.all && instance.volumeBound === count;
  const attempt = isHopeful ? await connectBest({ netlist, allOrNothing: true }, search) : undefined;
  if (attempt && countRoutes(attempt.paths) === count) return asFound(attempt);

  const { budget } = search;
  const mustShorten = isHopeful || rules.bendCost > 0;
  const until = budget.elapsed + (mustShorten ? PACKING_SHARE : 1) * budget.remaining;
  const packing = await pack(instance, search, until, tightenBound);
  const { paths } = attempt && countRoutes(attempt.paths) > countRoutes(packing.paths) ? attempt : packing;
  const found = { ...packing, paths, shutIn: [] };
  return mustShorten ? shorten(netlist, found, search) : found;
}

/** Shortens the routes of the pairs that have one, as if the others were not there. */
async function shorten(netlist: Netlist, found: Found, search: Search): Promise<Found> {
  const isRouted = (_: number, pair: number): boolean => found.paths[pair] !== undefined;
  const routed = { ...netlist, from: netlist.from.filter(isRouted), to: netlist.to.filter(isRouted) };
  const { paths, stopped } = await connectBest(
    { netlist: routed, start: found.paths.filter(Boolean) },
    search,
  );
  const shortened = paths.values();
  return {
    ...found,
    paths: found.paths.map((path) => path && shortened.next().value),
    stopped: found.stopped === "optimal" || stopped === "interrupt" ? stopped : found.stopped,
  };
}
