import * as v from "valibot";
import { nameField } from "../record.ts";

const segmentSchema = v.object({
  reading: v.pipe(v.string(), v.description("The segment's part of the line's reading.")),
  text: v.pipe(v.string(), v.description("The segment's part of the line's text.")),
  candidates: v.pipe(
    v.array(v.string()),
    v.description("Ways to write it, best first. The first is `text`."),
  ),
});

const predictionSchema = v.object({
  reading: v.pipe(v.string(), v.description("The line's reading, continued.")),
  text: v.pipe(v.string(), v.description("How that is written.")),
});

export const conversionSchema = v.object({
  type: v.literal("conversion"),
  name: nameField,
  reading: v.pipe(
    v.string(),
    v.description("The line in kana. What is kept as typed stands in it as typed."),
  ),
  text: v.pipe(v.string(), v.description("The line as ordinary text.")),
  segments: v.pipe(
    v.array(segmentSchema),
    v.description("The line in phrases (bunsetsu), in order. They join up to `reading` and to `text`."),
  ),
  predictions: v.optional(
    v.pipe(v.array(predictionSchema), v.description("With --predict, likely continuations, best first.")),
  ),
});

/** One line of Japanese, both as it is read and as it is written. */
export type Conversion = v.InferOutput<typeof conversionSchema>;
export type ConversionSegment = Conversion["segments"][number];
