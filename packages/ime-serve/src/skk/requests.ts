import { InputError, pastLimit } from "@karakuri/core";
import { MAX_SKK_KEY_BYTES } from "../limits.ts";

export type SkkRequest =
  { command: "close" | "version" | "host" } | { command: "lookUp" | "complete"; key: Uint8Array };

/** By their digits. */
const COMMANDS = ["close", "lookUp", "version", "host", "complete"] as const;
const DIGIT_ZERO = 0x30;
const SEPARATORS = Buffer.from(" \r\n");

/** A key ends at a space, and some clients add a line end. There is no telling where a bad request ends, so it throws. */
export async function* readRequests(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<SkkRequest> {
  let open: { command: "lookUp" | "complete"; bytes: number[] } | undefined;
  for await (const chunk of chunks) {
    for (const byte of chunk) {
      if (SEPARATORS.includes(byte)) {
        if (open) yield { command: open.command, key: Uint8Array.from(open.bytes) };
        open = undefined;
      } else if (!open) {
        const command = commandOf(byte);
        if (command === "lookUp" || command === "complete") open = { command, bytes: [] };
        else yield { command };
      } else if (open.bytes.push(byte) > MAX_SKK_KEY_BYTES) {
        throw pastLimit(MAX_SKK_KEY_BYTES, "bytes in a key");
      }
    }
  }
}

function commandOf(byte: number): (typeof COMMANDS)[number] {
  const command = COMMANDS[byte - DIGIT_ZERO];
  if (!command)
    throw new InputError(`a request starts with byte 0x${byte.toString(16)}; expected a digit from 0 to 4`);
  return command;
}
