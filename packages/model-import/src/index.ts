import { InputError } from "@karakuri/core";
import { MAX_RESOLUTION, type ModelRecord } from "@karakuri/core/records/model";
import { finish } from "@karakuri/runtime";
import { type ConvertOptions, convertShape, importedToRecord } from "./convert.ts";
import { chooseReader, OPENING_CHARACTERS, type ReadOptions } from "./formats/choose.ts";
import type { Shape } from "./shape.ts";

export { InputError, type ModelRecord };
export type ImportOptions = ReadOptions & ConvertOptions & { name?: string };

/**
 * Turns a MagicaVoxel `.vox`, binvox, STL or OBJ file, or `x y z` lines, into a `model` record that stands
 * upright on the floor. Text given as bytes is read as UTF-8. Throws an `InputError` for a bad file.
 */
export function importModel(file: Uint8Array | string, options: ImportOptions = {}): ModelRecord {
  checkWhole("resolution", options.resolution);
  checkWhole("margin", options.margin);
  const shape = parseShape(typeof file === "string" ? Buffer.from(file) : file, options);
  return importedToRecord(finish(convertShape(shape, options, options.name)));
}

function checkWhole(name: string, value: number | undefined): void {
  if (value === undefined || (Number.isInteger(value) && value >= 1 && value <= MAX_RESOLUTION)) return;
  throw new InputError(`${name} is ${value}; expected a whole number from 1 to ${MAX_RESOLUTION}`);
}

function parseShape(bytes: Uint8Array, options: ReadOptions): Shape {
  const decode = (part: Uint8Array): string => new TextDecoder().decode(part).replace(/\r\n?/g, "\n");
  const reader = chooseReader(decode(bytes.subarray(0, OPENING_CHARACTERS)).trimStart(), options);
  if ("readBytes" in reader) return reader.readBytes(bytes);
  for (const [i, text] of decode(bytes).split("\n").entries()) reader.add(text, i + 1);
  return reader.finish();
}
