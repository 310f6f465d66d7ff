import { decodeNbt, formatTrace } from "@karakuri/nanobot";

export { InputError } from "@karakuri/core";

/** Turns the bytes of a `.nbt` file into trace text. Throws an `InputError`, with the offset, at a bad command. */
export function decodeTrace(nbt: Uint8Array): string {
  return formatTrace(decodeNbt(nbt));
}
