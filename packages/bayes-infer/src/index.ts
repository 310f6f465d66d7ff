export { InputError } from "@karakuri/core";
export type { Posterior } from "@karakuri/core/records/posterior";
export { Classifier } from "./classifier.ts";
export { parseLikelihoods } from "./formats/likelihood-table.ts";
export { wordsIn } from "./formats/sightings.ts";
export { parseTraining } from "./formats/training/read.ts";
export { type Method, type Model, type Sighting, withPriors } from "./model.ts";
export { type Example, type TrainingOptions, train } from "./train.ts";
