import * as v from "valibot";
import { nameField } from "../record.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const vitalities = v.pipe(
  v.array(v.pipe(v.number(), v.integer(), v.minValue(-1), v.maxValue(65535))),
  v.length(256),
);

export const matchSchema = v.object({
  type: v.literal("match"),
  name: nameField,
  turns: v.pipe(
    count,
    v.description("Turns played by each player. A turn that player 0 alone has played counts."),
  ),
  alive: v.pipe(
    v.tuple([count, count]),
    v.description("Live slots of player 0 and of player 1, out of 256."),
  ),
  winner: v.pipe(
    v.nullable(v.picklist([0, 1])),
    v.description("The player who won; null for a draw or an unfinished match."),
  ),
  ending: v.pipe(
    v.picklist(["knockout", "turn-limit", "forfeit", "unfinished"]),
    v.description(
      "How it ended. A knockout leaves a player no live slot; an unfinished recording stops early.",
    ),
  ),
  reason: v.optional(v.pipe(v.string(), v.description("What the player who forfeited did."))),
  points: v.pipe(
    v.tuple([count, count]),
    v.description(
      "The contest's points: 6 for a win before the turn limit, 2 for a win at it, 1 for a draw.",
    ),
  ),
  players: v.optional(
    v.pipe(v.tuple([v.string(), v.string()]), v.description("The two commands, for a refereed match.")),
  ),
  vitalities: v.pipe(
    v.tuple([vitalities, vitalities]),
    v.description("Each player's final vitalities by slot. They start at 10000; 0 is dead, and -1 a zombie."),
  ),
});

/** One match of Lambda: The Gathering, as it stood after the last move. */
export type Match = v.InferOutput<typeof matchSchema>;
