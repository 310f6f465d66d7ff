// Holds only what can be made again, so every failure here is passed over in silence.
import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";

const MAX_BYTES = 2 ** 30;
/** An entry, or one that was being written. Other files in the folder are not ours to remove. */
const OWN_FILE = /^[0-9a-f]{64}\.roads(\.[0-9a-f-]{36})?$/;

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

function bytesIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  if ("byteLength" in value) return Number(value.byteLength);
  return Object.values(value).reduce((sum, part) => sum + bytesIn(part), 0);
}

/** A private folder of values made of typed arrays. When it is full, those unused for longest go. */
export class Cache {
  private readonly folder: string;
  private readonly maxBytes: number;

  constructor(folder: string, maxBytes = MAX_BYTES) {
    this.folder = folder;
    this.maxBytes = maxBytes;
  }

  /** Undefined if the entry is missing or damaged. */
  async read<Value>(key: unknown): Promise<Value | undefined> {
    const path = this.pathOf(key);
    try {
      const bytes = await readFile(path);
      const content = bytes.subarray(0, -4);
      if (crc32(content) !== bytes.readUInt32LE(content.length)) return undefined;
      await utimes(path, new Date(), new Date()).catch(() => {});
      return deserialize(content);
    } catch {
      return undefined;
    }
  }

  async write(key: unknown, value: unknown): Promise<void> {
    // Measured first, since serializing takes as much memory again.
    if (bytesIn(value) > this.maxBytes / 2) return;
    const path = this.pathOf(key);
    const draft = `${path}.${randomUUID()}`;
    try {
      const content = serialize(value);
      const checksum = Buffer.alloc(4);
      checksum.writeUInt32LE(crc32(content));
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await this.shrinkTo(this.maxBytes - content.length - checksum.length);
      await writeFile(draft, [content, checksum], { mode: 0o600, flag: "wx" });
      await rename(draft, path);
    } catch {
      await rm(draft, { force: true }).catch(() => {});
    }
  }

  private pathOf(key: unknown): string {
    return join(this.folder, `${createHash("sha256").update(JSON.stringify(key)).digest("hex")}.roads`);
  }

  private async shrinkTo(bytes: number): Promise<void> {
    const paths = (await readdir(this.folder))
      .filter((name) => OWN_FILE.test(name))
      .map((name) => join(this.folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
    let room = bytes;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      room -= stats.size;
      if (room < 0) await rm(path, { force: true });
    }
  }
}
