import { defineTool, type Format, option } from "@karakuri/cli";
import {
  decodeChunks,
  formatCommandRecords,
  formatTrace,
  readAhead,
  readTraces,
  refuseSecondTrace,
  TRACE_INPUT_FORMATS,
} from "@karakuri/nanobot";

type Batches = AsyncIterable<Int32Array>;

function linesFormat(extensions: string[], formatBatch: (batch: Int32Array) => string): Format<Batches> {
  return {
    extensions,
    single: true,
    async *render(batches) {
      for await (const batch of batches) yield formatBatch(batch);
    },
  };
}

export default defineTool({
  name: "trace-decode",
  summary: "Turn a binary .nbt nanobot trace into text.",
  examples: [
    ["trace-decode tower.nbt | head", "See how a trace begins"],
    ["trace-decode tower.nbt | cut -d' ' -f1 | sort | uniq -c", "Count each kind of command"],
    ["trace-decode tower.nbt --format json", "Print a command record for each"],
  ],
  options: {
    partial: option.flag("Take any run of commands, even one with a second Halt"),
    inputFormat: option.choice("Read the input as this", TRACE_INPUT_FORMATS),
  },
  formats: {
    text: linesFormat([".txt"], formatTrace),
    json: { ...linesFormat([".json", ".jsonl", ".ndjson"], formatCommandRecords), single: false },
  },
  each: (input, { partial, inputFormat }, run) =>
    run.forEach(readTraces(input, inputFormat), ({ chunks }) => {
      const batches = decodeChunks(chunks);
      return readAhead(partial ? batches : refuseSecondTrace(batches));
    }),
});
