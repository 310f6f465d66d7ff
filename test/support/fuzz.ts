import { InputError } from "@karakuri/core";
import fc from "fast-check";

/** The message of an `InputError`, with its place. Any other error is a bug, and is thrown on. */
export function refusalOf(error: unknown) {
  if (error instanceof InputError) return error.describe();
  throw error;
}

/** What a reader gives, or else the message with which it refuses its input. */
export function resultOrRefusal<Result>(read: () => Result) {
  try {
    return read();
  } catch (error) {
    return refusalOf(error);
  }
}

/** Copies of sample files with a few bytes changed. `places` wrap round at a file's end. */
export function damagedCopies(
  samples: Uint8Array[],
  { places = fc.nat(), bytes = fc.nat(255), maxEdits = 4 } = {},
) {
  const edits = fc.array(fc.tuple(places, bytes), { minLength: 1, maxLength: maxEdits });
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, changes]) => {
    const copy = Buffer.from(sample);
    for (const [at, byte] of changes) copy[at % copy.length] = byte;
    return copy;
  });
}
