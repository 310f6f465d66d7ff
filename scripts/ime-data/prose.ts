/** Writes the phrases of Debian 12's `libreoffice-help-ja`. Run with `npx tsx scripts/ime-data/prose.ts`. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { japanesePhrases } from "../../packages/ime-dictionary/src/compile/phrases.ts";
import { withDebianPackage, writeData } from "./files.ts";

const phrases = withDebianPackage("libreoffice-help-ja", (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && file.name.endsWith(".html"))
    .flatMap((file) =>
      japanesePhrases(readFileSync(join(file.parentPath, file.name), "utf8").replace(/<[^>]*>/g, "")),
    ),
);
writeData("libreoffice-phrases.txt", [...new Set(phrases)].sort().join("\n"));
