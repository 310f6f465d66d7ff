import { interruptible, refusePacked } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import {
  detectModel,
  MODEL_INPUT_FORMATS,
  type ModelInputFormat,
  mdlSize,
  readModels,
} from "@karakuri/voxel";
import { chooseReader, OPENING_CHARACTERS, type ReadOptions, SHAPE_FORMATS } from "./formats/choose.ts";
import { cloudOfModel } from "./formats/model.ts";
import { MAX_STL_BYTES, STL_HEADER_BYTES, stlSize } from "./formats/stl.ts";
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
  if (!options.format) refusePacked(await input.peek(STL_HEADER_BYTES));
  const reader = chooseReader(await input.peekText(OPENING_CHARACTERS), options);
  if ("readBytes" in reader) {
    const bytes = await input.bytes(MAX_STL_BYTES);
    return interruptible(() => reader.readBytes(bytes));
  }
  let characters = 0;
  for await (const batch of input.lineBatches()) {
    for (const { text, number } of batch) {
      reader.add(text, number);
      characters += text.length + 1;
    }
    onProgress(characters / (input.size ?? Infinity));
  }
  return interruptible(() => reader.finish());
}
