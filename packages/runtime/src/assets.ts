import { readFileSync } from "node:fs";

/** Reads a file that the build made: `readAsset(import.meta.resolve("#dist/assets/words.bin"))`. */
export function readAsset(url: string): Buffer<ArrayBuffer> {
  return readFileSync(new URL(url));
}

/** Compiles a WebAssembly asset. The module can be posted to workers. */
export function compileWasm(url: string): WebAssembly.Module {
  return new WebAssembly.Module(readAsset(url));
}
