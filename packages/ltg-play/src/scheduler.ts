import { IDLE_MOVE, isMove, type Move } from "@karakuri/ltg";
import { type Board, isSlotLost } from "./board.ts";

/** Yields one move at a time. Any number of turns may pass between two of them. */
export type Strategy = (board: Board) => Iterable<Move>;

export interface Rule {
  name: string;
  /** Whether the rule wants this turn. Left out, it always does. */
  when?: (board: Board) => boolean;
  play: Strategy;
}

/** Makes the rules for one match, the most urgent first. */
export type Player = () => Rule[];

/** Told of a rule that threw anything but `SlotLost`. */
export type FaultHandler = (rule: Rule, error: unknown) => void;

/**
 * Gives each turn to the first rule that wants it, and leaves the others paused in mid-work. A strategy that
 * ends is begun again; one that has no move passes the turn down; one that throws is switched off for good.
 */
export class Scheduler {
  private readonly rules: Set<Rule>;
  private readonly paused = new Map<Rule, Iterator<Move>>();
  private readonly board: Board;
  private readonly onFault: FaultHandler;

  constructor(player: Player, board: Board, onFault: FaultHandler) {
    this.rules = new Set(player());
    this.board = board;
    this.onFault = onFault;
  }

  nextMove(): Move {
    for (const rule of this.rules) {
      try {
        // A paused strategy may turn out to have made its last move; then a fresh one gets the turn.
        const move = (this.paused.has(rule) && this.advance(rule)) || this.advance(rule);
        if (move) return move;
      } catch (error) {
        this.rules.delete(rule);
        if (!isSlotLost(error)) this.onFault(rule, error);
      }
    }
    return IDLE_MOVE;
  }

  private advance(rule: Rule): Move | undefined {
    if (rule.when && !rule.when(this.board)) return undefined;
    const moves = this.paused.get(rule) ?? rule.play(this.board)[Symbol.iterator]();
    const { done, value } = moves.next();
    if (done) {
      this.paused.delete(rule);
      return undefined;
    }
    if (!isMove(value)) throw new TypeError("it yielded something that is not a move (is yield* meant?)");
    this.paused.set(rule, moves);
    return value;
  }
}

/** Makes a strategy that loses a slot end, and so begin again, where it would be switched off. */
export function retrying(strategy: Strategy): Strategy {
  return function* (board: Board): Generator<Move> {
    try {
      yield* strategy(board);
    } catch (error) {
      if (!isSlotLost(error)) throw error;
    }
  };
}

/** Passes on moves for as long as they have a point, which is checked before each. */
export function* asLongAs(hasPoint: () => boolean, moves: Iterable<Move>): Generator<Move> {
  for (const move of moves) {
    if (!hasPoint()) return;
    yield move;
  }
}
