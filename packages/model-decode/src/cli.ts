import { defineTool, type Formats, jsonFormat, option, textFormat } from "@karakuri/cli";
import { describeModel, MODEL_INPUT_FORMATS, type Model, modelToRecord, readModels } from "@karakuri/voxel";
import { xyzLines } from "./xyz.ts";

const formats: Formats<Model> = {
  json: jsonFormat(modelToRecord),
  text: textFormat(describeModel),
  xyz: { extensions: [".xyz"], single: true, render: xyzLines },
};

export default defineTool({
  name: "model-decode",
  summary: "Turn a .mdl voxel model into a record or a list of voxels.",
  examples: [
    ["model-decode tower.mdl | jq .count", "Count its voxels"],
    ["model-decode tower.mdl --format xyz", "Print a voxel a line"],
    ["model-decode tower.mdl | model-solve | trace-encode > tower.nbt", "Plan how nanobots build it"],
  ],
  options: { inputFormat: option.choice("Read the input as this", MODEL_INPUT_FORMATS) },
  formats,
  each: (input, { inputFormat }, run) => run.forEach(readModels(input, inputFormat), (model) => model),
});
