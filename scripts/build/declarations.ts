import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { librariesOf, type Package, ROOT, readPackage, SCOPE } from "../workspace/packages.ts";

const SPECIFIER = /(?<=\bfrom |\bimport\(|^import )"([^"]+)"/gm;

/** Record types are inferred from valibot's schemas, so its declarations ship too. */
const VALIBOT = { source: join(ROOT, "node_modules/valibot/dist/index.d.mts"), path: "valibot.d.ts" };

/** What each import of a library means, by its `exports`, as a path from `packages/`. A `*` stands for a name. */
function exportsOf({ name, manifest }: Package): [specifier: string, path: string][] {
  return Object.entries(manifest.exports ?? {}).map(([subpath, file]) => [
    manifest.name + subpath.slice(1),
    join(name, String(file)),
  ]);
}

/** Writes declarations for a tool's library and all it imports, laid out as `packages/` is. */
function emit(target: Package, scratch: string): void {
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: join(ROOT, "packages"),
    outDir: scratch,
    // Reached through node_modules, the libraries would count as outside code, and get no declarations.
    paths: Object.fromEntries(
      librariesOf(target)
        .flatMap(exportsOf)
        .map(([specifier, path]) => [specifier, [join(ROOT, "packages", path)]]),
    ),
  };
  const project = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions,
    include: [],
    files: [join(target.folder, "src/index.ts")],
  };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(project));
  execFileSync(join(ROOT, "node_modules/.bin/tsc"), ["--project", scratch], { stdio: ["ignore", 2, 2] });
  copyFileSync(VALIBOT.source, join(scratch, VALIBOT.path));
}

/** The declaration file that an import in `file` means, or undefined for what the user's install provides. */
function locate(specifier: string, file: string, scratch: string): string | undefined {
  if (specifier === "valibot") return join(scratch, VALIBOT.path);
  if (specifier.startsWith(".")) return resolve(dirname(file), specifier.replace(/\.ts$/, ".d.ts"));
  if (!specifier.startsWith(SCOPE)) return undefined;
  const [library] = specifier.slice(SCOPE.length).split("/");
  const exported = new Map(exportsOf(readPackage(library)));
  const path =
    exported.get(specifier) ?? exported.get(`${dirname(specifier)}/*`)?.replace("*", basename(specifier));
  return path && join(scratch, path.replace(/\.ts$/, ".d.ts"));
}

/** Fills `dist/types` with the declarations that the tool's `index.ts` reaches, linked by relative paths. */
export function writeDeclarations(target: Package): void {
  const dist = join(target.folder, "dist");
  const scratch = mkdtempSync(join(dist, "declarations-"));
  emit(target, scratch);
  const reached = new Set([join(scratch, target.name, "src/index.d.ts")]);
  for (const file of reached) {
    const linked = readFileSync(file, "utf8").replace(SPECIFIER, (quoted, specifier) => {
      const found = locate(specifier, file, scratch);
      if (!found) return quoted;
      reached.add(found);
      return `"./${relative(dirname(file), found)
        .replaceAll("\\", "/")
        .replace(/\.d\.ts$/, ".js")}"`;
    });
    const destination = join(dist, "types", relative(scratch, file));
    mkdirSync(dirname(destination), { recursive: true });
    writeFileSync(destination, linked);
  }
  rmSync(scratch, { recursive: true });
}
