import { GramSource, LONGEST_GRAM, type Usage } from "@karakuri/ime-dictionary";
import { isKanji } from "../search/nodes.ts";
import { Feature, type Features } from "./features.ts";

const isHiragana = (code: number): boolean => code >= 0x3041 && code <= 0x3096;
const isJapanese = (code: number): boolean => (code >= 0x3041 && code <= 0x30fc) || isKanji(code);

/** The features of a run come in threes: its count, then whether it is in headwords, then in prose. */
function addRun(features: Features, count: number, sources: number): void {
  features.add(count);
  if (sources & GramSource.headwords) features.add(count + 1);
  if (sources & GramSource.prose) features.add(count + 2);
}

/** Adds the features of the runs of characters that cross the `joint` of a text. */
export function addJointFeatures(features: Features, text: string, joint: number, usage: Usage): void {
  if (joint === 0) return;
  if (isKanji(text.charCodeAt(joint - 1)) && isKanji(text.charCodeAt(joint))) {
    addRun(features, Feature.kanjiPair, usage.gramSources(text, joint - 1, joint + 1));
  }
  // How many characters in a row, up to `end`, are Japanese, and how many are hiragana.
  let japanese = 0;
  let hiragana = 0;
  const lastEnd = Math.min(text.length, joint + LONGEST_GRAM - 1);
  for (let end = Math.max(1, joint - LONGEST_GRAM + 2); end <= lastEnd; end++) {
    const code = text.charCodeAt(end - 1);
    japanese = isJapanese(code) ? japanese + 1 : 0;
    hiragana = isHiragana(code) ? hiragana + 1 : 0;
    if (end <= joint) continue;
    for (let length = Math.max(3, end - joint + 1); length <= Math.min(LONGEST_GRAM, japanese); length++) {
      const sources = usage.gramSources(text, end - length, end);
      if (length > hiragana) addRun(features, length === 3 ? Feature.triple : Feature.quadruple, sources);
      else if (sources & GramSource.prose) features.add(Feature.kanaInProse);
    }
  }
}
