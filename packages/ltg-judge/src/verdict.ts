import type { Match } from "@karakuri/core/records/match";
import { type Game, otherSeat, type Seat } from "@karakuri/ltg";

const POINTS = { earlyWin: 6, winAtLimit: 2, draw: 1 };

/** A match's record, and the game behind it, which also has the fields. */
export interface Judged {
  match: Match;
  game: Game;
}

/** A loss by breaking the protocol. */
export interface Forfeit {
  seat: Seat;
  reason: string;
}

interface Circumstances extends Pick<Match, "name" | "players"> {
  forfeit?: Forfeit;
}

function decide(game: Game, forfeit: Forfeit | undefined): Pick<Match, "winner" | "ending" | "reason"> {
  if (forfeit) {
    const { seat, reason } = forfeit;
    return { winner: otherSeat(seat), ending: "forfeit", reason: `player ${seat} ${reason}` };
  }
  if (!game.isOver) return { winner: null, ending: "unfinished" };
  return { winner: game.leader, ending: game.isKnockout ? "knockout" : "turn-limit" };
}

function pointsOf(seat: Seat, { winner, ending }: Pick<Match, "winner" | "ending">): number {
  if (ending === "unfinished") return 0;
  if (winner === null) return POINTS.draw;
  if (winner !== seat) return 0;
  return ending === "turn-limit" ? POINTS.winAtLimit : POINTS.earlyWin;
}

export function judge(game: Game, { name, players, forfeit }: Circumstances): Judged {
  const [first, second] = game.players;
  const decision = decide(game, forfeit);
  const match: Match = {
    type: "match",
    name,
    turns: game.turns,
    alive: [first.alive, second.alive],
    ...decision,
    points: [pointsOf(0, decision), pointsOf(1, decision)],
    players,
    vitalities: [[...first.vitality], [...second.vitality]],
  };
  return { match, game };
}
