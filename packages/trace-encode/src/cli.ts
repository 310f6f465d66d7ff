import { defineTool, type Format, option } from "@karakuri/cli";
import {
  decodeChunks,
  encodeNbt,
  readAhead,
  readTraces,
  refuseSecondTrace,
  TRACE_INPUT_FORMATS,
} from "@karakuri/nanobot";
import { withCheckedEnding } from "./ending.ts";

const nbt: Format<AsyncIterable<Int32Array>> = {
  extensions: [".nbt"],
  binary: true,
  single: true,
  async *render(batches) {
    for await (const batch of batches) yield encodeNbt(batch);
  },
};

export default defineTool({
  name: "trace-encode",
  summary: "Turn trace text into a binary .nbt nanobot trace.",
  examples: [
    ["trace-encode tower.txt -o tower.nbt", "Encode a trace"],
    ["model-solve tower.mdl | trace-encode > tower.nbt", "Save a solver's answer"],
    ["echo 'SMove 0 0 12' | trace-encode --partial | od -An -tx1", "See the bytes of one command"],
  ],
  notes: "Trace text has a command a line: Halt, SMove 0 0 12, LMove 3 0 0 0 -5 0, Fission 0 0 1 5.",
  options: {
    partial: option.flag("Take any run of commands, not only one trace that ends in Halt"),
    inputFormat: option.choice("Read the input as this", TRACE_INPUT_FORMATS),
  },
  formats: { nbt },
  each: (input, { partial, inputFormat }, run) =>
    run.forEach(readTraces(input, inputFormat), ({ chunks }) => {
      const batches = decodeChunks(chunks);
      return readAhead(partial ? batches : withCheckedEnding(refuseSecondTrace(batches)));
    }),
});
