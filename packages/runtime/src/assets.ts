import { platform } from "#platform";
import { built } from "./platform/built.ts";

/** Reads a file that the build put in `dist/assets`: `readAsset(import.meta, "words.bin")`. */
export function readAsset(meta: ImportMeta, name: string): Uint8Array<ArrayBuffer> {
  const embedded = built?.embedded[name];
  if (embedded === undefined) return platform.readAssetFile(meta, name);
  return Uint8Array.from(atob(embedded), (character) => character.charCodeAt(0));
}

/** Compiles a WebAssembly asset. The module can be posted to workers. */
export function compileWasm(meta: ImportMeta, name: string): WebAssembly.Module {
  return new WebAssembly.Module(readAsset(meta, name));
}
