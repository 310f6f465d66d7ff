import type { ModelRecord } from "@karakuri/core/records/model";
import { finish } from "@karakuri/runtime";
import { encodeMdl, modelFromRecord } from "@karakuri/voxel";
import { objChunks } from "./obj.ts";
import { stlChunks } from "./stl.ts";
import { triangulate } from "./surface.ts";
import { encodeVox } from "./vox.ts";

export { InputError } from "@karakuri/core";

export type { ModelRecord };
export type ModelFormat = "mdl" | "vox" | "stl" | "obj";

/** The bytes of a model's file. Throws an `InputError` if a run lies outside the cube. */
export function encodeModel(record: ModelRecord, format: ModelFormat = "mdl"): Uint8Array {
  const model = modelFromRecord(record);
  switch (format) {
    case "mdl":
      return encodeMdl(model);
    case "vox":
      return encodeVox(model);
    case "stl":
      return Buffer.concat([...stlChunks(model, finish(triangulate(model)))]);
    case "obj":
      return Buffer.concat(
        Array.from(objChunks(model, finish(triangulate(model))), (text) => Buffer.from(text)),
      );
  }
}
