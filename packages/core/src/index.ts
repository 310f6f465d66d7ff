export type { Input, Line, RawRecord } from "./input.ts";
export { InputError, type Place } from "./input-error.ts";
export {
  holdsRecords,
  nameField,
  parseRecord,
  type RecordSchema,
  readRecords,
  type Stopped,
  stoppedField,
} from "./record.ts";
export { counted, plural, quote } from "./wording.ts";
