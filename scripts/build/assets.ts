import { cpSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { librariesOf, type Package } from "../workspace/packages.ts";

/**
 * The default export of a package's optional `build.ts`. It writes files into `assets`, and returns the
 * paths of any third-party files that went into them, so that their licences ship too.
 */
export type AssetBuilder = (assets: string) => Promise<string[] | undefined>;

const ASC_FLAGS = "-O3 --noAssert --runtime stub --enable simd --use abort= --disableWarning 112".split(" ");

/** Compiles each `assembly/NAME.ts` to `NAME.wasm`. An `asconfig.json` in the package adds to the flags. */
async function compileAssembly(folder: string, assets: string): Promise<void> {
  if (!existsSync(join(folder, "assembly"))) return;
  const { default: asc } = await import("assemblyscript/asc");
  for (const file of readdirSync(join(folder, "assembly")).filter((name) => name.endsWith(".ts"))) {
    const output = join(assets, `${basename(file, ".ts")}.wasm`);
    const { error } = await asc.main([`assembly/${file}`, "--baseDir", folder, "-o", output, ...ASC_FLAGS], {
      stderr: process.stderr,
    });
    if (error) throw error;
  }
}

/** Fills `dist/assets` with the package's own assets and, for a tool, those of its libraries. */
export async function buildAssets(target: Package): Promise<string[]> {
  const assets = join(target.folder, "dist/assets");
  mkdirSync(assets, { recursive: true });
  for (const library of librariesOf(target)) {
    const built = join(library.folder, "dist/assets");
    if (existsSync(built)) cpSync(built, assets, { recursive: true });
  }
  await compileAssembly(target.folder, assets);
  const script = join(target.folder, "build.ts");
  if (!existsSync(script)) return [];
  const builder: AssetBuilder = (await import(pathToFileURL(script).href)).default;
  return (await builder(assets)) ?? [];
}
