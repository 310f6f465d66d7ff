import { InputError, pastLimit } from "@karakuri/core";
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

/** The sets of features whose likelihoods sum to 1 in each class: all the words, or each column's values. */
function distributions(features: string[], method: Method): number[][] {
  const groups = new Map<string, number[]>();
  features.forEach((feature, i) => {
    const column = method === "categorical" ? nameKey(feature).split("=")[0] : "";
    if (!groups.get(column)?.push(i)) groups.set(column, [i]);
  });
  return [...groups.values()];
}

/** Counts labelled rows as they come, and estimates a model from them as scikit-learn does. */
export class Trainer {
  private readonly method: Method;
  private readonly alpha: number;
  private readonly classes = new NameIndex();
  private readonly features = new NameIndex();
  private readonly classWeights: number[] = [];
  /** By class, then by feature; a hole is 0. */
  private readonly weights: number[][] = [];

  constructor({ method = "present", alpha = DEFAULT_ALPHA }: TrainingOptions) {
    this.method = method;
    this.alpha = alpha;
  }

  add({ label, weight = 1, sightings }: Example): void {
    const { method, classes, features, classWeights, weights } = this;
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
    if (classes.names.length * features.names.length > MAX_LIKELIHOODS)
      throw pastLimit(MAX_LIKELIHOODS, "pairs of a class and a feature");
  }

  /** The priors are the classes' shares of the weight. */
  model(): Model {
    const { method, alpha, classWeights, weights } = this;
    const [classes, features] = [this.classes.names, this.features.names];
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
}

/** Estimates a model from labelled rows. */
export function train(examples: Iterable<Example>, options: TrainingOptions = {}): Model {
  const trainer = new Trainer(options);
  for (const example of examples) trainer.add(example);
  return trainer.model();
}
