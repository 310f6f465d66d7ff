import type { Usage } from "@karakuri/ime-dictionary";
import { Feature, type Features } from "./features.ts";

/** Rare words share the vector of a common one, so a cosine above this says no more than this. */
const MAX_SIMILARITY = 0.6;
/** What a term is worth as the topic of its own repetition. */
const SELF_SIMILARITY = 0.3;
/** A collocate less alike than this is no precedent. */
const LIKENESS_FLOOR = 0.25;
/** A longer list of collocates is sampled evenly. */
const MAX_COLLOCATES_COMPARED = 24;
/** Draws the mean over a short list towards zero. */
const PRIOR_COLLOCATES = 2;
/** Rows go from the commonest word down. */
const HALF_SPECIFIC_ROW = 500;
const CACHE_BITS = 14;

/** Compares the meaning of a term with those before it. */
export class MeaningFeatures {
  /** Paths of one line ask about the same pairs again and again. A slot holds the last pair that hashed to it. */
  private readonly cachedPairs = new Int32Array(1 << CACHE_BITS).fill(-1);
  private readonly meanLikeness = new Float32Array(1 << CACHE_BITS);
  private readonly bestLikeness = new Float32Array(1 << CACHE_BITS);
  private readonly isCollocate = new Uint8Array(1 << CACHE_BITS);

  constructor(private readonly usage: Usage) {}

  /** Adds how well a term suits the topic of `earlier`, the terms before it from the nearest back. */
  addTopic(features: Features, term: number, earlier: Int32Array, count: number): void {
    const { termRows, similarity } = this.usage;
    let nearest = -1;
    for (let i = 0; i < count; i++) {
      const repeats = earlier[i] === term;
      const cosine = repeats
        ? SELF_SIMILARITY
        : Math.min(MAX_SIMILARITY, similarity(termRows[earlier[i]], termRows[term]));
      const specific = cosine * this.specificity(earlier[i], term);
      nearest = Math.max(nearest, specific);
      features.add(Feature.sharedTopic, cosine);
      features.add(Feature.specificTopic, specific);
      features.add(Feature.squaredTopic, specific * Math.max(0, cosine));
      features.add(Feature.termRepeats, Number(repeats));
    }
    features.add(Feature.termPairs, count);
    features.add(Feature.nearestTopic, nearest);
  }

  /** Adds how much the last two of `earlier` resemble the words that are known to come before a term. */
  addCollocation(features: Features, term: number, earlier: Int32Array, count: number): void {
    const slot = this.compare(earlier[0], term);
    features.add(Feature.termFollows);
    const specificity = this.specificity(earlier[0], term);
    features.add(Feature.collocates, specificity * this.isCollocate[slot]);
    features.add(Feature.specificLikeCollocates, specificity * this.meanLikeness[slot]);
    features.add(Feature.likeCollocates, this.meanLikeness[slot]);
    features.add(Feature.likeOneCollocate, this.bestLikeness[slot]);
    if (count > 1)
      features.add(Feature.earlierLikeCollocates, this.meanLikeness[this.compare(earlier[1], term)]);
  }

  /** From 0 to 1: how much a likeness says. The commonest words, such as ある and 言う, go with any topic. */
  private specificity(termA: number, termB: number): number {
    const row = Math.min(this.usage.termRows[termA], this.usage.termRows[termB]);
    return row / (row + HALF_SPECIFIC_ROW);
  }

  /** Returns the cache slot that describes this pair. */
  private compare(earlierTerm: number, term: number): number {
    const { termRows, collocateStarts, collocates, similarity } = this.usage;
    const row = termRows[earlierTerm];
    const pair = (row << 16) | term;
    const slot = Math.imul(pair, 0x9e3779b1) >>> (32 - CACHE_BITS);
    if (this.cachedPairs[slot] === pair) return slot;
    const start = collocateStarts[term];
    const end = collocateStarts[term + 1];
    const stride = Math.ceil((end - start) / MAX_COLLOCATES_COMPARED);
    let sum = 0;
    let best = LIKENESS_FLOOR;
    let compared = PRIOR_COLLOCATES;
    for (let at = start; at < end; at += stride, compared++) {
      const cosine = Math.min(MAX_SIMILARITY, similarity(collocates[at], row));
      sum += cosine;
      best = Math.max(best, cosine);
    }
    const isCollocate = this.usage.isCollocate(row, term);
    this.cachedPairs[slot] = pair;
    this.meanLikeness[slot] = sum / compared;
    this.bestLikeness[slot] = (isCollocate ? MAX_SIMILARITY : best) - LIKENESS_FLOOR;
    this.isCollocate[slot] = Number(isCollocate);
    return slot;
  }
}
