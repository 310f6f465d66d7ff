export { threadsOption } from "./arguments/common-options.ts";
export { type Option, type OptionValues, option, tableOptions } from "./arguments/option.ts";
export { nearestWord } from "./arguments/parse.ts";
export { handOver } from "./hand-over.ts";
export { host } from "./host.ts";
export { refusePacked } from "./input/packed.ts";
export { inputOf } from "./input/stream-input.ts";
export { interruptible } from "./interruptible.ts";
/** @public The build calls it. */
export { runTool } from "./main.ts";
export { collectGarbage, keepNurserySmall, sweeping } from "./memory.ts";
export {
  type Chunk,
  type Format,
  type Formats,
  jsonFormat,
  textFormat,
} from "./output/format.ts";
export { safeLine } from "./safe-text.ts";
export { defineTool, type Run, type Tool } from "./tool.ts";
