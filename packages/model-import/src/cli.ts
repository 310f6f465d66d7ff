import { defineTool, type Formats, jsonFormat, option, tableOptions, textFormat } from "@karakuri/cli";
import { MAX_RESOLUTION, UP_AXES } from "@karakuri/core/records/model";
import { finishInTurns } from "@karakuri/runtime";
import { describeModel } from "@karakuri/voxel";
import { convertShape, type Imported, importedToRecord } from "./convert.ts";
import { DEFAULT_RESOLUTION } from "./fit.ts";
import { describeFloating, FLOATING_ACTIONS } from "./floating.ts";
import { INPUT_FORMATS, readShapes } from "./read.ts";

const formats: Formats<Imported> = {
  json: jsonFormat(importedToRecord),
  text: textFormat(({ model }) => describeModel(model)),
};

export default defineTool({
  name: "model-import",
  summary: "Turn a .vox, binvox, STL, OBJ, 3MF or GLB file into a voxel model.",
  examples: [
    ["model-import castle.vox | model-solve --format json | trace-sim", "Have nanobots build it"],
    ["model-import case.stl --resolution 120 | route-3d cables.csv --walls -", "Route cables round it"],
    ["model-import bunny.obj --floating support | model-encode -o bunny.vox", "Make a mesh editable"],
  ],
  options: {
    resolution: option.integer(
      `The side of the cube: ${DEFAULT_RESOLUTION} for meshes and points, and for voxels what they need`,
      { min: 3, max: MAX_RESOLUTION },
    ),
    surface: option.flag("Voxelise a mesh as a shell, not a solid"),
    up: option.choice("The file's axis that points up (z for .vox, STL and 3MF, else y)", UP_AXES),
    floating: option.choice("What to do with parts that do not reach the floor", FLOATING_ACTIONS, {
      default: "keep",
    }),
    margin: option.integer("Void voxels to leave at the sides and on top", {
      min: 1,
      max: MAX_RESOLUTION / 2 - 1,
      default: 1,
    }),
    frame: option.integer("The frame of an animated .vox file, from 0", { min: 0 }),
    inputFormat: option.choice("Read the input as this", INPUT_FORMATS),
    ...tableOptions,
  },
  formats,
  each: (input, options, run) =>
    run.forEach(
      readShapes(input, { ...options, onWarning: (message) => run.warn(message) }, (share) =>
        run.progress(share, "reading"),
      ),
      async ({ name, shape }) => {
        const onProgress = (share: number): void => run.progress(share, "voxelising");
        const imported = await finishInTurns(convertShape(shape, options, name), onProgress);
        if (shape.kind === "cloud" && shape.note) run.warn(shape.note);
        if (imported.floating) run.warn(describeFloating(imported.floating));
        return imported;
      },
    ),
});
