import type { ExplanationStep, Posterior } from "@karakuri/core/records/posterior";
import { type Model, NameIndex, type Sighting } from "./model.ts";

/** Applies a model. Scores are natural logarithms, since products of likelihoods underflow. */
export class Classifier {
  readonly model: Model;
  private readonly features: NameIndex;
  private readonly logLikelihoods: Float64Array;
  /** For Bernoulli: log(1 - likelihood), but 0 where that is -Infinity, which could not be subtracted again. */
  private readonly logAbsences: Float64Array;
  /** For Bernoulli, by class: the score of seeing no feature, and how many features it is certain to show. */
  private readonly allAbsent: number[];
  private readonly certainCounts: number[];
  private readonly logPriors: number[];
  /** A record of probabilities to copy. Assigning to a fresh object would lose a class called `__proto__`. */
  private readonly blank: Record<string, number>;

  constructor(model: Model) {
    const { classes, likelihoods } = model;
    this.model = model;
    this.features = new NameIndex(model.features);
    this.logPriors = model.priors.map(Math.log);
    this.logLikelihoods = likelihoods.map(Math.log);
    this.blank = Object.fromEntries(classes.map((name) => [name, 0.5]));
    this.allAbsent = classes.map(() => 0);
    this.certainCounts = classes.map(() => 0);
    this.logAbsences = (model.method === "bernoulli" ? likelihoods : new Float64Array(0)).map(
      (likelihood, cell) => {
        const logAbsence = likelihood < 1 ? Math.log1p(-likelihood) : 0;
        this.allAbsent[cell % classes.length] += logAbsence;
        if (likelihood === 1) this.certainCounts[cell % classes.length]++;
        return logAbsence;
      },
    );
  }

  knows(feature: string): boolean {
    return this.features.find(feature) !== undefined;
  }

  /** The posterior, given what was seen. Features that the model lacks are ignored, and listed. */
  classify(sightings: Sighting[], explain = false): Posterior {
    const { method, features } = this.model;
    const counts = new Map<number, number>();
    let unknown: Set<string> | undefined;
    for (const { feature, count } of sightings) {
      if (count === 0) continue;
      const i = this.features.find(feature);
      if (i === undefined) unknown = (unknown ?? new Set()).add(feature);
      else counts.set(i, method === "multinomial" ? (counts.get(i) ?? 0) + count : 1);
    }

    const scores = this.logPriors.slice();
    const explanation = explain ? [this.step("(prior)", scores, scores)] : undefined;
    const evidence: string[] = [];
    for (const [i, count] of counts) {
      const row = i * scores.length;
      for (let c = 0; c < scores.length; c++) scores[c] += count * this.logLikelihoods[row + c];
      evidence.push(features[i]);
      explanation?.push(
        this.step(
          features[i],
          scores.map((_, c) => count * this.logLikelihoods[row + c]),
          scores,
        ),
      );
    }
    if (method === "bernoulli") {
      const absent = scores.map((_, c) => this.absentScore(counts, c));
      for (let c = 0; c < scores.length; c++) scores[c] += absent[c];
      explanation?.push(this.step("(absent features)", absent, scores));
    }
    return this.posterior(scores, evidence, unknown && [...unknown], explanation);
  }

  /**
   * The posterior given each feature alone, with the chance of seeing it, from the likeliest for `classIndex` down.
   * They are made one at a time, since all of them would take many times the model's memory.
   *
   * @param minSupport Only features with a higher chance than this are ranked.
   */
  *rankFeatures(classIndex: number, minSupport = -1): Generator<Posterior & { support: number }> {
    const { classes, features, likelihoods, priors } = this.model;
    const jointOf = (i: number): number[] =>
      priors.map((prior, c) => prior * likelihoods[i * classes.length + c]);
    const ranked = features
      .map((_, i) => {
        const joint = jointOf(i);
        const support = joint.reduce((sum, share) => sum + share, 0);
        return { i, support, share: support > 0 ? joint[classIndex] / support : -1 };
      })
      .filter(({ support }) => support > minSupport)
      .sort((a, b) => b.share - a.share || b.support - a.support);
    for (const { i, support } of ranked)
      yield { ...this.posterior(jointOf(i).map(Math.log), [features[i]]), support };
  }

  private absentScore(seen: Map<number, number>, c: number): number {
    const { likelihoods, classes } = this.model;
    let score = this.allAbsent[c];
    let certainMissing = this.certainCounts[c];
    for (const i of seen.keys()) {
      score -= this.logAbsences[i * classes.length + c];
      if (likelihoods[i * classes.length + c] === 1) certainMissing--;
    }
    return certainMissing > 0 ? -Infinity : score;
  }

  private posterior(
    scores: number[],
    evidence: string[],
    unknown?: string[],
    explanation?: ExplanationStep[],
  ): Posterior {
    const probabilities = this.probabilities(scores);
    const best = probabilities && this.model.classes[indexOfLargest(scores)];
    return {
      type: "posterior",
      name: undefined,
      line: undefined,
      best,
      probabilities,
      evidence,
      unknown,
      explanation,
    };
  }

  private probabilities(scores: number[]): Posterior["probabilities"] {
    const highest = scores[indexOfLargest(scores)];
    if (highest === -Infinity) return null;
    const shares = scores.map((score) => Math.exp(score - highest));
    const total = shares.reduce((sum, share) => sum + share, 0);
    const probabilities = { ...this.blank };
    for (let c = 0; c < shares.length; c++) probabilities[this.model.classes[c]] = shares[c] / total;
    return probabilities;
  }

  private step(evidence: string, added: number[], scores: number[]): ExplanationStep {
    const entries = this.model.classes.map((name, c) => [name, added[c] === -Infinity ? null : added[c]]);
    return {
      evidence,
      logLikelihoods: Object.fromEntries(entries),
      probabilities: this.probabilities(scores),
    };
  }
}

function indexOfLargest(scores: number[]): number {
  let largest = 0;
  for (let c = 1; c < scores.length; c++) if (scores[c] > scores[largest]) largest = c;
  return largest;
}
