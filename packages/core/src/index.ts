export type { Input, Line, RawRecord } from "./input.ts";
export { type FilePosition, InputError } from "./input-error.ts";
export { checkLimit, pastLimit } from "./limits.ts";
export {
  holdsRecords,
  nameField,
  parseRecord,
  type RecordSchema,
  readRecords,
  type Stopped,
  stoppedField,
} from "./record.ts";
export { alignColumns, linesOf, plainText, widthOf, withLineFeeds } from "./text.ts";
export { counted, plural, quote } from "./wording.ts";
