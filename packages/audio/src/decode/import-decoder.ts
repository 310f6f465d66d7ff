import { createRequire } from "node:module";

/**
 * Imports one of the WebAssembly decoders. They share a CommonJS module that requires Node's built-ins as it
 * loads. A user's ES-module bundle looks for a global `require` to do that, so this lends one.
 */
export async function importDecoder<Module>(load: () => Promise<Module>): Promise<Module> {
  if ("require" in globalThis) return load();
  Reflect.set(globalThis, "require", createRequire("/"));
  try {
    return await load();
  } finally {
    Reflect.deleteProperty(globalThis, "require");
  }
}
