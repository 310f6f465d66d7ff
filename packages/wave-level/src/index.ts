import type { Audio } from "@karakuri/audio";
import type { Mastering } from "@karakuri/core/records/mastering";
import { type LevelOptions, Programme } from "./programme.ts";
import { warningsOf } from "./report.ts";

export type { Audio } from "@karakuri/audio";
export { InputError } from "@karakuri/core";
export type { Mastering } from "@karakuri/core/records/mastering";
export type { LevelOptions } from "./programme.ts";

/** Takes a finished file, as `writeFile` of `node:fs/promises` does. `index` is that of its input. */
export type Write = (bytes: AsyncIterable<Uint8Array>, index: number) => Promise<unknown>;

/** Gives several recordings one gain, so that they keep their balance. Each input is a path, or a file's bytes. */
export async function setAlbumLevel(
  inputs: (string | Audio)[],
  write: Write,
  options: LevelOptions = {},
): Promise<Mastering[]> {
  if (inputs.length === 0) return [];
  const programme = new Programme(options);
  try {
    for (const input of inputs) {
      programme.add(await programme.measure(input, { name: typeof input === "string" ? input : undefined }));
    }
    const results = await programme.master();
    for (const [index, { report, bytes }] of results.entries()) {
      for (const warning of warningsOf(report, programme.goal)) options.onWarning?.(warning);
      await write(bytes(), index);
    }
    return results.map(({ report }) => report);
  } finally {
    programme.close();
  }
}

/** Brings a recording to a loudness under a true-peak ceiling: by default -16 LUFS and -1 dBTP. */
export async function setLevel(
  input: string | Audio,
  write: Write,
  options: LevelOptions = {},
): Promise<Mastering> {
  return (await setAlbumLevel([input], write, options))[0];
}
