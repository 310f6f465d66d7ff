import * as v from "valibot";
import type { Input, RawRecord } from "./input.ts";
import { InputError } from "./input-error.ts";
import { quote } from "./wording.ts";

/** Why a search ended. Spent `--effort` counts as `time`. */
export type Stopped = "optimal" | "converged" | "time" | "interrupt";

export const stoppedField: v.GenericSchema<Stopped> = v.pipe(
  v.picklist(["optimal", "converged", "time", "interrupt"]),
  v.description("Why the search ended."),
);

export const nameField: v.OptionalSchema<v.GenericSchema<string>, undefined> = v.optional(
  v.pipe(v.string(), v.description("The input's name, where it has one.")),
);

/** The schema of a record: an object whose `type` is one fixed word. */
export type RecordSchema<T> = v.GenericSchema<unknown, T> & { entries: { type: { literal: string } } };

/** Checks a record against its schema. Unknown fields are dropped. */
export function parseRecord<T>(schema: RecordSchema<T>, { value, line }: RawRecord): T {
  const wanted = schema.entries.type.literal;
  if (value.type !== wanted) {
    const found = typeof value.type === "string" ? `a ${quote(value.type)} record` : "an object with no type";
    throw new InputError(`found ${found}; expected a "${wanted}" record`, { line });
  }
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const fault =
    issue.input === undefined
      ? "is missing"
      : `is ${issue.received.slice(0, 40)}; expected ${issue.expected ?? issue.type.replaceAll("_", " ")}`;
  throw new InputError(`${wanted} record: ${v.getDotPath(issue) ?? "it"} ${fault}`, { line });
}

/** Whether an input looks like JSON objects. Test for binary formats first. */
export async function holdsRecords(input: Input): Promise<boolean> {
  return (await input.peekText()).startsWith("{");
}

/**
 * Reads each record of an input through `convert`, which typically calls `parseRecord`. A bad one is yielded
 * as an error that names its line, so that the rest go on.
 */
export async function* readRecords<T>(
  input: Input,
  convert: (record: RawRecord) => T,
): AsyncGenerator<T | InputError> {
  for await (const record of input.records()) {
    yield record instanceof InputError ? record : convertOrError(record, convert);
  }
}

function convertOrError<T>(record: RawRecord, convert: (record: RawRecord) => T): T | InputError {
  try {
    return convert(record);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    error.place.line ??= record.line;
    return error;
  }
}
