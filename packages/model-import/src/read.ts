import { interruptible, refusePacked } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import {
  detectModel,
  MODEL_INPUT_FORMATS,
  type ModelInputFormat,
  mdlSize,
  readModels,
} from "@karakuri/voxel";
import { readBinvox } from "./formats/binvox.ts";
import { readVox } from "./formats/vox.ts";
import { XyzReader } from "./formats/xyz.ts";
import { detectShape, type ReadOptions, SHAPE_FORMATS, type ShapeFormat } from "./formats/choose.ts";
import { cloudOfModel } from "./formats/model.ts";
import { MAX_STL_BYTES, OPENING_CHARACTERS, readLines, readMesh, STL_HEADER_BYTES, stlSize } from "@karakuri/voxel/mesh";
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
  const format = options.inputFormat ?? (await detectOwnFormat(input));
  if (format !== "mdl" && format !== "json") {
    yield { name: input.name, shape: await readForeign(input, { ...options, format }, onProgress) };
    return;
  }
  for await (const model of readModels(input, format)) {
    yield model instanceof InputError ? model : { name: model.name, shape: cloudOfModel(model) };
  }
}

/** A `.mdl` file is known only by its size, which any other file may have by chance. */
async function detectOwnFormat(input: Input): Promise<ModelInputFormat | undefined> {
  const format = await detectModel(input);
  if (format !== "mdl") return format;
  const head = await input.peek(STL_HEADER_BYTES);
  const opening = await input.peekText(OPENING_CHARACTERS);
  const isForeign =
    stlSize(head) === mdlSize(head[0]) || /^(VOX |#binvox)/.test(opening) || !/[\0\ufffd]/.test(opening);
  return isForeign ? undefined : "mdl";
}

async function readForeign(
  input: Input,
  options: ReadOptions,
  onProgress: (share: number) => void,
): Promise<Shape> {
  onProgress(0);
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
