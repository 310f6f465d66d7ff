import type { Random } from "@karakuri/runtime";
import { hasBit } from "../state/bits.ts";
import type { Board } from "../state/board.ts";
import type { Estimator } from "./estimator.ts";
import type { NearbyDots } from "./nearby-dots.ts";

/** A plan is its length, the tour's steps, and then the tour backwards: its end, the dots, and Pac-Man. */
const STEPS = 1;
const FIRST_STOP = 2;
/** New neighbours are sought among this many of a stop's nearest dots, and this far down its list. */
const CANDIDATES = 5;
const LOOKAHEAD = 150;
/** A kick moves stretches of up to this many stops. */
const KICK_SPAN = 30;
/** One kick in this many moves the route's end, however far. Short kicks would leave it in a poor dead end. */
const END_KICK_PERIOD = 6;

/**
 * Keeps a travelling salesman's path through the dots, and repairs it by 3-opt around each change. This suits
 * scattered dots, open rooms and mazes with few loops.
 *
 * Leg `i` of a plan joins its stops `i` and `i + 1`.
 */
export class Tour implements Estimator {
  readonly maxPlanLength: number;
  work = 0;
  private readonly board: Board;
  private readonly nearby: NearbyDots;
  private readonly position: Uint16Array;
  /** Stops with a new leg, from which an improving move may start. */
  private readonly unsettled: number[] = [];
  /** Room for the candidates of the first and of the second new leg. */
  private readonly candidates = [new Uint16Array(CANDIDATES + 2), new Uint16Array(CANDIDATES + 2)];
  /** The plan with every dot left. */
  private opening = new Uint16Array(0);
  private readonly allDots: Int32Array;

  constructor(board: Board, nearby: NearbyDots) {
    this.board = board;
    this.nearby = nearby;
    this.maxPlanLength = FIRST_STOP + board.dotCount + 2;
    this.position = new Uint16Array(board.stride);
    this.allDots = new Int32Array(board.dotWords).fill(-1);
  }

  /**
   * Makes the opening plan: these dots in order, then always the nearest one left, improved by 3-opt.
   *
   * @param finale The dot to end on, or `anywhere`. A dead end that has no safe way out must come last.
   */
  follow(firstDots: Iterable<number>, finale: number): void {
    const { board } = this;
    const stops = new Set([board.start, ...firstDots]);
    for (let last = [...stops][stops.size - 1]; stops.size <= board.dotCount; stops.add(last)) {
      last = this.nearby.around(last).find((dot) => !stops.has(dot)) ?? last;
    }
    stops.delete(finale);
    const opening = Uint16Array.from([FIRST_STOP + stops.size + 1, 0, finale, ...[...stops].reverse()]);
    this.opening = opening;
    for (let leg = FIRST_STOP; leg < opening.length - 1; leg++)
      opening[STEPS] += this.legLength(opening, leg);
    this.unsettled.push(...stops);
    this.locate(opening, FIRST_STOP, opening.length - 1);
    this.settle(opening, this.allDots);
  }

  /** Improves the opening plan by iterated local search: swap two stretches, repair, and keep it if no longer. */
  kick(random: Random, times: number): void {
    const { opening } = this;
    const legs = opening.length - FIRST_STOP - 1;
    const trial = opening.slice();
    for (let kicks = 0; kicks < times && legs > 2; kicks++) {
      const movesEnd = kicks % END_KICK_PERIOD === 0;
      const span = Math.min(movesEnd ? legs : KICK_SPAN, (legs - 1) >> 1);
      const first = 1 + random.below(span);
      const second = 1 + random.below(span);
      const i = FIRST_STOP + (movesEnd ? 0 : random.below(legs - first - second));
      this.locate(trial, FIRST_STOP, trial.length - 1);
      this.flip(trial, i, i + first + second);
      this.flip(trial, i, i + second);
      this.flip(trial, i + second, i + first + second);
      this.settle(trial, this.allDots);
      if (trial[STEPS] <= opening[STEPS]) opening.set(trial);
      else trial.set(opening);
    }
  }

  start(plan: Uint16Array): number {
    plan.set(this.opening);
    return plan[STEPS];
  }

  step(plan: Uint16Array, from: number, to: number, ate: boolean, dots: Int32Array): number {
    const { board } = this;
    const before = plan[STEPS];
    const head = plan[0] - 1;
    plan[STEPS] += board.distance(plan[head - 1], to) - board.distance(plan[head - 1], from);
    plan[head] = to;
    const ateFinale = ate && to === plan[FIRST_STOP];
    if (ateFinale) this.freeEnd(plan);
    else if (ate) this.remove(plan, plan.lastIndexOf(to, head - 1));
    // A move that keeps to the plan seldom opens a better one.
    if (plan[STEPS] < before && !ateFinale) {
      this.unsettled.length = 0;
      return plan[STEPS];
    }
    this.unsettled.push(plan[plan[0] - 2], to);
    this.locate(plan, FIRST_STOP, plan[0] - 1);
    this.settle(plan, dots);
    return plan[STEPS];
  }

  private freeEnd(plan: Uint16Array): void {
    plan[STEPS] -= this.legLength(plan, FIRST_STOP);
    plan[FIRST_STOP] = this.board.anywhere;
  }

  private remove(plan: Uint16Array, i: number): void {
    plan[STEPS] +=
      this.board.distance(plan[i - 1], plan[i + 1]) - this.legLength(plan, i - 1) - this.legLength(plan, i);
    this.unsettled.push(plan[i - 1], plan[i + 1]);
    plan.copyWithin(i, i + 1, plan[0]--);
  }

  private legLength(plan: Uint16Array, leg: number): number {
    return this.board.distance(plan[leg], plan[leg + 1]);
  }

  private locate(plan: Uint16Array, first: number, last: number): void {
    const { position } = this;
    for (let i = first; i <= last; i++) position[plan[i]] = i;
    this.work += (last - first) >> 3;
  }

  private settle(plan: Uint16Array, dots: Int32Array): void {
    for (let stop = this.unsettled.pop(); stop !== undefined; stop = this.unsettled.pop()) {
      if (!this.improve(plan, dots, stop, -1)) this.improve(plan, dots, stop, 1);
    }
  }

  /** Lists the stops that are nearer to `stop` than `limit`, and counts them. */
  private listCandidates(
    plan: Uint16Array,
    dots: Int32Array,
    stop: number,
    limit: number,
    list: Uint16Array,
  ): number {
    const { board } = this;
    if (stop === board.anywhere || limit <= 0) return 0;
    const pacman = plan[plan[0] - 1];
    const nearby = this.nearby.around(stop);
    const end = Math.min(nearby.length, LOOKAHEAD);
    let count = 0;
    let i = 0;
    for (; i < end && count < CANDIDATES && board.distance(stop, nearby[i]) < limit; i++) {
      if (hasBit(dots, nearby[i])) list[count++] = nearby[i];
    }
    if (plan[FIRST_STOP] === board.anywhere) list[count++] = board.anywhere;
    if (stop !== pacman && board.distance(stop, pacman) < limit) list[count++] = pacman;
    this.work += 2 * count + (i >> 2);
    return count;
  }

  /**
   * Cuts the leg a–b on one side of the stop `b`, joins b–c, cuts c–d and joins d–a, or goes on to join d–e,
   * cut e–f and join f–a. Makes the first such move that saves steps.
   */
  private improve(plan: Uint16Array, dots: Int32Array, b: number, side: number): boolean {
    const { board, position } = this;
    const atA = position[b] + side;
    if (atA < FIRST_STOP || atA >= plan[0]) return false;
    const a = plan[atA];
    const ab = board.distance(a, b);
    const list = this.candidates[0];
    for (let i = 0, count = this.listCandidates(plan, dots, b, ab, list); i < count; i++) {
      const c = list[i];
      for (let atD = position[c] - 1; atD <= position[c] + 1; atD += 2) {
        if (atD < FIRST_STOP || atD >= plan[0] || plan[atD] === b) continue;
        const gain = ab - board.distance(b, c) + board.distance(c, plan[atD]);
        if (
          this.close(plan, dots, a, plan[atD], gain, Math.min(atA, position[b]), Math.min(atD, position[c]))
        )
          return true;
      }
    }
    return false;
  }

  /** Ends a move that has cut two legs, has saved `gain` so far, and has left `a` and `d` loose. */
  private close(
    plan: Uint16Array,
    dots: Int32Array,
    a: number,
    d: number,
    gain: number,
    legAB: number,
    legCD: number,
  ): boolean {
    const { board, position } = this;
    if (gain > board.distance(a, d) && this.reconnect(plan, legAB, legCD, legCD)) return true;
    const list = this.candidates[1];
    for (let i = 0, count = this.listCandidates(plan, dots, d, gain, list); i < count; i++) {
      const e = list[i];
      for (let atF = position[e] - 1; atF <= position[e] + 1; atF += 2) {
        if (atF < FIRST_STOP || atF >= plan[0] || plan[atF] === d) continue;
        const saving =
          gain - board.distance(d, e) + board.distance(e, plan[atF]) - board.distance(a, plan[atF]);
        if (saving > 0 && this.reconnect(plan, legAB, legCD, Math.min(atF, position[e]))) return true;
      }
    }
    return false;
  }

  /**
   * Cuts three legs, or two if one is named twice, and joins the pieces in a shorter way if there is one.
   *
   *     … p | q … r | s … t | u …
   */
  private reconnect(plan: Uint16Array, one: number, two: number, three: number): boolean {
    const { board } = this;
    const i = Math.min(one, two, three);
    const k = Math.max(one, two, three);
    const j = one + two + three - i - k;
    const p = plan[i];
    const q = plan[i + 1];
    const t = plan[k];
    const u = plan[k + 1];
    const outer = board.distance(p, q) + board.distance(t, u);
    this.work += 4;
    if (i < k && board.distance(p, t) + board.distance(q, u) < outer) return this.flip(plan, i, k);
    if (i === j || j === k) return false;
    const r = plan[j];
    const s = plan[j + 1];
    const cut = outer + board.distance(r, s);
    if (board.distance(p, r) + board.distance(q, t) + board.distance(s, u) < cut) {
      return this.flip(plan, i, j) && this.flip(plan, j, k);
    }
    const turnFirst = board.distance(p, s) + board.distance(t, r) + board.distance(q, u) < cut;
    const turnSecond = board.distance(p, t) + board.distance(s, q) + board.distance(r, u) < cut;
    const turnBoth = board.distance(p, s) + board.distance(t, q) + board.distance(r, u) < cut;
    if (!turnFirst && !turnSecond && !turnBoth) return false;
    this.flip(plan, i, k);
    if (turnBoth || turnFirst) this.flip(plan, i, i + k - j);
    if (turnBoth || !turnFirst) this.flip(plan, i + k - j, k);
    return true;
  }

  /** Reverses the stops between two legs. */
  private flip(plan: Uint16Array, first: number, last: number): true {
    const cut = this.legLength(plan, first) + this.legLength(plan, last);
    for (let i = first + 1, j = last; i < j; i++, j--) {
      const stop = plan[i];
      plan[i] = plan[j];
      plan[j] = stop;
    }
    plan[STEPS] += this.legLength(plan, first) + this.legLength(plan, last) - cut;
    this.locate(plan, first + 1, last);
    this.unsettled.push(plan[first], plan[first + 1], plan[last], plan[last + 1]);
    return true;
  }
}
