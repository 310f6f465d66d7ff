import { Game, type Move } from "@karakuri/ltg";
import { boardOf } from "./board.ts";
import { type FaultHandler, type Player, Scheduler } from "./scheduler.ts";

export interface DuelOptions {
  /** The turn limit. The default is the contest's, 100,000. */
  maxTurns?: number;
  /** Sees each move once it is played. */
  onMove?: (move: Move, game: Game) => void;
}

const rethrow: FaultHandler = (_rule, error) => {
  throw error;
};

/** Plays a whole match in this process, and returns the game as it ended. A rule's bug is thrown. */
export function duel(first: Player, second: Player, { maxTurns, onMove }: DuelOptions = {}): Game {
  const game = new Game(maxTurns);
  const schedulers = [
    new Scheduler(first, boardOf(game, 0), rethrow),
    new Scheduler(second, boardOf(game, 1), rethrow),
  ];
  while (!game.isOver) {
    game.runZombies();
    const move = schedulers[game.mover].nextMove();
    game.play(move);
    onMove?.(move, game);
  }
  return game;
}
