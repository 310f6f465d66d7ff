import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const moves = v.pipe(v.string(), v.regex(/^[hjkl.]*$/));

const actorSchema = v.object({
  kind: v.pipe(
    v.picklist(["@", "V", "H", "L", "R", "J"]),
    v.description("Its letter on the map; @ is Pac-Man."),
  ),
  x: v.pipe(count, v.description("The column where it starts, from 0 at the left.")),
  y: v.pipe(count, v.description("The row where it starts, from 0 at the top.")),
  moves: v.pipe(
    moves,
    v.description("One letter a step: h is x - 1, l is x + 1, k is y - 1, j is y + 1, . stays."),
  ),
});

export const playSchema = v.object({
  type: v.literal("play"),
  name: nameField,
  cleared: v.pipe(v.boolean(), v.description("Whether Pac-Man ate every dot.")),
  steps: v.pipe(count, v.description("Steps played until the game ended.")),
  score: v.pipe(count, v.description("A point for each dot and, if cleared, for each step left.")),
  moves: v.pipe(moves, v.description("Pac-Man's route. Past its end he stays where he is.")),
  outcome: v.pipe(
    v.picklist(["cleared", "caught", "timeout", "invalid"]),
    v.description("How the game ended. When he is caught, the last step eats no dot."),
  ),
  fault: v.optional(v.pipe(v.string(), v.description("Why the route is invalid."))),
  eaten: v.pipe(count, v.description("Dots eaten.")),
  dots: v.pipe(count, v.description("Dots on the map at the start.")),
  bound: v.optional(v.pipe(count, v.description("A score that no route can beat, proved by the search."))),
  stopped: v.optional(stoppedField),
  maxSteps: v.pipe(count, v.description("The map's time limit, T.")),
  maze: v.pipe(
    v.array(v.string()),
    v.description("The map's rows from the top: # is a wall, . a dot, and anything else an empty cell."),
  ),
  actors: v.pipe(
    v.array(actorSchema),
    v.description("Pac-Man, then the enemies in reading order. Each has `steps` moves."),
  ),
});

/** One game of Pac-Man, from the first step to the last. */
export type Play = v.InferOutput<typeof playSchema>;
export type Actor = Play["actors"][number];
