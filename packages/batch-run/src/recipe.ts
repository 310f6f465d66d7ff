import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";

export async function hashFile(path: string, prefix = ""): Promise<string> {
  const hash = createHash("sha256").update(prefix);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** A hash of a pipeline and of an input's name and content, which notices when the input is touched. */
export class Recipe {
  hash = "";
  private stamp: string | undefined;

  constructor(
    private readonly pipeline: string,
    private readonly input: string,
  ) {}

  /** Whether the input is as it was when hashed. Its change time shows even an edit that was undone. */
  get isFresh(): boolean {
    return this.stamp !== undefined && this.stamp === this.readStamp();
  }

  async refresh(): Promise<void> {
    if (this.isFresh) return;
    this.stamp = this.readStamp();
    this.hash = await hashFile(this.input, JSON.stringify([this.pipeline, this.input]));
  }

  private readStamp(): string | undefined {
    const stats = statSync(this.input, { bigint: true, throwIfNoEntry: false });
    return stats && [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
  }
}
