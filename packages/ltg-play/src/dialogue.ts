import type { Line } from "@karakuri/core";
import { encodeMove, Game, MoveDecoder, type Seat } from "@karakuri/ltg";
import { boardOf } from "./board.ts";
import { type FaultHandler, type Player, Scheduler } from "./scheduler.ts";

/**
 * Speaks the contest's protocol: takes the opponent's lines, and yields the text of each move. The protocol
 * tells neither the position nor the end, so this follows the game itself. It ends with the match or the lines.
 */
export async function* converse(
  player: Player,
  seat: Seat,
  opponent: AsyncIterable<Line[]>,
  onFault: FaultHandler,
): AsyncGenerator<string> {
  const game = new Game();
  const scheduler = new Scheduler(player, boardOf(game, seat), onFault);
  const decoder = new MoveDecoder();

  function takeTurn(): string {
    game.runZombies();
    const move = scheduler.nextMove();
    game.play(move);
    return encodeMove(move);
  }

  if (seat === 0) yield takeTurn();
  for await (const lines of opponent) {
    for (const line of lines) {
      const move = decoder.push(line);
      if (!move) continue;
      game.play(move);
      if (!game.isOver) yield takeTurn();
      if (game.isOver) return;
    }
  }
  decoder.end();
}
