import { type Input, InputError, parseRecord, quote, readRecords } from "@karakuri/core";
import { MAX_RESOLUTION, modelSchema } from "@karakuri/core/records/model";
import { decodeMdl, mdlSize } from "./mdl.ts";
import { type Model, modelFromRecord } from "./model.ts";

export const MODEL_INPUT_FORMATS = ["mdl", "json"] as const;
export type ModelInputFormat = (typeof MODEL_INPUT_FORMATS)[number];

const RECORD_OPENING = '{"type":"';

/**
 * Which form of model an input holds, if any; it only peeks. A `.mdl` file is known by its size, since one
 * of resolution 123 starts with `{`.
 */
export async function detectModel(input: Input): Promise<ModelInputFormat | undefined> {
  const text = await input.peekText(RECORD_OPENING.length);
  // Our own records are answered as they arrive, without waiting to learn the input's size.
  if (text.startsWith(RECORD_OPENING)) return "json";
  const [resolution = 0] = await input.peek(1);
  const size = mdlSize(resolution);
  const fitsMdl =
    resolution > 0 && resolution <= MAX_RESOLUTION && (await input.peek(size + 1)).length === size;
  const fitsRecords = /^\{\s*("|$)/.test(text);
  // Text has no zero byte, and the Void margin of a well-formed model is nothing else.
  if (fitsMdl && (!fitsRecords || (await input.peek(size)).includes(0))) return "mdl";
  return fitsRecords ? "json" : undefined;
}

/** Reads a `.mdl` file or `model` records. A bad record is yielded as an error, so that the rest go on. */
export async function* readModels(
  input: Input,
  format?: ModelInputFormat,
): AsyncGenerator<Model | InputError> {
  const found = format ?? (await detectModel(input));
  if (found === undefined) await refuseOtherFormat(input);
  if (found === "json") {
    yield* readRecords(input, (raw) => {
      const model = modelFromRecord(parseRecord(modelSchema, raw));
      return { ...model, name: model.name ?? input.name };
    });
    return;
  }
  // One byte more than the largest model is enough to show that a file goes on.
  const bytes = await input.peek(mdlSize(MAX_RESOLUTION) + 1);
  yield { ...decodeMdl(bytes), name: input.name };
}

/** What opens with words is some other kind of file. Anything else may be a `.mdl` file of the wrong size. */
async function refuseOtherFormat(input: Input): Promise<void> {
  const opening = /^[ -~\s]{4,}/.exec(await input.peekText(RECORD_OPENING.length))?.[0];
  if (opening === undefined) return;
  throw new InputError(
    `found ${quote(opening)}; expected a .mdl file or model records, one a line (model-import reads other formats)`,
  );
}

/** Reads an input that must hold exactly one model, as for an option such as `--source`. */
export async function readModel(input: Input, format?: ModelInputFormat): Promise<Model> {
  let only: Model | undefined;
  for await (const model of readModels(input, format)) {
    if (model instanceof InputError) throw model;
    if (only) throw new InputError("found a second model; expected only one");
    only = model;
  }
  if (!only) throw new InputError("the input is empty; expected a model");
  return only;
}
