import { PlayerEvaluator } from "./evaluator.ts";
import type { Move } from "./move.ts";
import { SLOT_COUNT, Slots, ZOMBIE_VITALITY } from "./slots.ts";
import { CARDS, IDENTITY } from "./value.ts";

/** Turns for each player. */
export const MAX_TURNS = 100_000;

export type Seat = 0 | 1;

export function otherSeat(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

/** A match of Lambda: The Gathering, from its first move on. */
export class Game {
  readonly players: readonly [Slots, Slots] = [new Slots(), new Slots()];
  readonly maxTurns: number;
  /** By both players together. */
  movesPlayed = 0;
  private readonly evaluators: readonly PlayerEvaluator[];

  constructor(maxTurns: number = MAX_TURNS) {
    const [first, second] = this.players;
    this.maxTurns = maxTurns;
    this.evaluators = [new PlayerEvaluator(first, second), new PlayerEvaluator(second, first)];
  }

  /** Whose turn it is. */
  get mover(): Seat {
    return (this.movesPlayed & 1) as Seat;
  }

  /** Turns that player 0 has played. */
  get turns(): number {
    return Math.ceil(this.movesPlayed / 2);
  }

  get isKnockout(): boolean {
    return this.players[0].alive === 0 || this.players[1].alive === 0;
  }

  /** The rules ask this after each move, and not between a player's zombies and its move. */
  get isOver(): boolean {
    return this.isKnockout || this.movesPlayed >= 2 * this.maxTurns;
  }

  /** Who has more live slots, or null if neither has. */
  get leader(): Seat | null {
    const lead = this.players[0].alive - this.players[1].alive;
    if (lead === 0) return null;
    return lead > 0 ? 0 : 1;
  }

  /** Begins the mover's turn. `play` does so itself; call it first to see what the move will meet. */
  runZombies(): void {
    const own = this.players[this.mover];
    if (!own.mayHoldZombies) return;
    const evaluator = this.evaluators[this.mover];
    evaluator.sign = -1;
    for (let slot = 0; slot < SLOT_COUNT; slot++) {
      if (own.vitality[slot] !== ZOMBIE_VITALITY) continue;
      evaluator.run(own.fields[slot], IDENTITY);
      own.fields[slot] = IDENTITY;
      own.set(slot, 0);
    }
    evaluator.sign = 1;
    own.mayHoldZombies = false;
  }

  /** Plays the mover's turn. Returns false if the move ended in an error, which resets its field. */
  play({ side, card, slot }: Move): boolean {
    this.runZombies();
    const { fields, vitality } = this.players[this.mover];
    const evaluator = this.evaluators[this.mover];
    const f = side === "left" ? CARDS[card] : fields[slot];
    const x = side === "left" ? fields[slot] : CARDS[card];
    const result = vitality[slot] > 0 ? evaluator.run(f, x) : undefined;
    fields[slot] = result ?? IDENTITY;
    this.movesPlayed++;
    return result !== undefined;
  }
}
