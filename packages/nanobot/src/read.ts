import { type Input, InputError, parseRecord, type RawRecord, readRecords } from "@karakuri/core";
import { commandSchema } from "@karakuri/core/records/command";
import { traceSchema } from "@karakuri/core/records/trace";
import type { Command } from "./command.ts";
import { detectTrace, type TraceInputFormat } from "./detect.ts";
import { encodeNbt } from "./nbt.ts";
import { commandFromRecord, parseLineInto } from "./text.ts";
import { type Trace, traceFromRecord } from "./trace.ts";

/** A trace whose bytes are still to come. Consume them before you ask for the next trace. */
export interface TraceStream extends Omit<Trace, "nbt"> {
  /** A command may be split between two chunks, and those of a `.nbt` file are not yet checked. */
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const COMMANDS_PER_CHUNK = 4096;
const FIRST_FIELD_CHARACTERS = 64;

/**
 * Reads `.nbt`, trace text or `command` records as one trace, or `trace` records as one each. A bad `trace`
 * record is yielded as an error, so that the rest go on.
 */
export async function* readTraces(
  input: Input,
  format?: TraceInputFormat,
): AsyncGenerator<TraceStream | InputError> {
  const { name } = input;
  const found = format ?? (await detectTrace(input));
  if (found === "nbt") yield { name, chunks: input.chunks() };
  else if (found === "text") yield { name, chunks: encodeLines(input) };
  else if (await holdsCommands(input)) yield { name, chunks: encodeRecords(input) };
  else yield* readRecords(input, (raw) => streamOfRecord(raw, name));
}

async function holdsCommands(input: Input): Promise<boolean> {
  const opening = await input.peekText(FIRST_FIELD_CHARACTERS);
  return /^\{\s*("type"\s*:\s*"command"|"op"|"args")/.test(opening);
}

function streamOfRecord(raw: RawRecord, inputName: string | undefined): TraceStream {
  const { nbt, name = inputName, ...models } = traceFromRecord(parseRecord(traceSchema, raw));
  return { name, ...models, chunks: [nbt] };
}

async function* encodeLines(input: Input): AsyncGenerator<Uint8Array> {
  for await (const batch of input.lineBatches()) {
    const commands: Command[] = [];
    for (const { text, number } of batch) parseLineInto(commands, text, number);
    yield encodeNbt(commands);
  }
}

async function* encodeRecords(input: Input): AsyncGenerator<Uint8Array> {
  const commands: Command[] = [];
  for await (const command of readRecords(input, (raw) =>
    commandFromRecord(parseRecord(commandSchema, raw)),
  )) {
    if (command instanceof InputError) throw command;
    if (commands.push(command) === COMMANDS_PER_CHUNK) yield encodeNbt(commands.splice(0));
  }
  yield encodeNbt(commands);
}
