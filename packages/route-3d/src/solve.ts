import type { Stopped } from "@karakuri/core";
import type { Routing } from "@karakuri/core/records/routing";
import type { SearchOptions } from "@karakuri/runtime";
import { type Answer, checkRoutes } from "./check.ts";
import { type Connection, connectBest } from "./connect/connect.ts";
import type { Wiring } from "./connect/router.ts";
import { cellAt, countRoutes, labelComponents, makeLattice, type Paths, pointOf } from "./lattice.ts";
import { makeInstance } from "./pack/instance.ts";
import { pack } from "./pack/pack.ts";
import { isOpen, NOUNS, type Pair, type Problem, type RuleOptions, type Rules, rulesOf } from "./problem.ts";
import { toRecord } from "./record.ts";
import { Search } from "./search.ts";
import { type Flaw, screenTerminals } from "./terminals.ts";

/** The share of the time for packing, when the routes are to be shortened afterwards. */
const PACKING_SHARE = 0.85;

export interface RouteOptions extends RuleOptions, SearchOptions {
  /** Spends part of the time on a tighter `bound`. */
  bound?: boolean;
}

/** What the searches found, for the pairs of a `Wiring`. */
interface Found {
  paths: Paths;
  bound: number;
  stopped: Stopped;
  /** The pairs that have no route even with the grid to themselves, where that is known. */
  shutIn: number[];
}

/** Connects as many pairs as it can or, where all are required, connects them as cheaply as it can. */
export async function solveRouting(problem: Problem, options: RouteOptions = {}): Promise<Routing> {
  const rules = rulesOf(problem, options);
  const flaws = screenTerminals(problem, rules.clearance);
  const sound = problem.pairs.map((_, pair) => pair).filter((pair) => !flaws.has(pair));
  const wiring = toWiring(problem, rules, sound, flaws);
  const search = new Search(options);
  const found = await findRoutes(problem, rules, wiring, search, options.bound ?? false).finally(() =>
    search.close(),
  );

  const answer: Answer = problem.pairs.map(() => undefined);
  for (const [i, path] of found.paths.entries()) {
    const cells = path && Array.from(path, (cell) => pointOf(wiring.lattice, cell));
    answer[sound[i]] = path?.[0] === wiring.from[i] ? cells : cells?.reverse();
  }
  checkRoutes(problem, rules, answer);
  const reasons = rules.all || problem.kind === "cables" ? explain(problem, wiring, found) : undefined;
  const reasonOfPair = new Map(reasons?.map((reason, i) => [sound[i], reason]));
  const bound = boundWith(found.bound, flaws);
  return toRecord(problem, answer, {
    bound,
    stopped: found.stopped === "optimal" && bound > found.bound ? "converged" : found.stopped,
    reasonFor: reasons && ((pair): string => flaws.get(pair)?.reason ?? reasonOfPair.get(pair) ?? ""),
  });
}

/** The volume bound, which needs no search. */
export function quickBound(problem: Problem, rules: Rules, flaws: Map<number, Flaw>): number {
  const sound = problem.pairs.map((_, pair) => pair).filter((pair) => !flaws.has(pair));
  const wiring = toWiring(problem, rules, sound, flaws);
  return boundWith(makeInstance(wiring.lattice, wiring).volumeBound, flaws);
}

/** A pair that was left out for clashing with another might be routed in some other answer. */
function boundWith(bound: number, flaws: Map<number, Flaw>): number {
  return bound + [...flaws.values()].filter(({ isItsOwn }) => !isItsOwn).length;
}

function toWiring(problem: Problem, rules: Rules, sound: number[], flaws: Map<number, Flaw>): Wiring {
  const { kind, size, walls, pairs } = problem;
  const lattice = makeLattice(size, walls);
  const cellsOf = (end: (pair: Pair) => Pair["from"]): Int32Array =>
    Int32Array.from(sound, (pair) => cellAt(lattice, end(pairs[pair])));
  const from = cellsOf((pair) => pair.from);
  const to = cellsOf((pair) => pair.to);
  // The terminals of a required cable that is left out stay free, for when it has been put right.
  const leftOut = rules.all ? [...flaws.keys()].flatMap((pair) => [pairs[pair].from, pairs[pair].to]) : [];
  const spare = new Set(leftOut.filter((end) => isOpen(problem, end)).map((end) => cellAt(lattice, end)));
  for (const cells of [from, to]) for (const cell of cells) spare.delete(cell);
  const reserved = Int32Array.from(spare);
  const { clearance, bendCost } = rules;
  return { lattice, from, to, reserved, clearance, bendCost, paysParallel: kind === "numberlink" };
}

async function findRoutes(
  { kind }: Problem,
  rules: Rules,
  wiring: Wiring,
  search: Search,
  tightenBound: boolean,
): Promise<Found> {
  const count = wiring.from.length;
  const asFound = ({ paths, stopped, shutIn }: Connection): Found => ({
    paths,
    stopped,
    shutIn,
    bound: count - shutIn.length,
  });
  // Packing lets a route cross the terminals of pairs that it leaves out, and knows nothing of clearance.
  if (count === 1 || rules.clearance > 0 || (rules.all && kind !== "pairs")) {
    return asFound(await connectBest({ wiring }, search));
  }
  const instance = makeInstance(wiring.lattice, wiring);
  const isHopeful = rules.all && instance.volumeBound === count;
  const attempt = isHopeful ? await connectBest({ wiring, allOrNothing: true }, search) : undefined;
  if (attempt && countRoutes(attempt.paths) === count) return asFound(attempt);

  const { budget } = search;
  const mustShorten = isHopeful || rules.bendCost > 0;
  const until = budget.elapsed + (mustShorten ? PACKING_SHARE : 1) * budget.remaining;
  const packing = await pack(instance, search, until, tightenBound);
  const { paths } = attempt && countRoutes(attempt.paths) > countRoutes(packing.paths) ? attempt : packing;
  const found = { ...packing, paths, shutIn: [] };
  return mustShorten ? shorten(wiring, found, search) : found;
}

/** Shortens the routes of the pairs that have one, as if the others were not there. */
async function shorten(wiring: Wiring, found: Found, search: Search): Promise<Found> {
  const isRouted = (_: number, pair: number): boolean => found.paths[pair] !== undefined;
  const routed = { ...wiring, from: wiring.from.filter(isRouted), to: wiring.to.filter(isRouted) };
  const { paths, stopped } = await connectBest(
    { wiring: routed, start: found.paths.filter(Boolean) },
    search,
  );
  const shortened = paths.values();
  return {
    ...found,
    paths: found.paths.map((path) => path && shortened.next().value),
    stopped: found.stopped === "optimal" || stopped === "interrupt" ? stopped : found.stopped,
  };
}

/** For each pair of the wiring, why it has no route, or nothing if it has one. */
function explain(
  { kind }: Problem,
  wiring: Wiring,
  { paths, shutIn, stopped }: Found,
): (string | undefined)[] {
  if (countRoutes(paths) === paths.length) return [];
  const { lattice, from, to, clearance } = wiring;
  const labels = labelComponents(lattice);
  const hopeless = new Set(shutIn);
  const others = `other ${NOUNS[kind]}s`;
  const hint = kind === "cables" ? " (--margin gives room outside the model)" : "";
  const blocked =
    clearance > 0
      ? `no way between walls and terminals is wide enough for the clearance${hint}`
      : `${others}' terminals block every way`;
  const crowded = {
    optimal: `${others} take all the room`,
    converged: `no way was found past the ${others}`,
    time: `no way was found past the ${others} in the time allowed`,
    interrupt: "the search was interrupted",
  }[stopped];
  return paths.map((path, pair) => {
    if (path) return undefined;
    if (labels[from[pair]] !== labels[to[pair]]) return "walls part its terminals";
    return hopeless.has(pair) ? blocked : crowded;
  });
}
