export type { Input, Line, RawRecord } from "./input.ts";
export { InputError, type Place, quote } from "./input-error.ts";
export {
  holdsRecords,
  nameField,
  parseRecord,
  type RecordSchema,
  readRecords,
  type Stopped,
  stoppedField,
} from "./record.ts";
