import { type Game, otherSeat, type Seat, type SlotsView } from "@karakuri/ltg";

/** The game as one player sees it. It is live: a strategy that is resumed finds it up to date. */
export interface Board {
  readonly me: SlotsView;
  readonly enemy: SlotsView;
  /** The turn about to be played, from 1. */
  readonly turn: number;
  /** Turns left to this player, this one included. */
  readonly turnsLeft: number;
}

export function boardOf(game: Game, seat: Seat): Board {
  return {
    me: game.players[seat],
    enemy: game.players[otherSeat(seat)],
    get turn(): number {
      return Math.floor(game.movesPlayed / 2) + 1;
    },
    get turnsLeft(): number {
      return game.maxTurns - this.turn + 1;
    },
  };
}

/** A slot that a strategy was working in is dead. */
export class SlotLost extends Error {
  override readonly name = "SlotLost";

  constructor(slot: number) {
    super(`slot ${slot} is dead`);
  }
}

/** By name, since a user's player brings its own copy of the class. */
export function isSlotLost(error: unknown): boolean {
  return error instanceof Error && error.name === "SlotLost";
}
