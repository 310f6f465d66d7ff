import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Tool } from "@karakuri/cli";
import type { Package } from "./packages.ts";

/** What a tool's `cli.ts` declares. */
export async function loadDeclaration({ folder }: Package): Promise<Tool> {
  return (await import(pathToFileURL(join(folder, "src/cli.ts")).href)).default;
}
