import { encodeNbt, parseTrace } from "@karakuri/nanobot";
import { checkWholeTrace } from "./ending.ts";

export { InputError } from "@karakuri/core";

export interface EncodeOptions {
  /** Take any run of commands, not only one trace that ends in Halt. */
  partial?: boolean;
}

/** Turns trace text into the bytes of a `.nbt` file. Throws an `InputError`, with the line, at a bad command. */
export function encodeTrace(text: string, { partial = false }: EncodeOptions = {}): Uint8Array {
  const commands = parseTrace(text);
  if (!partial) checkWholeTrace(commands);
  return encodeNbt(commands);
}
