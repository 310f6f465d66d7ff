import { InputError, quote } from "@karakuri/core";

export const METHODS = ["present", "bernoulli", "multinomial", "categorical"] as const;
export type Method = (typeof METHODS)[number];

/** Features times classes. */
export const MAX_LIKELIHOODS = 50_000_000;

/** A naive Bayes model. */
export interface Model {
  method: Method;
  classes: string[];
  /** They sum to 1. */
  priors: number[];
  features: string[];
  /** P(feature | class), a row of classes for each feature. */
  likelihoods: Float64Array;
}

/** A feature that was seen, and how often. A categorical feature is written `column=value`. */
export interface Sighting {
  feature: string;
  count: number;
}

/**
 * Letter case, width, a full stop, the shape of an apostrophe and the spaces round `=` do not tell features, or
 * classes, apart. Nor does the `.0` that pandas adds to whole numbers in a column with a gap.
 */
export function nameKey(name: string): string {
  if (/^[a-z\d_-]*$/.test(name)) return name;
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ ?= ?/, "=")
    .trim()
    .replaceAll("’", "'")
    .replace(/(?<==-?\d+)\.0+$/, "")
    .replace(/(?<=\p{L})[.。]$/u, "");
}

/** Numbers names in order of first sight, and keeps each one's first spelling. */
export class NameIndex {
  readonly names: string[] = [];
  /** By key, and by each spelling added, which spares most look-ups the folding. */
  private readonly numbers = new Map<string, number>();

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  find(name: string): number | undefined {
    return this.numbers.get(name) ?? this.numbers.get(nameKey(name));
  }

  add(name: string): number {
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    const number = this.find(name) ?? this.names.push(name) - 1;
    this.numbers.set(name, number).set(nameKey(name), number);
    return number;
  }
}

export function scaledToOne(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0 && Number.isFinite(total)))
    throw new InputError(`the classes' weights add up to ${total}; expected more than 0`);
  return weights.map((weight) => weight / total);
}

export function findClass({ classes }: Model, name: string): number {
  const index = new NameIndex(classes).find(name);
  if (index === undefined)
    throw new InputError(
      `there is no class ${quote(name)}; the classes are ${classes.slice(0, 20).join(", ")}`,
    );
  return index;
}

/** The model with other priors, one for each class. They are scaled to sum to 1. */
export function withPriors(model: Model, priors: [name: string, weight: number][]): Model {
  const weights = new Map(priors.map(([name, weight]) => [findClass(model, name), weight]));
  const weightOf = (name: string, index: number): number => {
    const weight = weights.get(index);
    if (weight === undefined || weight < 0)
      throw new InputError(`the class ${quote(name)} needs a prior of 0 or more`);
    return weight;
  };
  return { ...model, priors: scaledToOne(model.classes.map(weightOf)) };
}
