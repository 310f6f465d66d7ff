import * as v from "valibot";
import { nameField } from "../record.ts";

const RULES = [
  "decode",
  "short",
  "trailing",
  "bounds",
  "blocked",
  "interference",
  "seeds",
  "fusion",
  "group",
  "halt",
  "ungrounded",
  "mismatch",
] as const;

const count = (description: string): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.description(description));

const faultSchema = v.object({
  rule: v.pipe(v.picklist(RULES), v.description("The rule that was broken.")),
  step: count("The step at fault, counted from 1. 0 means that the source model is."),
  bot: v.optional(count("The id of the bot at fault.")),
  command: v.optional(v.pipe(v.string(), v.description("Its command, as trace text."))),
  offset: v.optional(count("Where the command starts in the .nbt bytes.")),
  voxel: v.optional(
    v.pipe(v.strictTuple([v.number(), v.number(), v.number()]), v.description("The voxel in question.")),
  ),
  message: v.pipe(v.string(), v.description("What went wrong, in words.")),
});

/** The fields that a simulation and its replay share. */
export const outcomeFields = {
  valid: v.pipe(v.boolean(), v.description("Whether the trace keeps every rule and ends in the target.")),
  energy: v.pipe(v.number(), v.description("The energy of the completed steps.")),
  exactEnergy: v.optional(
    v.pipe(v.string(), v.description("Its digits, where it passes 2^53 and `energy` is rounded.")),
  ),
  steps: count("The number of completed steps, Halt included."),
  highSteps: count("How many of them were paid for in High."),
  commands: count("The number of commands in them."),
  maxBots: count("The most bots at one time."),
  resolution: count("The side of the cube."),
  fault: v.optional(v.pipe(faultSchema, v.description("The first fault of an invalid trace."))),
};

export const simulationSchema = v.pipe(
  v.object({ type: v.literal("simulation"), name: nameField, ...outcomeFields }),
  v.description("The verdict on a nanobot trace."),
);

export type SimulationRecord = v.InferOutput<typeof simulationSchema>;
export type Fault = v.InferOutput<typeof faultSchema>;
