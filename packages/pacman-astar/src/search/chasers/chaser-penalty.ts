import { mix } from "../state/bits.ts";
import type { Board } from "../state/board.ts";
import { cellOfChaser } from "../state/threats.ts";
import { type Escapes, NO_ESCAPE } from "./escapes.ts";

/** Chasers farther than this cause no fear. */
const FEAR_STEPS = 12;
/** A niche tells each chaser's distance in bands of this many steps, as far as `SIGHT_STEPS`. */
const BAND_STEPS = 5;
const SIGHT_STEPS = 15;

export interface PenaltyWeights {
  /** The cost of each step by which one of the two nearest chasers is too near. */
  fear: number;
  /** The cost of a chaser that cannot be shaken off, times the root of the dots left. One that can costs less. */
  tailPenalty: number;
}

/** Weighs the chasers around Pac-Man, which the estimates of steps leave out. */
export class ChaserPenalty {
  /** The cost of the last position weighed. */
  cost = 0;
  /** A hash of roughly how its chasers stand. */
  stance = 0;
  /** Whether one of them cannot be shaken off. */
  tailed = false;
  private readonly board: Board;
  private readonly escapes: Escapes;
  private readonly penaltyWeights: PenaltyWeights;

  constructor(board: Board, escapes: Escapes, penaltyWeights: PenaltyWeights) {
    this.board = board;
    this.escapes = escapes;
    this.penaltyWeights = penaltyWeights;
  }

  /** Sets `cost` and `stance` for Pac-Man on `cell` and the chasers from index `first` up to `end`. */
  weigh(cell: number, dotsLeft: number, chasers: Int32Array, first: number, end: number): void {
    let nearest = FEAR_STEPS;
    let second = FEAR_STEPS;
    let tails = 0;
    let stance = 0;
    this.tailed = false;
    for (let i = first; i < end; i++) {
      const distance = this.board.distance(cell, cellOfChaser(chasers[i]));
      if (distance >= SIGHT_STEPS) continue;
      const steps = this.escapes.steps(chasers[i], cell);
      this.tailed ||= steps === NO_ESCAPE;
      const band = steps === NO_ESCAPE ? -1 : 1 + ((distance / BAND_STEPS) | 0);
      stance = (stance + mix(band, (chasers[i] & 1) << 8)) | 0;
      tails += steps * steps;
      second = Math.min(second, Math.max(nearest, distance));
      nearest = Math.min(nearest, distance);
    }
    const { fear, tailPenalty } = this.penaltyWeights;
    const tailShare = (tails * Math.sqrt(dotsLeft)) / (NO_ESCAPE * NO_ESCAPE);
    this.cost = fear * (2 * FEAR_STEPS - nearest - second) + ((tailPenalty * tailShare) | 0);
    this.stance = stance;
  }
}
