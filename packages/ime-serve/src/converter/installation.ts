import { readFileSync } from "node:fs";

export function converterScript(): URL {
  return new URL(import.meta.resolve("#dist/converter-process.js"));
}

/** Read afresh each time, since the package may be upgraded under a running client. */
export function installedVersion(): string {
  return JSON.parse(readFileSync(new URL("../package.json", converterScript()), "utf8")).version;
}

export function isOlder(version: string, than: string): boolean {
  return version !== than && version.localeCompare(than, "en", { numeric: true }) < 0;
}
