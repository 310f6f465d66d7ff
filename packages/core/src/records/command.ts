import * as v from "valibot";

export const COMMAND_NAMES = [
  "Halt",
  "Wait",
  "Flip",
  "SMove",
  "LMove",
  "FusionP",
  "FusionS",
  "Fission",
  "Fill",
  "Void",
  "GFill",
  "GVoid",
] as const;

export const commandSchema = v.pipe(
  v.object({
    type: v.literal("command"),
    op: v.pipe(v.picklist(COMMAND_NAMES), v.description("The command's name.")),
    args: v.optional(
      v.pipe(
        v.array(v.pipe(v.number(), v.integer())),
        v.description(
          "Its numbers as in trace text: dx, dy, dz of each offset, then a Fission's seed count.",
        ),
      ),
      [],
    ),
  }),
  v.description("One command of a nanobot trace."),
);

export type CommandRecord = v.InferOutput<typeof commandSchema>;
