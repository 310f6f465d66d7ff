import { extname } from "node:path";
import { OutputError } from "../errors.ts";
import type { Formats } from "./format.ts";
import KNOWN_EXTENSIONS from "./known-extensions.json" with { type: "json" };

/** The format that a file's extension names, or undefined if the extension means nothing. */
export function formatOfPath(formats: Formats<never, never>, path: string): string | undefined {
  const extension = extname(path).toLowerCase();
  const names = Object.keys(formats);
  const named = names.find((name) => formats[name].extensions?.includes(extension));
  // A file of one format under the name of another would mislead.
  if (named || !KNOWN_EXTENSIONS.split(" ").includes(extension.slice(1))) return named;
  const written = names.flatMap((name) => formats[name].extensions?.[0] ?? []);
  throw new OutputError(
    `this tool does not write ${extension}; expected ${written.join(", ")}, or --format to keep the name`,
    { source: path },
  );
}
