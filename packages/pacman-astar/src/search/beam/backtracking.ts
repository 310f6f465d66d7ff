import type { Random } from "@karakuri/runtime";
import type { Escapes } from "../chasers/escapes.ts";
import { Lookahead } from "../chasers/lookahead.ts";
import type { NearbyDots } from "../estimators/nearby-dots.ts";
import { Tour } from "../estimators/tour.ts";
import { better, NO_ROUTE, type Route } from "../route.ts";
import type { Board } from "../state/board.ts";
import type { Threats } from "../state/threats.ts";
import { Beam } from "./beam.ts";
import { COST_PER_STEP } from "./selector.ts";
import { DEFAULT_STYLE, vary } from "./style.ts";

/** Each attempt is this much wider than the one before, up to a limit. */
const WIDTH_STEP = 16;
const MAX_WIDTH = 400;
/** A beam is stuck when it has eaten nothing new for this many steps. */
const PATIENCE_STEPS = 200;
/** How many steps are taken back at first, and how that grows with each beam that gets no further. */
const FIRST_RETREAT = 20;
const RETREAT_GROWTH = 1.6;
/** What a step that the chasers will not grant may cost, in steps. Too little dies young, too much only hides. */
const DOOM_WEIGHTS = [4, 2, 12];

/**
 * Backtracking, for maps on which the chasers trap whole beams. Its beams mind their survival time, and each takes
 * over from the one that got furthest, some steps before its end. An attempt is over when that leads back to
 * the start.
 */
export class Backtracking {
  /** The best route of the beams that have finished. */
  record = NO_ROUTE;
  private readonly board: Board;
  private readonly threats: Threats;
  private readonly escapes: Escapes;
  private readonly random: Random;
  private readonly lookahead: Lookahead;
  private readonly tour: Tour;
  private beam: Beam | undefined;
  private finishedWork = 0;
  private attempts = 0;
  /** The best route of this attempt. */
  private furthest = NO_ROUTE;
  private retreat = FIRST_RETREAT;
  private style = DEFAULT_STYLE;
  private doomWeight = DOOM_WEIGHTS[0];

  constructor(board: Board, threats: Threats, escapes: Escapes, nearby: NearbyDots, random: Random) {
    this.board = board;
    this.threats = threats;
    this.escapes = escapes;
    this.random = random;
    this.lookahead = new Lookahead(board, threats);
    this.tour = new Tour(board, nearby);
  }

  get work(): number {
    return this.finishedWork + (this.beam?.work ?? 0) + this.tour.work + this.lookahead.work;
  }

  /** A score that no route beats, once the chasers are known to leave too few steps for the dots. */
  get bound(): number {
    const steps = this.lookahead.atStart - 1;
    return steps < this.board.dotCount ? steps : Infinity;
  }

  /** The best route, counting that of the beam under way. */
  bestSoFar(): Route {
    return better(this.record, this.beam?.route() ?? NO_ROUTE);
  }

  /** Does a little work. */
  step(): void {
    if (!this.lookahead.catchUp()) return;
    this.beam ??= this.startBeam();
    this.beam.step();
    if (!this.beam.finished) return;
    this.finishedWork += this.beam.work;
    this.review(this.beam.route());
    this.beam = undefined;
  }

  private startBeam(): Beam {
    const opening = this.furthest.moves.slice(0, -this.retreat);
    if (opening === "") this.startAttempt();
    return new Beam(this.board, this.threats, this.escapes, {
      ...this.style,
      opening,
      width: Math.min(WIDTH_STEP * this.attempts, MAX_WIDTH),
      estimator: this.tour,
      markers: [],
      scoreToBeat: 0,
      trust: 0,
      patience: PATIENCE_STEPS,
      doom: { lookahead: this.lookahead, cost: this.doomWeight * COST_PER_STEP },
      // A tail may be the only way to stay alive, so every other attempt allows one.
      barsTails: this.attempts % 2 === 1,
      salt: this.random.bits(),
    });
  }

  private startAttempt(): void {
    const { board, random, tour } = this;
    this.attempts++;
    this.furthest = NO_ROUTE;
    tour.follow([random.below(board.dotCount)], board.anywhere);
    tour.kick(random, board.dotCount);
  }

  private review(route: Route): void {
    this.record = better(this.record, route);
    if (route.score > this.furthest.score) {
      this.furthest = route;
      this.retreat = FIRST_RETREAT;
    } else {
      this.retreat = Math.ceil(RETREAT_GROWTH * this.retreat);
      this.style = vary(this.style, this.random);
      this.doomWeight = DOOM_WEIGHTS[this.random.below(DOOM_WEIGHTS.length)];
    }
  }
}
