import { InputError } from "@karakuri/core";
import type { TableOptions } from "@karakuri/table";
import type { Shape } from "../shape.ts";
import { readBinvox } from "./binvox.ts";
import type { LineReader } from "./lines.ts";
import { ObjReader } from "./obj.ts";
import { readBinaryStl, STL_HEADER_BYTES, StlTextReader } from "./stl.ts";
import { readVox } from "./vox.ts";
import { XyzReader } from "./xyz.ts";

export const SHAPE_FORMATS = ["vox", "binvox", "stl", "obj", "xyz"] as const;
export type ShapeFormat = (typeof SHAPE_FORMATS)[number];

/** How much of a file's text `chooseReader` should see. */
export const OPENING_CHARACTERS = 1 << 16;

export interface ReadOptions extends Pick<TableOptions, "delimiter" | "decimal"> {
  /** Recognised from the content if left out. */
  format?: ShapeFormat;
  /** The frame of an animated `.vox` file, from 0. */
  frame?: number;
}

export type Reader = { readBytes(bytes: Uint8Array): Shape } | LineReader;

/** `opening` is the start of the file, decoded as text whether it is or not. */
export function chooseReader(opening: string, { format, frame, delimiter, decimal }: ReadOptions): Reader {
  switch (format ?? recognise(opening)) {
    case "vox":
      return { readBytes: (bytes) => readVox(bytes, frame) };
    case "binvox":
      return { readBytes: readBinvox };
    case "stl":
      return isBinary(opening) ? { readBytes: readBinaryStl } : new StlTextReader();
    case "obj":
      return new ObjReader();
    case "xyz":
      return new XyzReader({ delimiter, decimal });
  }
}

/** Their headers and faces would pass for points, or their bytes for a damaged STL file. */
const OTHER_FORMATS: [name: string, opening: RegExp][] = [
  ["PLY", /^ply\s+(format|comment)\s/],
  ["OFF", /^(#.*\n\s*)*(ST)?C?N?OFF(?![a-z])/],
  ["PCD", /^# \.PCD /],
  ["glTF", /^glTF\W/],
  ["FBX", /^(Kaydara FBX|; FBX )/],
  ["STEP", /^ISO-10303-21;/],
  ["XML", /^<\?xml\s/],
  ["Blender", /^BLENDER[-_]/],
];

function recognise(opening: string): ShapeFormat {
  const [other] = OTHER_FORMATS.find(([, pattern]) => pattern.test(opening)) ?? [];
  if (other) throw new InputError(`found a file in ${other} format; export it as STL, OBJ or x y z lines`);
  if (/^VOX .{1,4}MAIN/s.test(opening)) return "vox";
  if (opening.startsWith("#binvox")) return "binvox";
  if (isBinary(opening) || /^solid\b(.*\n\s*(facet|endsolid)\b|.*\s*$)/i.test(opening)) return "stl";
  return /^[ \t]*(v\s+[-+.\d]|f\s+-?\d|mtllib\s)/im.test(opening) ? "obj" : "xyz";
}

/** Many binary STL files start with "solid" too, but the count of triangles always has a zero byte. */
function isBinary(opening: string): boolean {
  return opening.slice(0, STL_HEADER_BYTES).includes("\0");
}
