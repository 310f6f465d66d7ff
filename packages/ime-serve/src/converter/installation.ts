import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@karakuri/core";
import { builtFile } from "@karakuri/runtime/node";

export function converterScript(): string {
  const script = builtFile(import.meta, "converter-process.js");
  if (script) return script;
  throw new InputError(
    "the converter cannot be bundled; keep @karakuri/ime-serve installed beside the bundle",
  );
}

/** Read afresh each time, since the package may be upgraded under a running client. */
export function installedVersion(): string {
  return JSON.parse(readFileSync(join(converterScript(), "../../package.json"), "utf8")).version;
}

export function isOlder(version: string, than: string): boolean {
  return version !== than && version.localeCompare(than, "en", { numeric: true }) < 0;
}
