import { mkdtempSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ByteSource } from "./bytes/byte-reader.ts";

const inUse = new Set<Scratch>();

/** Temporary files, in a private folder that is made with the first of them. */
export class Scratch {
  private folder: string | undefined;
  private count = 0;

  /** For a program to call as it exits, since a signal runs no `finally`. */
  static removeAll(): void {
    for (const scratch of inUse) scratch.remove();
  }

  newPath(): string {
    this.folder ??= mkdtempSync(join(tmpdir(), "karakuri-audio-"));
    inUse.add(this);
    return join(this.folder, String(++this.count));
  }

  /** Returns the path of a new file that holds these bytes. */
  async write(bytes: ByteSource): Promise<string> {
    const path = this.newPath();
    await writeFile(path, bytes);
    return path;
  }

  /** Frees the room of a file early, if it is one of these. */
  discard(path: string): void {
    if (dirname(path) === this.folder) rmSync(path);
  }

  remove(): void {
    // ffmpeg may be creating a file just now.
    if (this.folder) rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.folder = undefined;
    inUse.delete(this);
  }
}
