import type { ModelRecord } from "@karakuri/core/records/model";
import { decodeMdl, modelToRecord } from "@karakuri/voxel";

export { InputError } from "@karakuri/core";

export type { ModelRecord };

/** Turns the bytes of a `.mdl` file into a `model` record. Throws an `InputError` if they are not one. */
export function decodeModel(mdl: Uint8Array, name?: string): ModelRecord {
  return modelToRecord({ ...decodeMdl(mdl), name });
}
