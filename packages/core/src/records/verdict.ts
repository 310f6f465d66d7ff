import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";

const words = v.array(v.string());

export const verdictSchema = v.object({
  type: v.literal("verdict"),
  name: nameField,
  after: v.optional(v.pipe(v.string(), v.description("The word just played."))),
  letter: v.optional(
    v.pipe(v.string(), v.description("What the next word must start with. Left out when any word may open.")),
  ),
  outcome: v.pipe(
    v.picklist(["win", "lose", "unknown"]),
    v.description("What is proved for the player to move."),
  ),
  winning: v.pipe(words, v.description("Words proved to win.")),
  losing: v.pipe(words, v.description("Words proved to lose against best play.")),
  undecided: v.pipe(words, v.description("Words that were not settled in time.")),
  suggestion: v.optional(v.pipe(v.string(), v.description("The word to play, if there is any."))),
  stopped: stoppedField,
});

/** A position of shiritori, with each word that can be played from it. */
export type Verdict = v.InferOutput<typeof verdictSchema>;
