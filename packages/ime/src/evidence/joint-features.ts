import { GramSource, LONGEST_GRAM, type Usage } from "@karakuri/ime-dictionary";
import { Feature, type FeatureVector } from "./features.ts";
import { isKanji } from "./word-features.ts";

const isHiragana = (code: number): boolean => code >= 0x3041 && code <= 0x3096;
const isJapanese = (code: number): boolean => (code >= 0x3041 && code <= 0x30fc) || isKanji(code);

/** The features of a run come in threes: its count, then whether it is in headwords, then in prose. */
function addRun(features: FeatureVector, count: number, sources: number): void {
  features[count]++;
  if (sources & GramSource.headwords) features[count + 1]++;
  if (sources & GramSource.prose) features[count + 2]++;
}

function all(test: (code: number) => boolean, text: string, start: number, end: number): boolean {
  for (let i = start; i < end; i++) if (!test(text.charCodeAt(i))) return false;
  return true;
}

/** Adds the features of the runs of characters that cross from `tail` into `wordText`. */
export function addJointFeatures(
  features: FeatureVector,
  tail: string,
  wordText: string,
  usage: Usage,
): void {
  const joint = tail.length;
  if (joint === 0) return;
  const text = tail + wordText;
  if (all(isKanji, text, joint - 1, joint + 1)) {
    addRun(features, Feature.kanjiPair, usage.gramSources(text, joint - 1, joint + 1));
  }
  for (let length = 3; length <= LONGEST_GRAM; length++) {
    const lastEnd = Math.min(text.length, joint + length - 1);
    for (let end = Math.max(joint + 1, length); end <= lastEnd; end++) {
      if (!all(isJapanese, text, end - length, end)) continue;
      const sources = usage.gramSources(text, end - length, end);
      if (!all(isHiragana, text, end - length, end)) {
        addRun(features, length === 3 ? Feature.triple : Feature.quadruple, sources);
      } else if (sources & GramSource.prose) {
        features[Feature.kanaInProse]++;
      }
    }
  }
}
