/** The inner parts that a trainer needs, as `@karakuri/ime/training`. */

export { PartId } from "@karakuri/ime-dictionary";
export { Engine } from "./engine.ts";
export { isNumeral } from "./evidence/word-features.ts";
export { type Path, stepsOf, wordsOf } from "./search/beam.ts";
export { isUnknown } from "./search/nodes.ts";
export { contextFeatures, wordFeature } from "./user/model.ts";
export { NO_ENTRY } from "./word.ts";
