import { type Budget, breathe, compileWasm, Random } from "@karakuri/runtime";
import { type Paths, pointOf } from "../grid/lattice.ts";
import type { Instance } from "./instance.ts";
import { interpolate } from "./settings.ts";

/** What a route is worth to the kernel, whose costs are bytes. Its prices are this many times finer. */
const PRIZE = 232;
const PRICE_SCALE = 128;
/** The prize buys this many cells at their fair price beyond a route's worth. */
const WORTH_ALLOWANCE = 0.3;
/** The kernel's rows hold this many cells. */
const LANES = 16;
/** It serves where routes are worth this many cells at most, and there are enough pairs to repay it. */
const MAX_WORTH = 20;
const MIN_PAIRS = 150;
const MIN_SIDE = 4;
/** A row of the kernel takes about as long as expanding this many cells. */
const ROW_WORK = 0.2;
/** The settings move on after about this many cells have been repriced. */
const CELLS_BETWEEN_CLOCK_READS = 200_000;

/**
 * These are in units of a cell's fair price, and pairs give the first and the last value. Overlaps die out at a
 * penalty of about 2.
 */
const PENALTY = [1.38, 2.35];
const RISE = [0.6, 0.25];
const FIRST_PRICE = 0.85;
const LEAST_PRICE = 0.2;
const RESTING_PRICE = 0.3;
/** As shares of a rise: how far an empty cell's price falls, and how far any drifts towards the resting price. */
const FALL = 0.16;
const DRIFT = 0.055;
/** With more time than this for each cell, the penalty lingers at the share of its climb where the best answers come. */
const EVEN_SECONDS_PER_CELL = 2.5e-4;
const CRITICAL_SHARE = 0.62;
const MAX_FOCUS = 2.5;
/** In the last share of the time the penalty climbs to this share of the prize, which ends every overlap. */
const CLOSING_SHARE = 0.04;
const CLOSING_PENALTY = 0.5;

/** See `assembly/dense.ts`. */
interface Kernel {
  memory: WebAssembly.Memory;
  bestScore: WebAssembly.Global;
  setUp(cells: number, stepX: number, stepY: number, maxNets: number, price: number, seed: number): number;
  addNet(start: number, gapX: number, gapY: number, gapZ: number): void;
  runRounds(count: number, prize: number, ...prices: number[]): number;
  bestLength(net: number): number;
  bestCells(net: number): number;
}

export interface DenseJob {
  instance: Instance;
  pairs: Int32Array;
  /** See `routeWorth`. */
  worth: number;
  /** It ends at this second on the budget's clock or after this many rounds, whichever comes first. */
  until: number;
  maxRounds: number;
  stream: number;
}

/** The kernel looks only one cell beyond a pair's box, which is enough where routes are short and no wall is in the way. */
export function isDense({ lattice, demand }: Instance, pairs: Int32Array, worth: number): boolean {
  const { size, openCells } = lattice;
  const isOpen = openCells === size[0] * size[1] * size[2] && Math.min(...size) >= MIN_SIDE;
  return isOpen && demand > 1 && worth <= MAX_WORTH && pairs.length >= MIN_PAIRS;
}

/**
 * The negotiation of `negotiation.ts` in WebAssembly, with a search by SIMD sweeps in place of A*. Routes that overlap
 * nothing are visited only now and then. Returns each pair's route in the best round; they may overlap.
 */
export async function negotiateDense(
  job: DenseJob,
  budget: Budget,
  onScore: (score: number) => void,
): Promise<Paths> {
  const { instance, worth, until, maxRounds } = job;
  const { lattice } = instance;
  const fair = (PRIZE * PRICE_SCALE) / (worth + WORTH_ALLOWANCE);
  const random = new Random(budget.seed, job.stream);
  const kernel = new WebAssembly.Instance(compileWasm(import.meta, "dense.wasm"))
    .exports as unknown as Kernel;
  const [stepX, stepY] = lattice.strides;
  const walls = kernel.setUp(
    lattice.walls.length,
    stepX,
    stepY,
    job.pairs.length,
    FIRST_PRICE * fair,
    random.bits(),
  );
  new Uint8Array(kernel.memory.buffer).set(
    lattice.walls.map((wall) => (wall ? 255 : 0)),
    walls,
  );
  const pairs = addNets(kernel, job, random);

  const rounds = Math.ceil(CELLS_BETWEEN_CLOCK_READS / lattice.walls.length);
  const start = budget.elapsed;
  const ease = (until - start) / lattice.openCells / EVEN_SECONDS_PER_CELL;
  const focus = Math.min(1 + Math.log10(Math.max(ease, 1)), MAX_FOCUS);
  for (let round = 0, best = 0; !budget.exhausted; round += rounds) {
    const progress = Math.max((budget.elapsed - start) / (until - start), round / maxRounds);
    if (!(progress < 1) || best === instance.volumeBound) break;
    budget.spend(ROW_WORK * kernel.runRounds(rounds, PRIZE, ...pricesAt(progress, focus, fair)));
    if (kernel.bestScore.value > best) {
      best = kernel.bestScore.value;
      onScore(best);
    }
    await breathe();
  }
  const paths: Paths = Array.from(instance.from, () => undefined);
  for (const [net, pair] of pairs.entries()) {
    const length = kernel.bestLength(net);
    if (length > 0) paths[pair] = new Int32Array(kernel.memory.buffer, kernel.bestCells(net), length).slice();
  }
  return paths;
}

/** Returns the pairs that fit the kernel's rows, in the order in which it has them. */
function addNets(kernel: Kernel, { instance, pairs }: DenseJob, random: Random): number[] {
  const { lattice, from, to } = instance;
  const shuffled = [...pairs];
  random.shuffle(shuffled);
  return shuffled.filter((pair) => {
    const [start, end] = [from[pair], to[pair]].sort(
      (a, b) => pointOf(lattice, a)[2] - pointOf(lattice, b)[2],
    );
    const [gapX, gapY, gapZ] = pointOf(lattice, end).map((at, axis) => at - pointOf(lattice, start)[axis]);
    if (gapZ < LANES) kernel.addNet(start, gapX, gapY, gapZ);
    return gapZ < LANES;
  });
}

/** Bends the way from 0 to 1, so that it is slowest at the critical share. A focus of 1 leaves it straight. */
function focused(progress: number, focus: number): number {
  const span = progress < CRITICAL_SHARE ? -CRITICAL_SHARE : 1 - CRITICAL_SHARE;
  return CRITICAL_SHARE + span * ((progress - CRITICAL_SHARE) / span) ** focus;
}

/** The arguments of `runRounds` from the penalty on. */
function pricesAt(progress: number, focus: number, fair: number): number[] {
  const closing = (progress - 1) / CLOSING_SHARE + 1;
  const usual = fair * interpolate(PENALTY[0], PENALTY[1], focused(progress, focus));
  const penalty = interpolate(usual, CLOSING_PENALTY * PRIZE * PRICE_SCALE, closing);
  const rise = interpolate(RISE[0], RISE[1], progress);
  const drift = rise * DRIFT;
  const kept = (1 - drift) * 2 ** 15;
  return [
    penalty,
    rise * fair,
    FALL * rise * fair,
    kept,
    drift * RESTING_PRICE * fair,
    LEAST_PRICE * fair,
  ].map(Math.round);
}
