import type { Completion } from "@karakuri/cli/describe";
import { readAsset } from "@karakuri/runtime";

export interface Entry extends Completion {
  subject: string;
}

/** Every tool, by subject. */
export function readCatalogue(): Entry[] {
  return JSON.parse(new TextDecoder().decode(readAsset(import.meta, "catalogue.json")));
}
