import { asBuffer, nameBySignature, SIGNATURE_BYTES } from "@karakuri/audio";
import { holdsRecords, type Input, InputError, parseRecord, readRecords } from "@karakuri/core";
import { spectrumSchema } from "@karakuri/core/records/spectrum";
import type { TableOptions } from "@karakuri/table";
import type { Harmonics } from "../phases/shapes.ts";
import { readAmplitudes } from "./amplitude-list.ts";

export type NamedHarmonics = Harmonics & { name?: string };

/** A list of amplitudes, or `spectrum` records to improve on. */
export async function* readHarmonics(
  input: Input,
  options: TableOptions,
): AsyncGenerator<NamedHarmonics | InputError> {
  const audio = nameBySignature(asBuffer(await input.peek(SIGNATURE_BYTES)));
  if (audio)
    throw new InputError(`found ${audio} audio; expected amplitudes (leave out --maximize to measure it)`);
  if (await holdsRecords(input)) yield* readRecords(input, (record) => parseRecord(spectrumSchema, record));
  else yield { amplitudes: await readAmplitudes(input, options) };
}
