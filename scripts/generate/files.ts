import { listTools, ROOT, readManifest } from "../workspace/packages.ts";
import { knownExtensions } from "./extensions.ts";
import { recordFiles } from "./records.ts";

/** The root's manifest has every tool's bin and unbundled dependencies, so that an install from git gives them all. */
function rootManifest(): string {
  const bin = Object.fromEntries(listTools().map(({ name }) => [name, `packages/${name}/bin/${name}.js`]));
  const dependencies = Object.assign({}, ...listTools().map(({ manifest }) => manifest.dependencies));
  return `${JSON.stringify({ ...readManifest(ROOT), bin, dependencies }, null, 2)}\n`;
}

/** The content that each generated file should have, by its path from the root. */
export async function generatedFiles(): Promise<Record<string, string>> {
  return {
    "package.json": rootManifest(),
    "packages/cli/src/output/known-extensions.json": knownExtensions(),
    ...(await recordFiles()),
  };
}
