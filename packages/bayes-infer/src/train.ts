import { InputError } from "@karakuri/core";
import {
  MAX_LIKELIHOODS,
  type Method,
  type Model,
  NameIndex,
  nameKey,
  type Sighting,
  scaledToOne,
} from "./model.ts";

export const DEFAULT_ALPHA = 1;

/** One labelled row. */
export interface Example {
  label: string;
  /** The default is 1. */
  weight?: number;
  sightings: Sighting[];
}

export interface TrainingOptions {
  method?: Method;
  /** Added to every count, so that no feature rules a class out. The default is 1. */
  alpha?: number;
}

/** The weight of each feature in each class. */
interface Counts {
  classes: string[];
  features: string[];
  classWeights: number[];
  /** By class, then by feature; a hole is 0. */
  weights: number[][];
}

function count(examples: Iterable<Example>, method: Method): Counts {
  const classes = new NameIndex();
  const features = new NameIndex();
  const classWeights: number[] = [];
  const weights: number[][] = [];
  for (const { label, weight = 1, sightings } of examples) {
    if (!(weight >= 0)) throw new InputError(`a weight is ${weight}; expected 0 or more`);
    const c = classes.add(label);
    classWeights[c] = (classWeights[c] ?? 0) + weight;
    weights[c] ??= [];
    const seen = new Set<number>();
    for (const sighting of sightings) {
      const i = features.add(sighting.feature);
      const times = method === "multinomial" ? sighting.count : Number(sighting.count > 0 && !seen.has(i));
      if (times > 0) seen.add(i);
      weights[c][i] = (weights[c][i] ?? 0) + weight * times;
    }
    if (classes.names.length * features.names.length > MAX_LIKELIHOODS) {
      throw new InputError(
        `classes times features is past the limit of ${MAX_LIKELIHOODS.toLocaleString("en")}`,
      );
    }
  }
  return { classes: classes.names, features: features.names, classWeights, weights };
}

/** The sets of features whose likelihoods sum to 1 in each class: all the words, or each column's values. */
function distributions(features: string[], method: Method): number[][] {
  const groups = new Map<string, number[]>();
  features.forEach((feature, i) => {
    const column = method === "categorical" ? nameKey(feature).split("=")[0] : "";
    if (!groups.get(column)?.push(i)) groups.set(column, [i]);
  });
  return [...groups.values()];
}

/** Estimates a model from labelled rows, as scikit-learn does. The priors are the classes' shares of the weight. */
export function train(examples: Iterable<Example>, options: TrainingOptions = {}): Model {
  const { method = "present", alpha = DEFAULT_ALPHA } = options;
  const { classes, features, classWeights, weights } = count(examples, method);
  if (classes.length === 0) throw new InputError("there are no rows to train on");
  const likelihoods = new Float64Array(features.length * classes.length);
  const isYesOrNo = method === "present" || method === "bernoulli";
  for (const group of distributions(features, method)) {
    weights.forEach((weightOf, c) => {
      const total = isYesOrNo
        ? classWeights[c] + 2 * alpha
        : group.reduce((sum, i) => sum + (weightOf[i] ?? 0) + alpha, 0);
      for (const i of group)
        likelihoods[i * classes.length + c] =
          total > 0 ? Math.min(1, ((weightOf[i] ?? 0) + alpha) / total) : 0;
    });
  }
  return { method, classes, priors: scaledToOne(classWeights), features, likelihoods };
}
