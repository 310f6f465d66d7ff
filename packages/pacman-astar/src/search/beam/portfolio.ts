import type { Random } from "@karakuri/runtime";
import type { Escapes } from "../chasers/escapes.ts";
import type { Estimator } from "../estimators/estimator.ts";
import { Greedy } from "../estimators/greedy.ts";
import type { NearbyDots } from "../estimators/nearby-dots.ts";
import { Postman } from "../estimators/postman.ts";
import { Tour } from "../estimators/tour.ts";
import { better, mealsOf, NO_ROUTE, type Route } from "../route.ts";
import type { Board } from "../state/board.ts";
import type { Threats } from "../state/threats.ts";
import { Beam, type BeamSettings } from "./beam.ts";
import { DotWeights } from "./dot-weights.ts";
import { COST_PER_STEP } from "./selector.ts";
import { DEFAULT_STYLE, vary } from "./style.ts";

const MIN_WIDTH = 16;
const MAX_WIDTH = 20_000;
/** A beam is made wide enough to cost about this share of all the work before it. */
const GROWTH = 1 / 15;
/** About what one state costs for one step, with each estimator. */
const WORK_PER_STATE = { tour: 100, postman: 300, greedy: 60 };
/** Width times steps is kept below this, for the sake of memory. */
const MAX_STATES = 5_000_000;
/** The share of beams that keep the start of the current route, and the most of it that they keep. */
const REFINING_SHARE = 0.5;
const MAX_OPENING = 0.9;
/** The share that go back to the best route of all, which narrower beams made. */
const REVISITING_SHARE = 0.15;
/** A round ends after this many beams without gain. */
const PATIENCE = 10;
/** The search has converged once this many rounds running have ended on its best score. */
const AGREEING_ROUNDS = 8;
/** Estimates are seldom more than a twentieth too high. */
const TRUST = 0.95;
/** A beam gives up when it has eaten nothing new for as many steps as there are cells, plus these. */
const PATIENCE_STEPS = 100;
const GREEDY_HORIZON = 3;
/** The greedy estimate leaves out most dots, so each must cost more. */
const GREEDY_DOT_COST = 4 * COST_PER_STEP;

/**
 * An endless series of ever wider beams. Some start afresh, and the rest replan the current route from a random
 * step on. Each varies the style of the last one that gained. When gains dry up, a new round starts with no
 * route. Nothing depends on the budget, so a longer search does all that a shorter one did.
 */
export class Portfolio {
  private readonly board: Board;
  private readonly threats: Threats;
  private readonly random: Random;
  private readonly escapes: Escapes;
  private readonly dotWeights: DotWeights;
  private readonly estimators: { tour: Tour; postman: Estimator; greedy: Estimator };
  /** The best route of the beams that have finished, and that of this round. */
  private record = NO_ROUTE;
  private current = NO_ROUTE;
  private winningStyle = DEFAULT_STYLE;
  private style = DEFAULT_STYLE;
  private beam: Beam | undefined;
  /** Whether the beam under way works on the record in place of the current route. */
  private revisiting = false;
  private finishedWork = 0;
  private beamsWithoutGain = 0;
  private agreeingRounds = 0;

  constructor(board: Board, threats: Threats, escapes: Escapes, nearby: NearbyDots, random: Random) {
    this.board = board;
    this.threats = threats;
    this.random = random;
    this.escapes = escapes;
    this.dotWeights = new DotWeights(board);
    this.estimators = {
      tour: new Tour(board, nearby),
      postman: new Postman(board),
      greedy: new Greedy(board, nearby, GREEDY_HORIZON),
    };
  }

  get work(): number {
    const { tour, postman, greedy } = this.estimators;
    return this.finishedWork + (this.beam?.work ?? 0) + tour.work + postman.work + greedy.work;
  }

  /** The best score of the beams that have finished. */
  get score(): number {
    return this.record.score;
  }

  /** Whether the first beam has finished. */
  get hasAnswer(): boolean {
    return this.finishedWork > 0;
  }

  get converged(): boolean {
    return this.agreeingRounds >= AGREEING_ROUNDS;
  }

  /** The best route, counting that of the beam under way. */
  bestSoFar(): Route {
    return better(this.record, this.beam?.route() ?? NO_ROUTE);
  }

  /** Takes the beam under way one step on, and gives the best route of the beams that have finished. */
  step(): Route {
    this.beam ??= new Beam(this.board, this.threats, this.escapes, this.plan());
    this.beam.step();
    if (this.beam.finished) {
      this.finishedWork += this.beam.work;
      this.review(this.beam.route());
      this.beam = undefined;
    }
    return this.record;
  }

  private plan(): BeamSettings {
    const { board, random, style } = this;
    this.revisiting = this.current.score < this.record.score && random.float() < REVISITING_SHARE;
    const rival = this.revisiting ? this.record : this.current;
    const kept = this.revisiting || random.float() < REFINING_SHARE ? MAX_OPENING * random.float() : 0;
    const opening = rival.moves.slice(0, Math.floor(kept * rival.moves.length));
    if (style.estimator === "tour") this.planTour(opening === "" ? undefined : rival);
    return {
      ...style,
      opening,
      width: this.widthAgainst(rival, opening),
      estimator: this.estimators[style.estimator],
      dotCost: style.dotCost + (style.estimator === "greedy" ? GREEDY_DOT_COST : 0),
      markers: Array.from({ length: style.markerCount }, () => this.dotWeights.draw(random)),
      // A tie is welcome: it gives later beams a different route to work on.
      scoreToBeat: rival.score - 1,
      trust: rival.score >= board.dotCount ? TRUST : 0,
      patience: board.cellCount + PATIENCE_STEPS,
      salt: random.bits(),
    };
  }

  /** Lays the tour along a route, or makes a new one at random. */
  private planTour(model: Route | undefined): void {
    const { board, random, style } = this;
    const { tour } = this.estimators;
    const meals = model ? [...mealsOf(board, model.moves).keys()] : [random.below(board.dotCount)];
    const lastMeal = meals.at(board.dotCount - 1);
    tour.follow(meals, style.hasFinale ? (lastMeal ?? this.dotWeights.draw(random)) : board.anywhere);
    if (!model) tour.kick(random, style.kicksPerDot * board.dotCount);
  }

  /** An opening costs next to nothing, so a beam that keeps a long one can be wider. */
  private widthAgainst(rival: Route, opening: string): number {
    const { board } = this;
    const steps =
      Math.max(rival.moves.length, Math.min(board.cellCount, board.maze.maxSteps)) - opening.length;
    const width = (GROWTH * this.work) / (WORK_PER_STATE[this.style.estimator] * steps);
    return MIN_WIDTH + Math.floor(Math.min(width, MAX_WIDTH, MAX_STATES / steps));
  }

  private review(route: Route): void {
    if (route.score > this.record.score) this.agreeingRounds = 0;
    this.record = better(route, this.record);
    if (!this.revisiting) this.continueRound(route);
    this.style = vary(this.winningStyle, this.random);
  }

  private continueRound(route: Route): void {
    const { current } = this;
    // A beam that fell behind a clearing route was cut short, and says nothing of the dots it left.
    if (route.score >= current.score || current.score < this.board.dotCount)
      this.dotWeights.learn(route.moves);
    this.current = better(route, current);
    if (route.score > current.score) {
      this.winningStyle = this.style;
      this.beamsWithoutGain = 0;
    } else if (++this.beamsWithoutGain === PATIENCE) this.endRound();
  }

  private endRound(): void {
    this.agreeingRounds = this.current.score === this.record.score ? this.agreeingRounds + 1 : 0;
    this.current = NO_ROUTE;
    this.beamsWithoutGain = 0;
  }
}
