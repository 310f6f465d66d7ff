import { linesOf, withLineFeeds } from "@karakuri/core";
import { readGlb } from "./glb.ts";
import type { Mesh } from "./mesh.ts";
import { type MeshFormat, OPENING_CHARACTERS, plainReaderFor } from "./read.ts";
import { readThreeMf } from "./three-mf.ts";

/** The start of a file in memory, as `Input.peekText` would give it. */
export function openingOf(bytes: Uint8Array): string {
  return withLineFeeds(new TextDecoder().decode(bytes.subarray(0, OPENING_CHARACTERS))).trimStart();
}

/** Reads a whole file. Bytes of text that are not UTF-8 can only be in names and comments, and are let pass. */
export function parseMesh(bytes: Uint8Array, format: MeshFormat): Mesh {
  if (format === "glb") return readGlb(bytes);
  if (format === "3mf") return readThreeMf(bytes);
  const reader = plainReaderFor(format, openingOf(bytes));
  if (typeof reader === "function") return reader(bytes);
  for (const [i, text] of linesOf(new TextDecoder().decode(bytes)).entries()) reader.add(text, i + 1);
  return reader.finish();
}
