import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@karakuri/core";

/** Writes a page into a new folder that only the user can read, and returns its path. */
export async function writeTemporary(html: string): Promise<string> {
  try {
    const path = join(await mkdtemp(join(tmpdir(), "record-plot-")), "plot.html");
    await writeFile(path, html);
    return path;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(`cannot be written to (${code}); name a file with -o`, { source: tmpdir() });
  }
}
