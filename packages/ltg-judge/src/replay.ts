import { InputError, type Line, linesOf } from "@karakuri/core";
import { Game, MoveDecoder } from "@karakuri/ltg";
import { guardMemory } from "./memory-guard.ts";
import { type Judged, judge } from "./verdict.ts";

export interface ReplayOptions {
  /** The turn limit. The default is the contest's, 100,000. */
  maxTurns?: number;
  /** The `name` of the record. */
  name?: string;
}

/** Plays recorded moves as their lines arrive, keeping none of them. */
export class Replay {
  private readonly game: Game;
  private readonly decoder = new MoveDecoder();
  private readonly checkMemory: () => void;
  private readonly name: string | undefined;

  constructor({ maxTurns, name }: ReplayOptions) {
    this.game = new Game(maxTurns);
    this.checkMemory = guardMemory(this.game);
    this.name = name;
  }

  /** Takes lines until the match is over. Returns the first line with text after that, if there is one. */
  feed(lines: Line[]): Line | undefined {
    const { game, decoder } = this;
    for (const line of lines) {
      if (game.isOver && line.text.trim() !== "") return line;
      const move = decoder.push(line);
      if (!move) continue;
      game.play(move);
      this.checkMemory();
    }
    return undefined;
  }

  finish(): Judged {
    this.decoder.end();
    if (this.game.movesPlayed === 0) throw new InputError("holds no moves");
    return judge(this.game, { name: this.name });
  }

  surplusError(surplus: Line): InputError {
    return new InputError(`the match ended in turn ${this.game.turns}; expected no more moves`, {
      line: surplus.number,
    });
  }
}

/** Replays both players' moves, written in the contest's protocol with player 0 first. */
export function replayMatch(recording: string, options: ReplayOptions = {}): Judged {
  const replay = new Replay(options);
  const surplus = replay.feed(linesOf(recording).map((text, i) => ({ text, number: i + 1 })));
  if (surplus) throw replay.surplusError(surplus);
  return replay.finish();
}
