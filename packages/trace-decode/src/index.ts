import { decodeNbt, formatTrace } from "@karakuri/nanobot";

export { InputError } from "@karakuri/core";

/**
 * Turns the bytes of a `.nbt` file into trace text. It takes any run of commands, as `--partial` does, and throws
 * an `InputError`, with the offset, at a bad one.
 */
export function decodeTrace(nbt: Uint8Array): string {
  return formatTrace(decodeNbt(nbt));
}
