import { createRequire } from "node:module";

const hadRequire = "require" in globalThis;
let loading = 0;

/**
 * The decoders' packages `require` Node's built-ins, which a user's esbuild bundle in module form can do only
 * through a global of that name. It is there just while they load.
 */
export async function importDecoder<Module>(load: () => Promise<Module>): Promise<Module> {
  if (hadRequire) return await load();
  if (loading++ === 0) Reflect.set(globalThis, "require", createRequire(import.meta.url));
  try {
    return await load();
  } finally {
    if (--loading === 0) Reflect.deleteProperty(globalThis, "require");
  }
}
