import * as v from "valibot";
import { nameField, stoppedField } from "../record.ts";
import { modelSchema } from "./model.ts";

export const traceSchema = v.pipe(
  v.object({
    type: v.literal("trace"),
    name: nameField,
    energy: v.optional(v.pipe(v.number(), v.description("The energy that the trace's writer measured."))),
    steps: v.optional(v.pipe(v.number(), v.description("The number of steps, Halt included."))),
    stopped: v.optional(stoppedField),
    source: v.optional(v.pipe(modelSchema, v.description("The model at the start. Empty if left out."))),
    target: v.optional(v.pipe(modelSchema, v.description("The model at the end. Empty if left out."))),
    nbt: v.pipe(v.string(), v.description("The commands: the bytes of a .nbt file, in base64.")),
  }),
  v.description("A nanobot trace, with the models that it is for."),
);

export type TraceRecord = v.InferOutput<typeof traceSchema>;
