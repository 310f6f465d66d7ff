import type { Meter } from "../meter.ts";
import type { Action } from "../plan/plan.ts";
import type { Lattice } from "../space/lattice.ts";
import { type Airspace, PARKED } from "./airspace.ts";
import { crawl } from "./crawl.ts";
import { type Effort, type Goal, goalAt, type Move, type Router } from "./router.ts";

export interface Bot {
  readonly label: number;
  /** Where its planned actions leave it. */
  cell: number;
  x: number;
  y: number;
  z: number;
  /** The first step for which it has no action. */
  free: number;
}

/** How many nodes a route may cost: when there are other things to try, and when there are none. */
export const Patience = { brief: 2_000, short: 6_000, long: 20_000, utmost: Infinity } as const;

/** A state that `Fleet.rewind` can return to. */
interface Checkpoint {
  actions: number;
  writes: number;
  bots: number;
}

/** The bots, and the actions planned for them so far. Every action reserves its cells in the airspace. */
export class Fleet {
  readonly bots: Bot[] = [];
  readonly actions: Action[] = [];
  readonly lattice: Lattice;
  /** Pairs of a cell and the value that it had in the airspace. */
  private readonly writes: number[] = [];
  /** For each action, the step from which its bot was free before it. */
  private readonly freeBefore: number[] = [];

  constructor(
    readonly airspace: Airspace,
    readonly router: Router,
    readonly meter: Meter,
  ) {
    this.lattice = airspace.lattice;
  }

  /** Adds a bot out of nowhere. How it gets there is planned last, by `finishPlan`. */
  place(cell: number, free: number): Bot {
    const bot = { label: this.bots.length, cell, x: 0, y: 0, z: 0, free };
    this.bots.push(bot);
    this.moveTo(bot, cell);
    this.reserve(cell, PARKED);
    return bot;
  }

  /**
   * Looks closely for a short way, then sparsely for a long one. With long patience it also looks coarsely,
   * for a way round a large body, and from the far end, since a goal in a tunnel is hard to find but easy to
   * leave. With the utmost, it finds any way there is.
   */
  route(bot: Bot, goal: Goal, patience: number): Move[] | undefined {
    if (goal.cells.length === 0) return undefined;
    const nodes = Math.min(patience, Patience.long);
    const forwards = (effort: Effort): Move[] | undefined =>
      this.router.route(this.airspace.freeFrom, bot.cell, bot.free, goal, effort, this.meter);
    const backwards = (grain: Effort["grain"]): Move[] | undefined =>
      this.routeBackwards(bot, goal.cells[0], { patience: nodes, grain });
    const crawling = (): Move[] | undefined => {
      const way = crawl(this.airspace, bot.cell, goal.cells, this.meter)?.map((to) => ({ via: to, to }));
      return way && this.timed(bot, way);
    };
    const short = forwards({ patience: Patience.brief, grain: "fine" });
    // In a small cube, learning that there is no way costs less than searching for a good one.
    if (short || (this.lattice.size < nodes && !crawling())) return short;
    const far = forwards({ patience: nodes, grain: "sparse" });
    if (far || patience < Patience.long) return far;
    const found =
      forwards({ patience: nodes, grain: "coarse" }) ??
      backwards("sparse") ??
      backwards("fine") ??
      forwards({ patience: nodes, grain: "fine" });
    return found ?? (patience === Patience.utmost ? crawling() : undefined);
  }

  /** The goal of standing within reach of a cell, on a cell that passes a test. */
  beside(centre: number, bot: Bot, neededAt: number, allowed?: (cell: number) => boolean): Goal {
    const cells: number[] = [];
    const { near } = this.lattice;
    for (let i = 0; i < near.length; i++) {
      const cell = centre + near[i];
      if ((this.airspace.freeFrom[cell] < PARKED || cell === bot.cell) && (allowed?.(cell) ?? true))
        cells.push(cell);
    }
    return { centre, cells, neededAt };
  }

  /** Sends a bot to a goal, if it finds a way. */
  send(bot: Bot, goal: Goal, patience: number): boolean {
    const moves = this.route(bot, goal, patience);
    for (const move of moves ?? []) this.fly(bot, move);
    return moves !== undefined;
  }

  fly(bot: Bot, { step, via, to }: Move): void {
    this.reserveLeg(bot.cell, via, step);
    this.reserveLeg(via, to, step);
    this.reserve(to, PARKED);
    this.act(bot, "move", step, via, to);
    this.moveTo(bot, to);
  }

  /** Fuses two bots that are within reach of each other, as soon as both are free. */
  merge(survivor: Bot, absorbed: Bot): void {
    const step = Math.max(survivor.free, absorbed.free);
    this.reserve(absorbed.cell, step + 1);
    this.act(survivor, "merge", step, absorbed.label, absorbed.cell);
  }

  act(bot: Bot, kind: Action["kind"], step: number, via: number, to: number): void {
    this.actions.push({ kind, step, bot: bot.label, from: bot.cell, via, to });
    this.freeBefore.push(bot.free);
    bot.free = step + 1;
  }

  checkpoint(): Checkpoint {
    return { actions: this.actions.length, writes: this.writes.length, bots: this.bots.length };
  }

  /** Takes back all that was planned since a checkpoint. */
  rewind(checkpoint: Checkpoint): void {
    const { actions, writes, freeBefore, bots } = this;
    for (let i = actions.length - 1; i >= checkpoint.actions; i--) {
      const bot = bots[actions[i].bot];
      this.moveTo(bot, actions[i].from);
      bot.free = freeBefore[i];
    }
    for (let i = writes.length - 2; i >= checkpoint.writes; i -= 2)
      this.airspace.freeFrom[writes[i]] = writes[i + 1];
    actions.length = checkpoint.actions;
    freeBefore.length = checkpoint.actions;
    writes.length = checkpoint.writes;
    bots.length = checkpoint.bots;
  }

  /** Gives up every checkpoint, and the memory that they need. */
  settle(): void {
    this.writes.length = 0;
  }

  /** Finds the way from the far end, at a time when all planned flights are over. */
  private routeBackwards(bot: Bot, from: number, effort: Effort): Move[] | undefined {
    const { freeFrom } = this.airspace;
    freeFrom[bot.cell] = 0;
    const back = this.router.route(freeFrom, from, PARKED / 2, goalAt(bot.cell), effort, this.meter);
    freeFrom[bot.cell] = PARKED;
    const way = back?.map((move, i) => {
      const to = back[i - 1]?.to ?? from;
      return { via: move.via === move.to ? to : move.via, to };
    });
    return way && this.timed(bot, way.reverse());
  }

  /** Gives each move of a way the first step in which it is clear, unless the way crosses its own start. */
  private timed(bot: Bot, way: Omit<Move, "step">[]): Move[] | undefined {
    const { router } = this;
    let [cell, step] = [bot.cell, bot.free];
    const moves = way.map(({ via, to }) => {
      step = router.clearFrom(via, to, router.clearFrom(cell, via, step));
      cell = to;
      return { step: step++, via, to };
    });
    return step < PARKED ? moves : undefined;
  }

  private moveTo(bot: Bot, cell: number): void {
    bot.cell = cell;
    bot.x = this.lattice.x(cell);
    bot.y = this.lattice.y(cell);
    bot.z = this.lattice.z(cell);
  }

  private reserveLeg(from: number, to: number, step: number): void {
    const direction = this.lattice.direction(from, to);
    for (let cell = from; cell !== to; cell += direction) this.reserve(cell, step + 1);
  }

  private reserve(cell: number, value: number): void {
    this.writes.push(cell, this.airspace.freeFrom[cell]);
    this.airspace.freeFrom[cell] = value;
  }
}
