import { defineTool, type Formats, option, type Run } from "@karakuri/cli";
import { breathe, finishInTurns } from "@karakuri/runtime";
import { encodeMdl, MODEL_INPUT_FORMATS, type Model, readModels } from "@karakuri/voxel";
import { objChunks } from "./obj.ts";
import { stlChunks } from "./stl.ts";
import { type Surface, triangulate } from "./surface.ts";
import { encodeVox } from "./vox.ts";

interface Job {
  model: Model;
  run: Run;
}

async function* meshFile<Chunk>(
  { model, run }: Job,
  chunksOf: (model: Model, surface: Surface) => Iterable<Chunk>,
): AsyncGenerator<Chunk> {
  const surface = await finishInTurns(triangulate(model), (share) => run.progress(share, "meshing"));
  run.progress(1, "writing");
  for (const chunk of chunksOf(model, surface)) {
    yield chunk;
    // Writing to a file never waits, so Ctrl-C would go unheard until the end.
    await breathe();
  }
}

const formats: Formats<Job> = {
  mdl: { extensions: [".mdl"], binary: true, single: true, render: ({ model }) => encodeMdl(model) },
  vox: { extensions: [".vox"], binary: true, single: true, render: ({ model }) => encodeVox(model) },
  stl: { extensions: [".stl"], binary: true, single: true, render: (job) => meshFile(job, stlChunks) },
  obj: { extensions: [".obj"], single: true, render: (job) => meshFile(job, objChunks) },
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
  each: (input, { inputFormat }, run) =>
    run.forEach(readModels(input, inputFormat), (model) => ({ model, run })),
});
