// Makes the tool in the current folder ready for `npm pack`: a fresh build, declarations and the licence.
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, readPackage } from "../workspace/packages.ts";
import { writeDeclarations } from "./declarations.ts";

const target = readPackage(basename(process.cwd()));
execFileSync(process.execPath, [join(ROOT, "scripts/prepare.js"), `--filter=${target.manifest.name}`], {
  stdio: "inherit",
});
writeDeclarations(target);
copyFileSync(join(ROOT, "LICENSE"), join(target.folder, "LICENSE"));
