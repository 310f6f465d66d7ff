import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "../..");
export const SCOPE = "@karakuri/";

export interface Manifest {
  name: string;
  version: string;
  description: string;
  license?: string;
  repository?: { type: string; url?: string };
  bin?: Record<string, string>;
  exports?: Record<string, { browser?: string }>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export interface Package {
  /** The folder's name, which for a tool is also the command. */
  name: string;
  folder: string;
  manifest: Manifest;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export function readPackage(name: string): Package {
  const folder = join(ROOT, "packages", name);
  return { name, folder, manifest: readManifest(folder) };
}

export function listPackages(): Package[] {
  const entries = readdirSync(join(ROOT, "packages"), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => readPackage(name));
}

/** A tool is a package with a bin. */
export function listTools(): Package[] {
  return listPackages().filter(({ manifest }) => manifest.bin);
}

export function binOf(tool: string): string {
  return join(ROOT, "packages", tool, "bin", `${tool}.js`);
}

/** The workspace libraries that a package uses, directly or not. */
export function librariesOf({ manifest }: Package): Package[] {
  const direct = Object.keys(manifest.devDependencies ?? {})
    .filter((dependency) => dependency.startsWith(SCOPE))
    .map((dependency) => readPackage(dependency.slice(SCOPE.length)));
  const all = [...direct, ...direct.flatMap(librariesOf)];
  return [...new Map(all.map((library) => [library.name, library])).values()];
}
