export * from "./command.ts";
export { commandAt, decodeNbt, encodeNbt, TraceWriter, UNDECODABLE } from "./nbt.ts";
export {
  describeFault,
  MAX_BOTS,
  type Outcome,
  type SimulateOptions,
  simulate,
} from "./simulator/simulate.ts";
export { commandFromRecord, commandToRecord, formatCommand, formatTrace, parseTrace } from "./text.ts";
export { type Trace, traceFromRecord, traceToRecord } from "./trace.ts";
