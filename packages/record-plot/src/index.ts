import { InputError } from "@karakuri/core";
import { Album, type Figure, type Medium } from "./album.ts";
import type { PlotOptions } from "./options.ts";
import { toHtml } from "./output/html.ts";
import { toPng } from "./output/png.ts";
import { toSvg } from "./output/svg.ts";

export type { PlotOptions };
export { InputError };

/** Any karakuri record. It is checked against its type's schema. */
export interface AnyRecord {
  type: string;
}

async function figuresOf(records: Iterable<AnyRecord>, medium: Medium): Promise<Figure[]> {
  const album = new Album(medium);
  let line = 0;
  for (const value of records) {
    album.add({ value, line: ++line });
    if (album.excess) break;
  }
  if (line === 0) throw new InputError("found no record; expected at least one");
  return album.figures((error) => {
    throw error;
  });
}

/** A page that works offline, with a selector if the records make several figures. */
export async function plotHtml(records: Iterable<AnyRecord>, options: PlotOptions = {}): Promise<string> {
  return toHtml(await figuresOf(records, "page"), options);
}

/** A picture. Several figures stand in a grid. */
export async function plotSvg(records: Iterable<AnyRecord>, options: PlotOptions = {}): Promise<string> {
  return toSvg(await figuresOf(records, "picture"), options);
}

/** The picture of `plotSvg`, as the bytes of a PNG file. */
export async function plotPng(records: Iterable<AnyRecord>, options: PlotOptions = {}): Promise<Uint8Array> {
  return toPng(await figuresOf(records, "picture"), options);
}
