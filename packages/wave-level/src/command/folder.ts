import { existsSync, mkdirSync } from "node:fs";
import { join, parse } from "node:path";
import { InputError } from "@karakuri/core";
import { FORMATS, type FormatName } from "../output/formats.ts";

/** Names the results in `--out DIR`, so that none takes the place of another file unasked. */
export class Folder {
  private readonly path: string;
  private readonly mayReplace: boolean;
  private readonly claimed = new Set<string>();

  constructor(path: string, mayReplace: boolean) {
    this.path = path;
    this.mayReplace = mayReplace;
  }

  /** The input's own name, with the extension of its new format. */
  claim(input: string | undefined, format: FormatName): string {
    if (input === undefined) throw new InputError("has no name to give its result in --out; use -o FILE");
    const { name, ext } = parse(input);
    const { extensions } = FORMATS[format];
    const path = join(this.path, name + (extensions.includes(ext.toLowerCase()) ? ext : extensions[0]));
    // Some file systems take names that differ in case for one.
    const key = path.normalize().toLowerCase();
    if (this.claimed.has(key)) throw new InputError(`${path} is already the result of another input`);
    if (!this.mayReplace && existsSync(path))
      throw new InputError(`${path} exists; add --force to replace it`);
    this.claimed.add(key);
    mkdirSync(this.path, { recursive: true });
    return path;
  }
}
