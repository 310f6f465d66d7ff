import { readCatalogue } from "./catalogue.ts";

export interface ListedTool {
  name: string;
  subject: string;
  summary: string;
}

/** Every tool, by subject. */
export function listTools(): ListedTool[] {
  return readCatalogue().map(({ name, subject, summary }) => ({ name, subject, summary }));
}
