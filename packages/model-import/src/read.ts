import { interruptible, refusePacked } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import { isWorkbook } from "@karakuri/table";
import { MODEL_INPUT_FORMATS, readModels } from "@karakuri/voxel";
import {
  detectOwnModel,
  MAX_STL_BYTES,
  OPENING_CHARACTERS,
  readLines,
  readMesh,
  STL_HEADER_BYTES,
} from "@karakuri/voxel/mesh";
import { readBinvox } from "./formats/binvox.ts";
import { detectShape, type ReadOptions, SHAPE_FORMATS, type ShapeFormat } from "./formats/choose.ts";
import { cloudOfModel } from "./formats/model.ts";
import { readVox } from "./formats/vox.ts";
import { readXyzWorkbook, XyzReader } from "./formats/xyz.ts";
import type { Shape } from "./shape.ts";

export const INPUT_FORMATS = [...SHAPE_FORMATS, ...MODEL_INPUT_FORMATS] as const;

interface InputOptions extends Omit<ReadOptions, "format"> {
  inputFormat?: (typeof INPUT_FORMATS)[number];
}

export interface NamedShape {
  name?: string;
  shape: Shape;
}

/** Reads one foreign file, or our own models. A bad record is yielded as an error, so that the rest go on. */
export async function* readShapes(
  input: Input,
  options: InputOptions,
  onProgress: (share: number) => void,
): AsyncGenerator<NamedShape | InputError> {
  const format = options.inputFormat ?? (await detectOwnModel(input));
  if (format !== "mdl" && format !== "json") {
    yield { name: input.name, shape: await readForeign(input, { ...options, format }, onProgress) };
    return;
  }
  for await (const model of readModels(input, format)) {
    yield model instanceof InputError ? model : { name: model.name, shape: cloudOfModel(model) };
  }
}

async function readForeign(
  input: Input,
  options: ReadOptions,
  onProgress: (share: number) => void,
): Promise<Shape> {
  onProgress(0);
  if ((options.format ?? "xyz") === "xyz" && (await isWorkbook(input)))
    return readXyzWorkbook(input, options);
  const format = options.format ?? (await detectForeignFormat(input));
  if (format === "xyz") return readLines(input, new XyzReader(options), onProgress);
  if (format !== "vox" && format !== "binvox") return readMesh(input, format, onProgress);
  const bytes = await input.bytes(MAX_STL_BYTES);
  return interruptible(() => (format === "vox" ? readVox(bytes, options.frame) : readBinvox(bytes)));
}

async function detectForeignFormat(input: Input): Promise<ShapeFormat> {
  const format = detectShape(await input.peekText(OPENING_CHARACTERS));
  if (format !== "3mf") refusePacked(await input.peek(STL_HEADER_BYTES));
  return format;
}
