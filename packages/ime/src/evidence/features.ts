/** The evidence that re-ranks paths. Each feature is a number that is summed over the words of a path. */
export const FEATURE_NAMES = [
  // The word alone.
  "word",
  "wordCost",
  "content",
  "compound",
  "number",
  "name",
  "verb",
  "oneKanji",
  "hiraganaLength",
  "katakana",
  "alphanumeric",
  "listed",
  "common",
  "needlessKanji",
  "usualKana",
  "unknownToVectors",
  "rarity",
  // Its part of speech after that of the word before.
  "loneNumeral",
  "nounAfterNoun",
  // The characters where it joins the text before it.
  "kanjiPair",
  "kanjiPairInHeadwords",
  "kanjiPairInProse",
  "triple",
  "tripleInHeadwords",
  "tripleInProse",
  "quadruple",
  "quadrupleInHeadwords",
  "quadrupleInProse",
  "kanaInProse",
  // Its meaning beside those of the words before it.
  "termFollows",
  "termPairs",
  "termRepeats",
  "nearestTopic",
  "sharedTopic",
  "specificTopic",
  "squaredTopic",
  "collocates",
  "likeCollocates",
  "specificLikeCollocates",
  "likeOneCollocate",
  "earlierLikeCollocates",
] as const;

export type FeatureName = (typeof FEATURE_NAMES)[number];

/** Each feature's place in a vector of them. */
export const Feature = Object.fromEntries(FEATURE_NAMES.map((name, index) => [name, index])) as Record<
  FeatureName,
  number
>;

/** Takes the features of a word: conversion weighs them as they come, and fitting keeps them apart. */
export interface Features {
  add(feature: number, amount?: number): void;
}
