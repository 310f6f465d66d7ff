/** Writes `mozc-*.br` from Debian 12's `mozc-server`. Run with `npx tsx scripts/ime-data/mozc.ts`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packEntries } from "../../packages/ime-dictionary/src/source/words.ts";
import { withDebianPackage, writeData } from "./files.ts";
import { readImage } from "./mozc-image.ts";
import { readMatrix, readTables } from "./mozc-tables.ts";
import { readEntries } from "./mozc-words.ts";

const program = withDebianPackage("mozc-server", (root) =>
  readFileSync(join(root, "usr/lib/mozc/mozc_server")),
);
const image = readImage(program);
writeData("mozc-words", packEntries(readEntries(image.dict)));
writeData("mozc-matrix", readMatrix(image.conn));
writeData("mozc-tables.json", JSON.stringify(readTables(image, program)));
