import { defineTool, type Formats, jsonFormat, option } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { decodeChunks, formatTrace, traceToRecord } from "@karakuri/nanobot";
import { MODEL_INPUT_FORMATS, readModel, readModels } from "@karakuri/voxel";
import { type Solution, solveModel } from "./index.ts";
import { checkWellFormed } from "./well-formed.ts";

async function* traceText({ nbt }: Solution): AsyncGenerator<string> {
  for await (const batch of decodeChunks([nbt])) yield formatTrace(batch);
}

function describeSweep({ stopped }: Solution): string {
  const cost = "the trace is a plain sweep in High, which takes tens of times the energy or more";
  if (stopped === "interrupt") return `no plan was ready, so ${cost}`;
  return `the model is too intricate to plan in this time, so ${cost}; try a lower resolution, or up to --time-limit 300`;
}

const formats: Formats<Solution> = {
  text: { extensions: [".txt"], single: true, render: traceText },
  nbt: { extensions: [".nbt"], single: true, binary: true, render: ({ nbt }) => nbt },
  json: jsonFormat((solution) => ({ ...traceToRecord(solution, solution), stopped: solution.stopped })),
};

export default defineTool({
  name: "model-solve",
  summary: "Plan a low-energy nanobot trace that builds, removes or rebuilds a model.",
  examples: [
    ["model-solve tower.mdl -o tower.nbt", "Plan how to build a model"],
    ["model-solve tower.mdl --remove --format json | trace-sim", "Plan its removal, and see the energy"],
    ["model-solve arch.mdl --source tower.mdl --time-limit 60", "Turn the tower into the arch"],
  ],
  search: true,
  options: {
    remove: option.flag("Take the model apart instead of building it"),
    source: option.file("Start from this model instead of an empty cube", "MODEL"),
    inputFormat: option.choice("Read the input as this", MODEL_INPUT_FORMATS),
  },
  formats,
  prepare({ remove, source }) {
    if (remove && source) throw new InputError("--remove and --source are both given; expected at most one");
    return source?.read(async (input) => {
      const model = await readModel(input);
      // Checked here too, so that the error names this file.
      checkWellFormed(model);
      return model;
    });
  },
  each: (input, { remove, inputFormat }, run, source) =>
    run.forEach(readModels(input, inputFormat), async (model) => {
      const models = remove ? { source: model } : { source, target: model };
      const solution = await solveModel({ name: model.name, ...models }, run.search());
      if (solution.isSweep) run.warn(describeSweep(solution));
      return solution;
    }),
});
