import { MOVE_LETTERS } from "../../maze.ts";
import { ChaserPenalty, type PenaltyWeights } from "../chasers/chaser-penalty.ts";
import type { Escapes } from "../chasers/escapes.ts";
import type { Lookahead } from "../chasers/lookahead.ts";
import type { Estimator } from "../estimators/estimator.ts";
import type { Route } from "../route.ts";
import { mix, scramble } from "../state/bits.ts";
import { type Board, MOVES } from "../state/board.ts";
import { Situations } from "../state/situations.ts";
import type { Threats } from "../state/threats.ts";
import { HashCounter } from "./hash-counter.ts";
import { COST_PER_STEP, Selector, type Variety } from "./selector.ts";

/** Sizes of tables, for each state of the beam. */
const CACHE_PER_STATE = 8;
const SEEN_PER_STATE = 16;
const HISTORY_PER_STATE = 32;
const WORK_PER_CANDIDATE = 5;
const WORK_PER_LAYER = 100;

export interface BeamSettings extends Variety, PenaltyWeights {
  width: number;
  estimator: Estimator;
  /** The cost of each dot that is left, on top of the estimate. */
  dotCost: number;
  /** The cost of each earlier state with the same dots, cell and stance. It drives a stuck beam elsewhere. */
  repeatPenalty: number;
  /** Moves that every route starts with. They must be safe. */
  opening: string;
  /** States are dropped that cannot score more than this, if they need `trust` times their estimate. */
  scoreToBeat: number;
  trust: number;
  /** The beam gives up when it has eaten nothing new for this many steps. */
  patience: number;
  /** Given this, a state pays `cost` for each step that it needs beyond its survival time. */
  doom?: { lookahead: Lookahead; cost: number };
  /** Drops the states with a chaser that cannot be shaken off and more than one dead end to visit. */
  barsTails?: boolean;
  /** Breaks ties. */
  salt: number;
}

/** Beam search: plays the most promising and varied states forward together, a step at a time. */
export class Beam {
  private readonly board: Board;
  private readonly threats: Threats;
  private readonly settings: BeamSettings;
  private readonly situations: Situations;
  private readonly selector: Selector;
  private readonly chaserPenalty: ChaserPenalty;
  /** Finds duplicates within a step. Its keys include the step, so it needs no clearing. */
  private readonly seen: HashCounter;
  private readonly history: HashCounter;
  /** The states: a situation and the chasers of each. */
  private size = 1;
  private readonly states: Int32Array;
  private chasers: Int32Array;
  private spareChasers: Int32Array;
  /** The candidates for the next step. A trail is `state * MOVES + move`, and a haunt is a key of `history`. */
  private readonly candidates: Record<"situations" | "trails" | "haunts", Int32Array>;
  /** For each step so far, the trail of each state. */
  private readonly trails: Int32Array[] = [];
  /** The end of the highest-scoring route. */
  private readonly finest = { score: 0, time: 0, trail: 0 };
  private ownWork = 0;

  constructor(board: Board, threats: Threats, escapes: Escapes, settings: BeamSettings) {
    const { width } = settings;
    const column = (): Int32Array => new Int32Array(width * MOVES);
    this.board = board;
    this.threats = threats;
    this.settings = settings;
    this.situations = new Situations(board, settings.estimator, settings.markers);
    this.selector = new Selector(width * MOVES, settings);
    this.chaserPenalty = new ChaserPenalty(board, escapes, settings);
    this.seen = new HashCounter(SEEN_PER_STATE * width);
    this.history = new HashCounter(HISTORY_PER_STATE * width);
    this.states = new Int32Array(width);
    this.chasers = new Int32Array(width * threats.chasers.length);
    this.spareChasers = this.chasers.slice();
    this.chasers.set(threats.chasers);
    this.candidates = { situations: column(), trails: column(), haunts: column() };
  }

  /** Work done so far, apart from the estimator's. */
  get work(): number {
    return this.ownWork + this.situations.work;
  }

  get finished(): boolean {
    const { board, finest, settings } = this;
    const idleSteps = this.trails.length - Math.max(finest.time, settings.opening.length);
    return this.size === 0 || finest.score >= board.dotCount || idleSteps > settings.patience;
  }

  /** The highest-scoring route so far. */
  route(): Route {
    let moves = "";
    for (let { time, trail } = this.finest; time > 0; time--) {
      moves = MOVE_LETTERS[trail % MOVES] + moves;
      if (time > 1) trail = this.trails[time - 2][Math.floor(trail / MOVES)];
    }
    return { moves, score: this.finest.score };
  }

  step(): void {
    const { opening, width } = this.settings;
    const time = this.trails.length;
    const allowed = time < opening.length ? 1 << MOVE_LETTERS.indexOf(opening[time]) : -1;
    for (let state = 0; state < this.size; state++) this.expand(state, time, allowed);
    this.ownWork += WORK_PER_LAYER + this.selector.size * (WORK_PER_CANDIDATE + this.threats.chasers.length);
    this.adopt(this.selector.select(width));
    if (this.situations.size > CACHE_PER_STATE * width)
      this.situations.retain(this.states.subarray(0, this.size));
  }

  private expand(state: number, time: number, allowed: number): void {
    const { situations, chasers } = this;
    const count = this.threats.chasers.length;
    const situation = this.states[state];
    const moves = allowed & this.threats.advance(time, situations.cell(situation), chasers, state * count);
    // A sum does not depend on the chasers' order.
    let chasersHash = mix(this.settings.salt, time);
    for (let i = state * count; i < (state + 1) * count; i++)
      chasersHash = (chasersHash + scramble(chasers[i])) | 0;
    for (let move = 0; move < MOVES; move++) {
      if ((moves & (1 << move)) === 0) continue;
      const next = situations.after(situation, move);
      const hash = mix(mix(chasersHash, 0), scramble(next));
      if (this.seen.add(hash) > 0 || !this.isPromising(next, time + 1, state * MOVES + move)) continue;
      this.offer(next, state, move, hash >>> 30);
    }
  }

  /** Notes a new best score, and tells whether a better one may follow. */
  private isPromising(situation: number, time: number, trail: number): boolean {
    const { situations, board, settings, finest } = this;
    const dotsLeft = situations.dotsLeft(situation);
    const score = board.score(time, dotsLeft);
    if (score > finest.score) Object.assign(finest, { score, time, trail });
    const steps = Math.max(dotsLeft, (settings.trust * situations.estimate(situation)) | 0);
    return board.scoreCeiling(time, dotsLeft, steps) > Math.max(settings.scoreToBeat, finest.score);
  }

  private offer(situation: number, state: number, move: number, jitter: number): void {
    const { situations, selector, settings, chaserPenalty, candidates } = this;
    const count = this.threats.chasers.length;
    const cell = situations.cell(situation);
    const dotsLeft = situations.dotsLeft(situation);
    const markers = situations.markersEaten(situation);
    chaserPenalty.weigh(cell, dotsLeft, this.chasers, state * count, (state + 1) * count);
    if (settings.barsTails && chaserPenalty.tailed && situations.deadEndsLeft(situation) > 1) return;
    const danger = chaserPenalty.cost + this.doomCost(situation, state);
    const place = mix(chaserPenalty.stance, cell << 8);
    const haunt = mix(place, situations.dotsHash(situation));
    const promise = COST_PER_STEP * situations.estimate(situation) + settings.dotCost * dotsLeft;
    const staleness = settings.repeatPenalty * this.history.count(haunt);
    candidates.situations[selector.size] = situation;
    candidates.trails[selector.size] = state * MOVES + move;
    candidates.haunts[selector.size] = haunt;
    selector.add(promise + danger + staleness + jitter, markers, mix(place, markers), situation);
  }

  private doomCost(situation: number, state: number): number {
    const { situations, settings, board, chasers, threats } = this;
    if (!settings.doom) return 0;
    const { lookahead, cost } = settings.doom;
    const needed = Math.min(situations.estimate(situation), board.maze.maxSteps - this.trails.length);
    const granted = lookahead.of(situations.cell(situation), chasers, state * threats.chasers.length);
    return cost * Math.max(0, needed - granted);
  }

  private adopt(chosen: Int32Array): void {
    const { chasers, spareChasers, candidates } = this;
    const count = this.threats.chasers.length;
    const trails = new Int32Array(chosen.length);
    for (let state = 0; state < chosen.length; state++) {
      const candidate = chosen[state];
      const parent = (candidates.trails[candidate] / MOVES) | 0;
      this.states[state] = candidates.situations[candidate];
      this.history.add(candidates.haunts[candidate]);
      trails[state] = candidates.trails[candidate];
      for (let i = 0; i < count; i++) spareChasers[state * count + i] = chasers[parent * count + i];
    }
    this.trails.push(trails);
    this.size = chosen.length;
    this.chasers = spareChasers;
    this.spareChasers = chasers;
  }
}
