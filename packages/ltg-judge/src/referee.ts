import { Game, IDLE_MOVE, type Move, otherSeat } from "@karakuri/ltg";
import { guardMemory } from "./memory-guard.ts";
import { Breach, Program } from "./program.ts";
import { type Forfeit, type Judged, judge } from "./verdict.ts";

/** The contest's limit. */
export const DEFAULT_MOVE_TIMEOUT_SECONDS = 60;

export interface RefereeOptions {
  /** The turn limit. The default is the contest's, 100,000. */
  maxTurns?: number;
  /** Seconds for each move. The default is 60. */
  moveTimeout?: number;
  /** Sees each move once it is played. */
  onMove?: (move: Move, game: Game) => void;
}

async function playOut(
  game: Game,
  programs: Program[],
  options: RefereeOptions,
): Promise<Forfeit | undefined> {
  const { moveTimeout = DEFAULT_MOVE_TIMEOUT_SECONDS, onMove } = options;
  const checkMemory = guardMemory(game);
  while (!game.isOver) {
    const seat = game.mover;
    let move = IDLE_MOVE;
    try {
      move = await programs[seat].ask(moveTimeout);
    } catch (error) {
      if (!(error instanceof Breach)) throw error;
      // A player whose zombies leave it no slot has lost already, and may well quit without a last move.
      game.runZombies();
      if (!game.isKnockout) return { seat, reason: error.message };
    }
    game.play(move);
    checkMemory();
    onMove?.(move, game);
    programs[otherSeat(seat)].tell(move);
  }
  return undefined;
}

/**
 * Runs two programs against each other. Each is a shell command, to which its seat, 0 or 1, is appended.
 * One that hangs, crashes or sends an illegal move forfeits. Both have ended when this returns.
 *
 * @throws InputError if a command cannot be started.
 */
export async function refereeMatch(players: [string, string], options: RefereeOptions = {}): Promise<Judged> {
  const game = new Game(options.maxTurns);
  const programs = [new Program(players[0], 0), new Program(players[1], 1)];
  try {
    return judge(game, { players, forfeit: await playOut(game, programs, options) });
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
  }
}
