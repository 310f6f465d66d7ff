import { InputError } from "@karakuri/core";
import { COMMAND_NAMES } from "@karakuri/core/records/command";
import { GrowingList } from "@karakuri/runtime";
import { type Command, isCommand, NO_OP, opOf, sizeOf } from "./command.ts";

/** What `commandAt` gives for bytes that spell no command. */
export const UNDECODABLE = -1;

/** The command that starts at an offset of `.nbt` bytes, or `UNDECODABLE`. The next lies `sizeOf` it further on. */
export function commandAt(nbt: Uint8Array, offset: number): Command {
  let command = nbt[offset];
  const size = sizeOf(command);
  if (offset + size > nbt.length) return UNDECODABLE;
  for (let i = 1; i < size; i++) command |= nbt[offset + i] << (8 * i);
  return isCommand(command) ? command : UNDECODABLE;
}

/** Says why `commandAt` failed. */
export function explainUndecodable(nbt: Uint8Array, offset: number): string {
  const [op, size] = [opOf(nbt[offset]), sizeOf(nbt[offset])];
  const bytes = [...nbt.subarray(offset, offset + size)];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
  if (op === NO_OP) return `found ${hex}; expected the first byte of a command`;
  const name = COMMAND_NAMES[op];
  return bytes.length < size
    ? `the trace ends after ${hex}; expected ${size} bytes for ${name}`
    : `found ${hex}; expected ${name} with an offset that is in range and not zero`;
}

/** Collects commands as `.nbt` bytes. */
export class TraceWriter {
  private readonly list = new GrowingList(Uint8Array);

  push(command: Command): void {
    const size = sizeOf(command);
    for (let i = 0; i < size; i++) this.list.push(command >> (8 * i));
  }

  /** A copy of the bytes so far. */
  bytes(): Uint8Array {
    return this.list.copy();
  }
}

export function encodeNbt(commands: Iterable<Command>): Uint8Array {
  const writer = new TraceWriter();
  for (const command of commands) writer.push(command);
  return writer.bytes();
}

/** `start` is where these bytes lie in their file, for the offset in an error. */
export function decodeNbt(nbt: Uint8Array, start = 0): Int32Array {
  const commands = new Int32Array(nbt.length);
  let count = 0;
  for (let offset = 0; offset < nbt.length; offset += sizeOf(nbt[offset])) {
    const command = commandAt(nbt, offset);
    if (command === UNDECODABLE)
      throw new InputError(explainUndecodable(nbt, offset), { offset: start + offset });
    commands[count++] = command;
  }
  return commands.subarray(0, count);
}
