import * as v from "valibot";
import { nameField } from "../record.ts";
import { checkSchema, levelSchema } from "./level.ts";

/** How a recording's level was set. */
export const masteringSchema = v.object({
  type: v.literal("mastering"),
  name: nameField,
  output: v.optional(v.pipe(v.string(), v.description("The file that was written."))),
  format: v.pipe(v.string(), v.description("The format that was written, as --format names it.")),
  mode: v.pipe(
    v.picklist(["copy", "gain", "limit"]),
    v.description("Whether the samples were kept, multiplied by one gain, or also limited."),
  ),
  gainDb: v.pipe(v.number(), v.description("The gain, before any limiting.")),
  limitingDb: v.pipe(v.number(), v.minValue(0), v.description("The deepest that the limiter cut the gain.")),
  limitedShare: v.pipe(
    v.number(),
    v.minValue(0),
    v.description("The share of the time, from 0 to 1, in which it cut the gain by over 0.1 dB."),
  ),
  targetLufs: v.optional(v.pipe(v.number(), v.description("The loudness asked for."))),
  albumLufs: v.optional(
    v.pipe(v.nullable(v.number()), v.description("Only in an album: that of all its results.")),
  ),
  pass: v.pipe(v.boolean(), v.description("Whether the result passes every check.")),
  checks: v.pipe(
    v.array(checkSchema),
    v.description("The rules of level; in an album, loudness is the album's."),
  ),
  lost: v.pipe(v.array(v.string()), v.description("What the input had and the result lacks.")),
  before: v.pipe(levelSchema, v.description("The input.")),
  after: v.pipe(levelSchema, v.description("What was written, decoded again.")),
});

export type Mastering = v.InferOutput<typeof masteringSchema>;
