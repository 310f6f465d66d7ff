import { plural } from "@karakuri/core";
import type { Match } from "@karakuri/core/records/match";
import { type Game, isIdentity, printValue, SLOT_COUNT, START_VITALITY } from "@karakuri/ltg";

const SLOTS_IN_ROW = 64;

/**
 * The position, a line at a time with its line end. As in the organisers' simulator, a slot is
 * `3={10000,S(K)}`, and untouched ones are left out. A field longer than `termLength` is cut.
 */
export function* stateLines(game: Game, termLength?: number): Generator<string> {
  yield `turns ${game.turns}\n`;
  yield `alive ${game.players[0].alive} ${game.players[1].alive}\n`;
  for (const [seat, { fields, vitality }] of game.players.entries()) {
    yield `player ${seat}\n`;
    for (let slot = 0; slot < SLOT_COUNT; slot++) {
      if (vitality[slot] === START_VITALITY && isIdentity(fields[slot])) continue;
      yield `${slot}={${vitality[slot]},${printValue(fields[slot], termLength)}}\n`;
    }
  }
}

function headline({ winner, ending, turns, reason }: Match): string {
  const played = `${turns} ${plural(turns, "turn")}`;
  if (ending === "unfinished") return `unfinished after ${played}`;
  if (winner === null) return `drawn after ${played}`;
  const how = { knockout: "by knockout", "turn-limit": "on live slots", forfeit: "by forfeit" }[ending];
  return `player ${winner} wins ${how} after ${played}${reason ? `: ${reason}` : ""}`;
}

function slotMark(vitality: number): string {
  if (vitality < 0) return "z";
  if (vitality === 0) return ".";
  return vitality < START_VITALITY ? "+" : "#";
}

function describePlayer({ players, alive, vitalities }: Match, seat: number): string[] {
  const marks = vitalities[seat].map(slotMark).join("");
  const lines = [`player ${seat}${players ? ` (${players[seat]})` : ""}: ${alive[seat]} alive`];
  for (let slot = 0; slot < SLOT_COUNT; slot += SLOTS_IN_ROW)
    lines.push(`${String(slot).padStart(5)} ${marks.slice(slot, slot + SLOTS_IN_ROW)}`);
  return lines;
}

/** The result, and a map of each player's slots. */
export function describeMatch(match: Match): string {
  const title = match.name ? `${match.name}: ${headline(match)}` : headline(match);
  const legend = "# healthy   + wounded   . dead   z zombie";
  return [title, ...describePlayer(match, 0), ...describePlayer(match, 1), legend].join("\n");
}
