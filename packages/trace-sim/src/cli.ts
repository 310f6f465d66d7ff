import { defineTool, type Formats, jsonFormat, option, textFormat } from "@karakuri/cli";
import { describeFault, type Outcome, readTraces, TRACE_INPUT_FORMATS } from "@karakuri/nanobot";
import { finishInTurns } from "@karakuri/runtime";
import { readModel } from "@karakuri/voxel";
import { describeOutcome } from "./describe.ts";
import { replay, simulation } from "./judge.ts";
import { loadTrace } from "./load.ts";

const formats: Formats<Outcome> = {
  json: jsonFormat(),
  text: textFormat(describeOutcome),
  replay: { ...jsonFormat(), extensions: [".replay"] },
};

export default defineTool({
  name: "trace-sim",
  summary: "Run a nanobot trace under the exact rules and report its energy.",
  examples: [
    ["trace-sim tower.nbt --target tower.mdl | jq .energy", "Check a build and print its energy"],
    ["model-solve tower.mdl --format json | trace-sim", "A trace record carries its own models"],
    ["trace-sim tower.nbt --target tower.mdl --format replay | record-plot -o run.html", "Watch it"],
  ],
  notes:
    "An invalid trace gives status 1, and a line that names the step, the bot, the command and the rule.",
  options: {
    source: option.file("The model at the start; empty if left out", "MODEL"),
    target: option.file("The model at the end; empty if left out", "MODEL"),
    lightning: option.flag("The lightning round's rules: 20 bots, and no Void, GFill or GVoid"),
    inputFormat: option.choice("Read the trace as this", TRACE_INPUT_FORMATS),
  },
  formats,
  prepare: async ({ source, target }) => ({
    source: await source?.read(readModel),
    target: await target?.read(readModel),
  }),
  each: (input, options, run, models) =>
    run.forEach(readTraces(input, options.inputFormat), async (stream): Promise<Outcome> => {
      // A record is already read, and a bar would stay up beside that of a solver still at work upstream.
      if (!Array.isArray(stream.chunks)) run.progress(0, "reading");
      const trace = await loadTrace(stream, models);
      const judge = run.format === "replay" ? replay : simulation;
      const onProgress = (share: number): void => run.progress(share, "simulating");
      const result = await finishInTurns<Outcome>(judge(trace, options), onProgress);
      if (result.fault) run.answerNo(describeFault(result.fault));
      return result;
    }),
});
