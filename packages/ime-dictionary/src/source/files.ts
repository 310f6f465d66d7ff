import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";

export function dataFile(name: string): URL {
  return new URL(`../../data/${name}.br`, import.meta.url);
}

export function readData(name: string): Buffer {
  return brotliDecompressSync(readFileSync(dataFile(name)));
}

export function readDataLines(name: string): string[] {
  return readData(name).toString().split("\n");
}

/** The lines of a file that was written for this project, less its comments. */
export function readWrittenLines(name: string): string[] {
  const text = readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8");
  return text.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
}
