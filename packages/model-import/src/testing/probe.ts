import type { ModelRecord } from "@karakuri/core/records/model";
import { isFull, modelFromRecord, type Point, voxelAt } from "@karakuri/voxel";

/** A test of whether a point of the imported file lies in a Full voxel. */
export function probe(record: ModelRecord) {
  const model = modelFromRecord(record);
  return (...point: Point) =>
    model.placement !== undefined && isFull(model, ...voxelAt(model.placement, point));
}
