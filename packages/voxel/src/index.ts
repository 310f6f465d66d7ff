export { MAX_RESOLUTION } from "@karakuri/core/records/model";
export { describeModel } from "./describe.ts";
export { type Face, forEachFace, forEachFaceInSteps } from "./faces.ts";
export {
  type Box,
  boundingBox,
  cellIndex,
  cellPoint,
  countFull,
  emptyGrid,
  fillBox,
  forEachRun,
  type Grid,
  isFull,
  type Point,
  showPoint,
} from "./grid.ts";
export { decodeMdl, encodeMdl, mdlSize } from "./mdl.ts";
export { type Model, modelFromRecord, modelToRecord } from "./model.ts";
export { DisjointSets, findParts, type Parts } from "./parts.ts";
export {
  GRID_PLACEMENT,
  gridAxes,
  type Placement,
  TURNS,
  toSource,
  voxelAt,
  voxelCentre,
} from "./placement.ts";
export { detectModel, MODEL_INPUT_FORMATS, readModel, readModels } from "./read.ts";
