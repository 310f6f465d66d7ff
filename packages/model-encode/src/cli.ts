import { defineTool, type Formats, option } from "@karakuri/cli";
import { encodeMdl, MODEL_INPUT_FORMATS, type Model, readModels } from "@karakuri/voxel";
import { objChunks } from "./obj.ts";
import { stlChunks } from "./stl.ts";
import { encodeVox } from "./vox.ts";

const formats: Formats<Model> = {
  mdl: { extensions: [".mdl"], binary: true, single: true, render: encodeMdl },
  vox: { extensions: [".vox"], binary: true, single: true, render: encodeVox },
  stl: { extensions: [".stl"], binary: true, single: true, render: stlChunks },
  obj: { extensions: [".obj"], single: true, render: objChunks },
};

export default defineTool({
  name: "model-encode",
  summary: "Write a voxel model as .mdl, .vox, STL or OBJ.",
  examples: [
    ["model-import castle.vox | model-encode > castle.mdl", "Make a contest model file"],
    ["model-encode tower.mdl -o tower.vox", "Open a model in a voxel editor"],
    ["model-import case.obj | model-encode -o case.stl", "Print the voxels, in the mesh's own units"],
  ],
  options: { inputFormat: option.choice("Read the input as this", MODEL_INPUT_FORMATS) },
  formats,
  each: (input, { inputFormat }, run) => run.forEach(readModels(input, inputFormat), (model) => model),
});
