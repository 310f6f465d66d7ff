import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import type { Package } from "../workspace/packages.ts";

/** CommonJS dependencies load Node's built-ins through `require`, which a module lacks. */
const REQUIRE_BANNER =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';

/** Bundles a tool's command, library and workers. Returns the paths of the sources that went in. */
export async function bundle({ folder, manifest }: Package): Promise<string[]> {
  const common = {
    absWorkingDir: folder,
    outdir: "dist",
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    charset: "utf8",
    // What a tool loads with import() stays out of its start-up.
    splitting: true,
    external: Object.keys(manifest.dependencies ?? {}),
    alias: { "string-width": join(import.meta.dirname, "plain-width.cjs") },
    banner: { js: REQUIRE_BANNER },
    metafile: true,
    logLevel: "warning",
  } as const satisfies BuildOptions;

  const main = `import { runTool } from "@karakuri/cli"; import tool from "./src/cli.ts";
    await runTool(tool, ${JSON.stringify(manifest.version)});`;
  const others = readdirSync(join(folder, "src")).filter((file) => /^(index|(.*-)?worker)\.ts$/.test(file));
  // Each entry is built alone: chunks shared among them would make more files to load at every start.
  const results = await Promise.all([
    build({
      ...common,
      stdin: { contents: main, resolveDir: folder },
      entryNames: "main",
      chunkNames: "main/[name]-[hash]",
    }),
    ...others.map((file) =>
      build({
        ...common,
        entryPoints: [`src/${file}`],
        chunkNames: `${basename(file, ".ts")}/[name]-[hash]`,
      }),
    ),
  ]);
  return results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .map((source) => resolve(folder, source));
}
