import { type Budget, Random } from "@karakuri/runtime";
import type { Maze } from "../maze.ts";
import { Backtracking } from "./beam/backtracking.ts";
import { Portfolio } from "./beam/portfolio.ts";
import { Escapes } from "./chasers/escapes.ts";
import { NearbyDots } from "./estimators/nearby-dots.ts";
import { AStar } from "./exact/a-star.ts";
import { better, NO_ROUTE, type Route } from "./route.ts";
import { Board } from "./state/board.ts";
import { Threats } from "./state/threats.ts";

export const WORK_PER_SECOND = 50e6;
/** A*'s work for each unit of the beams': when a proof seems near, and when it does not. */
const HOPEFUL_RATIO = 3;
const DOUBTFUL_RATIO = 0.03;
/** A proof seems near with this few dots, or with the best score this close to the ceiling. */
const FEW_DOTS = 60;
const SMALL_GAP = 6;
/** Enemies may leave so few states that a proof comes against all signs, so A* always gets this much work. */
const FIRST_TRY = 0.1 * WORK_PER_SECOND;
/** A*'s work before the search may count as converged. */
const LAST_TRY = 3 * WORK_PER_SECOND;
const STATES_PER_STEP = 64;
/** The portfolio's work before backtracking begins. Most maps are cleared by then. */
const BACKTRACKING_DELAY = 0.2 * WORK_PER_SECOND;
/**
 * Backtracking's work for each further unit of the portfolio's: when that is far from clearing the map, when it is
 * near, and when backtracking has cleared it. The portfolio's routes are the shorter ones, if it finds any.
 */
const BACKTRACKING_RATIO = { far: 4, near: 1, cleared: 0.25 };
/** Keeps backtracking's random numbers apart from those of every thread's portfolio. */
const BACKTRACKING_STREAMS = 2 ** 16;

/** One thread's search. Beams take turns with backtracking until the map is cleared, and on thread 0 with A*. */
export class ThreadSearch {
  private best = NO_ROUTE;
  private readonly budget: Budget;
  private readonly board: Board;
  private readonly portfolio: Portfolio;
  private readonly backtracking: Backtracking | undefined;
  private aStar: AStar | undefined;
  /** A*'s ceiling, now and at first. */
  private ceiling: number;
  private readonly firstCeiling: number;

  constructor(maze: Maze, budget: Budget, thread: number) {
    this.budget = budget;
    this.board = new Board(maze);
    const threats = new Threats(this.board);
    const tables = [
      this.board,
      threats,
      new Escapes(this.board, threats),
      new NearbyDots(this.board),
    ] as const;
    this.portfolio = new Portfolio(...tables, new Random(budget.seed, thread));
    if (threats.chasers.length > 0 && this.board.dotCount < maze.maxSteps)
      this.backtracking = new Backtracking(...tables, new Random(budget.seed, BACKTRACKING_STREAMS + thread));
    if (thread === 0) this.aStar = new AStar(this.board, threats, NO_ROUTE);
    this.ceiling = this.aStar?.ceiling ?? Infinity;
    this.firstCeiling = this.ceiling;
  }

  /** A score that no route beats. */
  get bound(): number {
    return Math.min(this.ceiling, this.backtracking?.bound ?? Infinity);
  }

  /** The best score, not counting the beam under way. */
  get score(): number {
    return this.best.score;
  }

  get hasAnswer(): boolean {
    return this.portfolio.hasAnswer;
  }

  get proved(): boolean {
    return this.best.score >= this.bound;
  }

  get converged(): boolean {
    return this.beamsConverged && !this.hopeful && (this.aStar?.work ?? LAST_TRY) >= LAST_TRY;
  }

  bestSoFar(): Route {
    return [this.portfolio.bestSoFar(), this.backtracking?.bestSoFar() ?? NO_ROUTE].reduce(better, this.best);
  }

  /** Takes note of a route that another thread has found. */
  accept(route: Route): void {
    this.best = better(this.best, route);
  }

  /** Does a little work, and charges it to the budget. */
  step(): void {
    const { aStar, portfolio, backtracking } = this;
    const ratio = this.hopeful ? HOPEFUL_RATIO : DOUBTFUL_RATIO;
    if (
      aStar &&
      portfolio.hasAnswer &&
      (this.beamsConverged || aStar.work < FIRST_TRY + ratio * portfolio.work)
    ) {
      this.prove(aStar);
    } else if (backtracking && this.isTurnOf(backtracking)) {
      this.advanceBacktracking(backtracking);
    } else {
      const { work } = portfolio;
      this.accept(portfolio.step());
      this.budget.spend(portfolio.work - work);
    }
  }

  /** Beams that agree may all have walked into the same trap, which a better route from backtracking shows. */
  private get beamsConverged(): boolean {
    const { portfolio, backtracking } = this;
    return portfolio.converged && (backtracking?.record.score ?? 0) <= portfolio.score;
  }

  private get hopeful(): boolean {
    const gap = this.ceiling - this.best.score;
    const isNear =
      this.board.dotCount <= FEW_DOTS || gap <= Math.max(SMALL_GAP, this.firstCeiling - this.ceiling);
    return this.aStar !== undefined && isNear;
  }

  private isTurnOf(backtracking: Backtracking): boolean {
    const { portfolio } = this;
    const { dotCount } = this.board;
    if (!portfolio.hasAnswer || portfolio.score >= dotCount) return false;
    const isFar = portfolio.score < Math.max(backtracking.record.score, dotCount / 2);
    const need = isFar ? "far" : "near";
    const ratio = BACKTRACKING_RATIO[backtracking.record.score >= dotCount ? "cleared" : need];
    return backtracking.work < ratio * (portfolio.work - BACKTRACKING_DELAY);
  }

  private advanceBacktracking(backtracking: Backtracking): void {
    const { work } = backtracking;
    backtracking.step();
    this.budget.spend(backtracking.work - work);
    this.accept(backtracking.record);
  }

  private prove(aStar: AStar): void {
    const { work } = aStar;
    this.best = aStar.expand(STATES_PER_STEP, this.best);
    this.ceiling = aStar.ceiling;
    this.budget.spend(aStar.work - work);
    if (aStar.outOfMemory) this.aStar = undefined;
  }
}
