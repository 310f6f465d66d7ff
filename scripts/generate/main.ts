// npm run generate: rewrites the files that follow from the tools and the records.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../workspace/packages.ts";
import { generatedFiles } from "./files.ts";

for (const [path, content] of Object.entries(await generatedFiles())) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), content);
}
