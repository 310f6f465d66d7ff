import * as v from "valibot";
import { nameField } from "../record.ts";

/** A `.mdl` file has one byte for its side, and the contest stops here. */
export const MAX_RESOLUTION = 250;

export const UP_AXES = ["x", "y", "z", "-x", "-y", "-z"] as const;
export type UpAxis = (typeof UP_AXES)[number];

const whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const real = v.pipe(v.number(), v.minValue(-Number.MAX_VALUE), v.maxValue(Number.MAX_VALUE));

export const modelSchema = v.pipe(
  v.object({
    type: v.literal("model"),
    name: nameField,
    resolution: v.pipe(
      v.number(),
      v.integer(),
      v.minValue(1),
      v.maxValue(MAX_RESOLUTION),
      v.description("The side of the cube, in voxels. y is up, and y = 0 is the floor."),
    ),
    count: v.optional(
      v.pipe(whole, v.description("The number of Full voxels. Always written; readers go by `runs`.")),
    ),
    scale: v.optional(
      v.pipe(real, v.gtValue(0), v.description("The side of a voxel, in the imported file's units.")),
    ),
    origin: v.optional(
      v.pipe(
        v.strictTuple([real, real, real]),
        v.description("Where the cube's corner (0,0,0) lies, in the imported file's units and axes."),
      ),
    ),
    up: v.optional(v.pipe(v.picklist(UP_AXES), v.description("The imported file's axis that became y."))),
    floating: v.optional(
      v.pipe(
        v.object({ parts: whole, voxels: whole, action: v.picklist(["keep", "drop", "support"]) }),
        v.description("What the import found that did not reach the floor, and what it did with it."),
      ),
    ),
    runs: v.pipe(
      v.array(v.strictTuple([whole, whole, whole, v.pipe(whole, v.minValue(1))])),
      v.description("The Full voxels, as [x, y, z, length] along z."),
    ),
  }),
  v.description("A cube of voxels."),
);

export type ModelRecord = v.InferOutput<typeof modelSchema>;
