export type { Input, Line, RawRecord } from "./input.ts";
export { type FilePosition, InputError } from "./input-error.ts";
export { checkLimit, pastLimit } from "./limits.ts";
export {
  holdsRecords,
  parseRecord,
  type RecordSchema,
  readRecords,
  type Stopped,
} from "./record.ts";
export { alignColumns, linesOf, plainText, withLineFeeds } from "./text.ts";
export { counted, plural, quote } from "./wording.ts";
