import { InputError, linesOf } from "@karakuri/core";
import { MAX_RESOLUTION, type ModelRecord } from "@karakuri/core/records/model";
import { finish } from "@karakuri/runtime";
import { openingOf, parseMesh } from "@karakuri/voxel/mesh/parse";
import { type ConvertOptions, convertShape, importedToRecord } from "./convert.ts";
import { readBinvox } from "./formats/binvox.ts";
import { detectShape, type ReadOptions } from "./formats/choose.ts";
import { readVox } from "./formats/vox.ts";
import { XyzReader } from "./formats/xyz.ts";
import type { Shape } from "./shape.ts";

export { InputError, type ModelRecord };
export type ImportOptions = ReadOptions & ConvertOptions & { name?: string };

/**
 * Turns a MagicaVoxel `.vox`, binvox, STL, OBJ, 3MF or GLB file, or `x y z` lines, into a `model` record that stands
 * upright on the floor. Text given as bytes is read as UTF-8. Throws an `InputError` for a bad file.
 */
export function importModel(file: Uint8Array | string, options: ImportOptions = {}): ModelRecord {
  checkWhole("resolution", options.resolution);
  checkWhole("margin", options.margin);
  const shape = parseShape(typeof file === "string" ? new TextEncoder().encode(file) : file, options);
  return importedToRecord(finish(convertShape(shape, options, options.name)));
}

function checkWhole(name: string, value: number | undefined): void {
  if (value === undefined || (Number.isInteger(value) && value >= 1 && value <= MAX_RESOLUTION)) return;
  throw new InputError(`${name} is ${value}; expected a whole number from 1 to ${MAX_RESOLUTION}`);
}

function parseShape(bytes: Uint8Array, options: ReadOptions): Shape {
  const format = options.format ?? detectShape(openingOf(bytes));
  if (format === "vox") return readVox(bytes, options.frame);
  if (format === "binvox") return readBinvox(bytes);
  if (format !== "xyz") return parseMesh(bytes, format);
  const reader = new XyzReader(options);
  for (const [i, text] of linesOf(new TextDecoder().decode(bytes)).entries()) reader.add(text, i + 1);
  return reader.finish();
}
