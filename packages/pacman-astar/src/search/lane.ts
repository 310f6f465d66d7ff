import { type Budget, Random } from "@karakuri/runtime";
import type { Maze } from "../maze.ts";
import { AStar } from "./a-star.ts";
import { Board } from "./board.ts";
import { Portfolio } from "./portfolio.ts";
import { better, NO_ROUTE, type Route } from "./route.ts";
import { Threats } from "./threats.ts";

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

/** One thread's search: beams, and on thread 0 also A* in turns with them. */
export class Lane {
  /** A score that no route beats. Only thread 0 lowers it. */
  bound: number;
  private best = NO_ROUTE;
  private readonly budget: Budget;
  private readonly board: Board;
  private readonly portfolio: Portfolio;
  private aStar: AStar | undefined;
  private readonly firstBound: number;

  constructor(maze: Maze, budget: Budget, thread: number) {
    this.budget = budget;
    this.board = new Board(maze);
    const threats = new Threats(this.board);
    this.portfolio = new Portfolio(this.board, threats, new Random(budget.seed, thread));
    if (thread === 0) this.aStar = new AStar(this.board, threats, NO_ROUTE);
    this.bound = this.aStar?.ceiling ?? Infinity;
    this.firstBound = this.bound;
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
    return this.portfolio.converged && !this.hopeful && (this.aStar?.work ?? LAST_TRY) >= LAST_TRY;
  }

  bestSoFar(): Route {
    return better(this.best, this.portfolio.bestSoFar());
  }

  /** Takes note of a route that another thread has found. */
  accept(route: Route): void {
    this.best = better(this.best, route);
  }

  /** Does a little work, and charges it to the budget. */
  step(): void {
    const { aStar, portfolio } = this;
    const ratio = this.hopeful ? HOPEFUL_RATIO : DOUBTFUL_RATIO;
    if (
      aStar &&
      portfolio.hasAnswer &&
      (portfolio.converged || aStar.work < FIRST_TRY + ratio * portfolio.work)
    ) {
      this.prove(aStar);
    } else {
      const { work } = portfolio;
      this.accept(portfolio.step());
      this.budget.spend(portfolio.work - work);
    }
  }

  private get hopeful(): boolean {
    const gap = this.bound - this.best.score;
    const isNear =
      this.board.dotCount <= FEW_DOTS || gap <= Math.max(SMALL_GAP, this.firstBound - this.bound);
    return this.aStar !== undefined && isNear;
  }

  private prove(aStar: AStar): void {
    const { work } = aStar;
    this.best = aStar.expand(STATES_PER_STEP, this.best);
    this.bound = aStar.ceiling;
    this.budget.spend(aStar.work - work);
    if (aStar.outOfMemory) this.aStar = undefined;
  }
}
