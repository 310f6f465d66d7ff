import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Unpacks archives into one temporary folder, which lasts until the benchmark ends. It needs `unzip`. */
export function unpack(...archives: string[]): string {
  const folder = mkdtempSync(join(tmpdir(), "karakuri-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const archive of archives) execFileSync("unzip", ["-q", "-j", archive, "-d", folder]);
  return folder;
}
