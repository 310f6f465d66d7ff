import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { completionOf } from "@karakuri/cli/describe";
import { loadDeclaration } from "../../scripts/workspace/declaration.ts";
import { listTools } from "../../scripts/workspace/packages.ts";
import { bySubject, subjectOf } from "../../scripts/workspace/subjects.ts";
import type { Entry } from "./src/catalogue.ts";

/** Stores what the other tools declare, so that the command itself need load none of them. */
export default async function writeCatalogue(assets: string): Promise<undefined> {
  const entries: Entry[] = [];
  for (const tool of bySubject(listTools().filter(({ name }) => name !== "karakuri"))) {
    entries.push({ subject: subjectOf(tool.name), ...completionOf(await loadDeclaration(tool)) });
  }
  writeFileSync(join(assets, "catalogue.json"), JSON.stringify(entries));
}
