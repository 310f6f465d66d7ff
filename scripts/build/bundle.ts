import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build, type ImportKind, type Plugin } from "esbuild";
import type { Built } from "../../packages/runtime/src/platform/built.ts";
import { librariesOf, type Package, ROOT } from "../workspace/packages.ts";

/** Code and small data go inside a library, so that a user's bundle of it needs no file beside it. */
const EMBEDDED_ASSET = /\.(wasm|js|css|json)$/;
const MAX_EMBEDDED_BYTES = 1 << 20;

/** Answers some kinds of request for one of Node's built-ins with a module of the given code. */
function replaceBuiltins(takes: (kind: ImportKind) => boolean, codeFor: (name: string) => string): Plugin {
  return {
    name: "replace-builtins",
    setup(bundler) {
      bundler.onResolve({ filter: /^[a-z]/ }, ({ path, kind }) =>
        takes(kind) && isBuiltin(path) ? { path, namespace: "builtin" } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({ contents: codeFor(path) }));
    },
  };
}

/** CommonJS dependencies `require` Node's built-ins, which a module cannot. This turns each into an import. */
const importBuiltins = replaceBuiltins(
  (kind) => kind === "require-call",
  (name) => `import builtin from "${name}"; module.exports = builtin;`,
);

/** An import of a built-in runs all of its getters, which load more. A command starts 5 ms sooner without. */
const getBuiltins = replaceBuiltins(
  (kind) => kind !== "dynamic-import",
  (name) => `module.exports = process.getBuiltinModule("${name}");`,
);

/** Most of a command's start is parsing, which is quicker on less text, all of it ASCII. Names stay, for stacks. */
const QUICK_TO_START: BuildOptions = {
  plugins: [getBuiltins],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  charset: "ascii",
  legalComments: "none",
};

function sourcesIn({ folder }: Package, pattern: RegExp): string[] {
  return readdirSync(join(folder, "src"))
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, "src", file));
}

function embeddedAssets({ folder }: Package): Built["embedded"] {
  const assets = join(folder, "dist/assets");
  const names = readdirSync(assets).filter(
    (name) => EMBEDDED_ASSET.test(name) && statSync(join(assets, name)).size <= MAX_EMBEDDED_BYTES,
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(assets, name), "base64")]));
}

function entry(name: string, target: Package, contents: string): BuildOptions {
  return {
    stdin: { contents, resolveDir: target.folder },
    entryNames: name,
    chunkNames: `${name}/[name]-[hash]`,
  };
}

/** Tells the runtime which package holds its workers and assets. */
function inPackage({ manifest }: Package, embedded: Built["embedded"] = {}): BuildOptions {
  const built: Built = { packageName: manifest.name, version: manifest.version, embedded };
  return { define: { KARAKURI_BUILT: manifest.bin ? JSON.stringify(built) : "undefined" } };
}

/** A user's CommonJS bundle has no `import.meta.url`, which our code and others' pass to `createRequire`. */
function withOwnUrl(options: BuildOptions): BuildOptions {
  return {
    ...options,
    banner: { js: "const karakuriModuleUrl = import.meta.url ?? __filename;" },
    define: { ...options.define, "import.meta.url": "karakuriModuleUrl" },
  };
}

function workerEntries(target: Package): BuildOptions[] {
  const serve = JSON.stringify(join(ROOT, "packages/runtime/src/serve.ts"));
  return [target, ...librariesOf(target)]
    .flatMap((owner) => sourcesIn(owner, /^(.*-)?worker\.ts$/))
    .map((file) => {
      const code = `import { serveWorker } from ${serve}; import script from ${JSON.stringify(file)};`;
      return entry(basename(file, ".ts"), target, `${code} serveWorker(script);`);
    });
}

function toolEntries(target: Package): BuildOptions[] {
  const { folder, manifest } = target;
  const main = `import { runTool } from "@karakuri/cli"; import tool from "./src/cli.ts";
    await runTool(tool, ${JSON.stringify(manifest.version)});`;
  const library = (name: string, file: string): BuildOptions => ({
    ...entry(name, target, `export * from "./src/${file}";`),
    ...inPackage(target, embeddedAssets(target)),
  });
  const browserFile = existsSync(join(folder, "src/browser.ts")) ? "browser.ts" : "index.ts";
  const inBrowser: BuildOptions = { platform: "browser", target: "es2023", plugins: [] };
  return [
    { ...entry("main", target, main), ...QUICK_TO_START },
    withOwnUrl(library("index", "index.ts")),
    ...(manifest.exports?.["."].browser ? [{ ...library("browser", browserFile), ...inBrowser }] : []),
    ...sourcesIn(target, /-process\.ts$/).map((file) =>
      entry(basename(file, ".ts"), target, `import ${JSON.stringify(file)};`),
    ),
  ];
}

/** Bundles a package's workers and, for a tool, its command and library. Returns the sources that went in. */
export async function bundle(target: Package): Promise<string[]> {
  const { folder, manifest } = target;
  const common = {
    ...inPackage(target),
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
    plugins: [importBuiltins],
    logLevel: "warning",
  } satisfies BuildOptions;
  const entries = [...workerEntries(target), ...(manifest.bin ? toolEntries(target) : [])];
  // Each entry is built alone: chunks shared among them would make more files to load at every start.
  const results = await Promise.all(entries.map((own) => build({ ...common, ...own, metafile: true })));
  return results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .map((source) => resolve(folder, source));
}
