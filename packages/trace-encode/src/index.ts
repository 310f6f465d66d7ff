import { encodeNbt, parseTrace } from "@karakuri/nanobot";
import { checkEnding } from "./ending.ts";

export { InputError } from "@karakuri/core";

export interface EncodeOptions {
  /** Take a trace that does not end in Halt. */
  partial?: boolean;
}

/** Turns trace text into the bytes of a `.nbt` file. Throws an `InputError`, with the line, at a bad command. */
export function encodeTrace(text: string, { partial = false }: EncodeOptions = {}): Uint8Array {
  const commands = parseTrace(text);
  if (!partial) checkEnding(commands.at(-1));
  return encodeNbt(commands);
}
