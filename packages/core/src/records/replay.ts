import * as v from "valibot";
import { nameField } from "../record.ts";
import { modelSchema } from "./model.ts";
import { outcomeFields } from "./simulation.ts";

export const replaySchema = v.pipe(
  v.object({
    type: v.literal("replay"),
    name: nameField,
    version: v.pipe(v.literal(1), v.description("The version of the encoding of `events`.")),
    ...outcomeFields,
    source: v.pipe(modelSchema, v.description("The voxels before the first step.")),
    target: v.pipe(modelSchema, v.description("The voxels that the trace should end in.")),
    events: v.pipe(
      v.string(),
      v.description(
        "What happens in each completed step, as bytes, zlib-compressed, in base64. Bot 1 starts at (0,0,0), " +
          "in Low. Each event is a tag and its bytes; offsets are signed and relative to the bot. " +
          "0: the step ends. 1: the harmonics flip. 2 bot dx dy dz: it flies one leg. " +
          "3 bot dx dy dz child: it makes a bot there. 4 bot: it is gone. " +
          "5 bot dx dy dz fx fy fz: it fills the box from that corner to the one f further. 6: as 5, voiding.",
      ),
    ),
  }),
  v.description("A nanobot run: its verdict, its models, and bot positions and changes by step."),
);

export type ReplayRecord = v.InferOutput<typeof replaySchema>;
