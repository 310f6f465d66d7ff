import { opposite, STAY } from "../../maze.ts";
import { SpanningForest } from "../exact/spanning-forest.ts";
import { flipBit, hasBit, lowestBit } from "../state/bits.ts";
import { type Board, MOVES, WALL } from "../state/board.ts";
import type { Estimator } from "./estimator.ts";

/** A plan is its length, the walk's steps, whether the last move kept to the walk, and then pairs of cells. */
const STEPS = 1;
const ON_COURSE = 2;
/** Even, so that `i ^ 1` is the partner of index `i`. */
const FIRST_PAIR = 4;
const WORK_PER_CELL = 2;

/**
 * Treats the dots as a rural postman's round, which suits corridors full of dots.
 *
 * Both passages beside a dot in a corridor must be walked. A walk leaves each cell as often as it enters, so
 * cells on an odd number of such passages are paired up by extra paths, as are Pac-Man and the route's end.
 * Passages that this uses once are walked, and whatever they leave apart costs a detour there and back. The
 * plan is the pairing. It leaves the order of the walk open, which is the freedom needed to dodge enemies.
 */
export class Postman implements Estimator {
  readonly maxPlanLength: number;
  private readonly board: Board;
  private readonly forest: SpanningForest;
  /** At `cell * MOVES + move`: the number of the passage. */
  private readonly passageAt: Int16Array;
  /** The two cells of each passage. */
  private readonly ends: number[] = [];
  /** The dots whose passages must be walked: all but those on junctions. */
  private readonly corridorDots: Int32Array;
  private readonly walked: Int32Array;
  /** Cells whose pair has changed, and may now gain by an exchange. */
  private readonly unsettled: number[] = [];
  private pairsTried = 0;

  constructor(board: Board) {
    this.board = board;
    this.maxPlanLength = FIRST_PAIR + board.cellCount + 2;
    this.forest = new SpanningForest(board, board.neighbours);
    this.passageAt = new Int16Array(board.neighbours.length);
    this.numberPassages();
    this.walked = new Int32Array((this.ends.length / 2 + 31) >> 5);
    this.corridorDots = new Int32Array(board.dotWords);
    for (let dot = 0; dot < board.dotCount; dot++)
      if (board.degree[dot] <= 2) flipBit(this.corridorDots, dot);
  }

  get work(): number {
    return WORK_PER_CELL * this.forest.work + (this.pairsTried >> 1);
  }

  start(plan: Uint16Array, cell: number, dots: Int32Array): number {
    plan[0] = FIRST_PAIR;
    for (let i = 0; i < this.ends.length; i += 2) {
      const [a, b] = [this.ends[i], this.ends[i + 1]];
      if (this.isRequired(a, dots) || this.isRequired(b, dots)) this.addPath(plan, a, b);
    }
    this.addPath(plan, cell, this.board.anywhere);
    this.settle(plan);
    plan[ON_COURSE] = 0;
    plan[STEPS] = this.measure(plan, cell, dots);
    return plan[STEPS];
  }

  step(plan: Uint16Array, from: number, to: number, ate: boolean, dots: Int32Array): number {
    const { neighbours, degree } = this.board;
    if (ate && degree[to] <= 2) {
      // The passage just walked is no longer required, which cancels Pac-Man's own move.
      for (let link = to * MOVES; link < to * MOVES + STAY; link++) {
        const next = neighbours[link];
        if (next !== WALL && next !== from && !this.isRequired(next, dots)) this.addPath(plan, to, next);
      }
    } else this.addPath(plan, from, to);
    // Eating on down a corridor is the commonest move, and needs no measuring.
    const cruising = plan[ON_COURSE] === 1 && degree[from] === 2 && this.unsettled.length === 0 && ate;
    this.settle(plan);
    const steps = cruising && plan[STEPS] > 0 ? plan[STEPS] - 1 : this.measure(plan, to, dots);
    plan[ON_COURSE] = Number(ate && steps === plan[STEPS] - 1);
    plan[STEPS] = steps;
    return steps;
  }

  private isRequired(cell: number, dots: Int32Array): boolean {
    return cell < this.board.dotCount && this.board.degree[cell] <= 2 && hasBit(dots, cell);
  }

  /** Adds a path to the pairing. Where it meets the end of another, the two become one. */
  private addPath(plan: Uint16Array, a: number, b: number): void {
    const first = this.takePartner(plan, a);
    if (first === b) return;
    const second = this.takePartner(plan, b);
    plan[plan[0]++] = first;
    plan[plan[0]++] = second;
    this.unsettled.push(first);
  }

  /** Removes a cell's pair and gives its partner. A cell in no pair gives itself. */
  private takePartner(plan: Uint16Array, cell: number): number {
    const i = indexOf(plan, cell);
    if (i < 0) return cell;
    const partner = plan[i ^ 1];
    plan[i | 1] = plan[--plan[0]];
    plan[i & ~1] = plan[--plan[0]];
    return partner;
  }

  private settle(plan: Uint16Array): void {
    for (let cell = this.unsettled.pop(); cell !== undefined; cell = this.unsettled.pop()) {
      const i = indexOf(plan, cell);
      if (i >= 0 && !this.exchange(plan, i)) this.exchange(plan, i ^ 1);
    }
  }

  /**
   * Looks for a nearer partner for the cell `a` at index `i`, and makes the first exchange that saves steps.
   *
   *     b–a c–d      becomes   a–c d–b
   *     b–a c–d e–f  becomes   a–c d–e f–b
   */
  private exchange(plan: Uint16Array, i: number): boolean {
    const { distances, stride } = this.board;
    const end = plan[0];
    const rowA = plan[i] * stride;
    const rowB = plan[i ^ 1] * stride;
    const ab = distances[rowB + plan[i]];
    this.pairsTried += end;
    for (let j = FIRST_PAIR; j < end; j++) {
      const saving = ab - distances[rowA + plan[j]];
      if (saving <= 0 || j === i) continue;
      const rowD = plan[j ^ 1] * stride;
      const gain = saving + distances[rowD + plan[j]];
      if (gain > distances[rowB + plan[j ^ 1]]) return this.swap(plan, i ^ 1, j);
      this.pairsTried += end;
      for (let k = FIRST_PAIR; k < end; k++) {
        const rest = gain - distances[rowD + plan[k]];
        if (rest <= 0 || k >> 1 === i >> 1 || k >> 1 === j >> 1) continue;
        if (rest + distances[plan[k] * stride + plan[k ^ 1]] <= distances[rowB + plan[k ^ 1]]) continue;
        return this.swap(plan, i ^ 1, j) && this.swap(plan, j, k);
      }
    }
    return false;
  }

  private swap(plan: Uint16Array, i: number, j: number): true {
    const cell = plan[i];
    plan[i] = plan[j];
    plan[j] = cell;
    this.unsettled.push(plan[i], plan[j]);
    return true;
  }

  private measure(plan: Uint16Array, cell: number, dots: Int32Array): number {
    const { forest, walked, ends } = this;
    this.markRequired(dots);
    for (let i = FIRST_PAIR; i < plan[0]; i += 2) this.flipPath(plan[i], plan[i + 1]);
    let passages = 0;
    for (let word = 0; word < walked.length; word++) {
      for (let bits = walked[word]; bits !== 0; bits &= bits - 1, passages++) {
        const passage = 32 * word + lowestBit(bits);
        forest.link(ends[2 * passage], ends[2 * passage + 1]);
      }
    }
    forest.add(cell);
    forest.addDots(dots);
    return passages + 2 * forest.measure();
  }

  private markRequired(dots: Int32Array): void {
    const { walked, passageAt, corridorDots } = this;
    const { neighbours } = this.board;
    walked.fill(0);
    for (let word = 0; word < corridorDots.length; word++) {
      for (let bits = dots[word] & corridorDots[word]; bits !== 0; bits &= bits - 1) {
        const dot = 32 * word + lowestBit(bits);
        for (let link = dot * MOVES; link < dot * MOVES + STAY; link++) {
          if (neighbours[link] !== WALL) walked[passageAt[link] >> 5] |= 1 << passageAt[link];
        }
      }
    }
  }

  private flipPath(from: number, to: number): void {
    const { board, walked, passageAt } = this;
    for (let cell = from, left = board.distance(from, to); left > 0; left--) {
      const link = cell * MOVES + board.moveTowards(cell, to);
      flipBit(walked, passageAt[link]);
      cell = board.neighbours[link];
    }
  }

  private numberPassages(): void {
    const { board, passageAt, ends } = this;
    for (let cell = 0; cell < board.cellCount; cell++) {
      for (let move = 0; move < STAY; move++) {
        const next = board.neighbours[cell * MOVES + move];
        if (next < cell) continue;
        passageAt[cell * MOVES + move] = ends.length / 2;
        passageAt[next * MOVES + opposite(move)] = ends.length / 2;
        ends.push(cell, next);
      }
    }
  }
}

function indexOf(plan: Uint16Array, cell: number): number {
  let i = plan[0] - 1;
  while (i >= FIRST_PAIR && plan[i] !== cell) i--;
  return i < FIRST_PAIR ? -1 : i;
}
