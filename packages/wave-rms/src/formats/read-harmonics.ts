import { asBuffer, nameBySignature, SIGNATURE_BYTES } from "@karakuri/audio";
import { holdsRecords, type Input, InputError, parseRecord, readRecords } from "@karakuri/core";
import { spectrumSchema } from "@karakuri/core/records/spectrum";
import type { TableOptions } from "@karakuri/table";
import type { Harmonics } from "../phases/shapes.ts";
import { parseAmplitudes } from "./amplitude-list.ts";

/** Two hundred characters for each harmonic that we take. */
const MAX_LIST_CHARACTERS = 2_000_000;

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
  else yield { amplitudes: parseAmplitudes(await input.text(MAX_LIST_CHARACTERS), options) };
}
