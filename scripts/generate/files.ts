import { knownExtensions } from "./extensions.ts";
import { manifestFiles } from "./manifests.ts";
import { recordFiles } from "./records.ts";

/** The content that each generated file should have, by its path from the root. */
export async function generatedFiles(): Promise<Record<string, string>> {
  return {
    ...manifestFiles(),
    "packages/cli/src/output/known-extensions.json": knownExtensions(),
    ...(await recordFiles()),
  };
}
