import { extname } from "node:path";
import { OutputError } from "../errors.ts";
import type { Formats } from "./format.ts";

/** Endings that promise a format, so that a file of another under such a name would mislead. */
const WELL_KNOWN =
  /^\.(json|jsonl|csv|tsv|xlsx?|npy|npz|mtx|gz|zip|html?|pdf|svg|png|jpe?g|gif|gpx|kml|geojson|wav|flac|mp3|ogg|mdl|nbt|vox|stl|obj|ply|glb|3mf)$/;

/** The format that a file's extension names, or undefined if the extension means nothing. */
export function formatOfPath(formats: Formats<never, never>, path: string): string | undefined {
  const extension = extname(path).toLowerCase();
  const names = Object.keys(formats);
  const named = names.find((name) => formats[name].extensions?.includes(extension));
  if (named || !WELL_KNOWN.test(extension)) return named;
  const written = names.flatMap((name) => formats[name].extensions?.[0] ?? []);
  throw new OutputError(
    `this tool does not write ${extension}; expected ${written.join(", ")}, or --format to keep the name`,
    { source: path },
  );
}
