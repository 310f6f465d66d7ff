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
