import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const chainSchema = v.object({
  type: v.literal("chain"),
  name: nameField,
  after: v.optional(v.pipe(v.string(), v.description("The word that the chain follows."))),
  length: v.pipe(count, v.description("Words in the chain.")),
  bound: v.pipe(count, v.description("A length that no chain can beat, proved by the search.")),
  available: v.pipe(count, v.description("Distinct unused words in the dictionary.")),
  stopped: stoppedField,
  words: v.pipe(
    v.array(v.string()),
    v.description("The chain: each word starts with the letter that the one before ends in."),
  ),
});

/** The longest chain of shiritori found in a dictionary. */
export type Chain = v.InferOutput<typeof chainSchema>;
