import { InputError } from "@karakuri/core";
import { type Command, formatCommand, HALT } from "@karakuri/nanobot";

/** A trace that was cut short, as when the program that wrote it failed, must not pass for a whole one. */
function checkEnding(last: Command | undefined): void {
  if (last === HALT) return;
  const found = last === undefined ? "there is no command" : `the trace ends in "${formatCommand(last)}"`;
  throw new InputError(`${found}; expected Halt at the end (--partial takes a part of a trace)`);
}

/** Refuses commands that do not end in their only Halt. */
export function checkWholeTrace(commands: Command[]): void {
  checkEnding(commands.at(-1));
  const first = commands.indexOf(HALT);
  if (first < commands.length - 1)
    throw new InputError(`command ${first + 1} is a Halt before the last; expected one trace`);
}

/** Passes batches on, a batch late, so that a short trace with a bad end writes nothing. */
export async function* withCheckedEnding(batches: AsyncIterable<Int32Array>): AsyncGenerator<Int32Array> {
  let held: Int32Array | undefined;
  for await (const batch of batches) {
    if (held) yield held;
    held = batch;
  }
  checkEnding(held?.at(-1));
  if (held) yield held;
}
