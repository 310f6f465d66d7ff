export * from "./command.ts";
export { TRACE_INPUT_FORMATS } from "./detect.ts";
export { commandAt, decodeNbt, encodeNbt, TraceWriter, UNDECODABLE } from "./nbt.ts";
export { readTraces, type TraceStream } from "./read.ts";
export { ReplayRecorder } from "./replay/recorder.ts";
export {
  describeFault,
  MAX_BOTS,
  type Outcome,
  simulate,
  simulateInSteps,
} from "./simulator/simulate.ts";
export { decodeChunks, readAhead, refuseSecondTrace } from "./stream.ts";
export {
  commandFromRecord,
  formatCommand,
  formatCommandRecords,
  formatTrace,
  parseTrace,
} from "./text.ts";
export { type Trace, traceFromRecord, traceToRecord } from "./trace.ts";
