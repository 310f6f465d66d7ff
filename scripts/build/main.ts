// Builds the package in the current folder into its dist/.
import { rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { manPage } from "@karakuri/cli/describe";
import { loadDeclaration } from "../workspace/declaration.ts";
import { readPackage } from "../workspace/packages.ts";
import { buildAssets } from "./assets.ts";
import { bundle } from "./bundle.ts";
import { writeNotices } from "./notices.ts";

const target = readPackage(basename(process.cwd()));
rmSync(join(target.folder, "dist"), { recursive: true, force: true });
const assetSources = await buildAssets(target);
const bundledSources = await bundle(target);
if (target.manifest.bin) {
  writeNotices(target, [...bundledSources, ...assetSources]);
  const page = manPage(await loadDeclaration(target), target.manifest.version);
  writeFileSync(join(target.folder, "dist", `${target.name}.1`), page);
}
