import { isFunctional, kindOf, RARITY_SHIFT, Trait, type Usage } from "@karakuri/ime-dictionary";
import { NO_ENTRY, type Word } from "../word.ts";
import { Feature, type FeatureVector } from "./features.ts";

const COST_UNIT = 1000;
/** A user's own word is at least as good as a common one of the dictionary. */
const USER_TRAITS = Trait.listed | Trait.common;

export const isKanji = (code: number): boolean => (code >= 0x3400 && code <= 0x9fff) || code === 0x3005;

/** Numerals join freely and have no topic, so the usage data has nothing to say of them. */
export function isNumeral({ leftId, rightId }: Word): boolean {
  return kindOf(leftId) === "number" && kindOf(rightId) === "number";
}

/** Adds the features that depend on the word alone. */
export function addWordFeatures(features: FeatureVector, word: Word, usage: Usage): void {
  const { text, reading, leftId, rightId, entry } = word;
  features[Feature.word]++;
  features[Feature.wordCost] += word.cost / COST_UNIT;
  features[Feature.compound] += Number(leftId !== rightId);
  if (isFunctional(leftId) && isFunctional(rightId)) return;
  features[Feature.content]++;
  const isName = kindOf(leftId) === "name";
  features[Feature.name] += Number(isName);
  features[Feature.verb] += Number(kindOf(leftId) === "verb");
  features[Feature.oneKanji] += Number(text.length === 1 && isKanji(text.charCodeAt(0)));
  if (text === reading) features[Feature.hiraganaLength] += /^[ぁ-ゖ]/.test(text) ? text.length : 0;
  else if (/^[ァ-ヶー]+$/.test(text)) features[Feature.katakana]++;
  else if (entry !== NO_ENTRY && /[0-9A-Za-z]/.test(text)) features[Feature.alphanumeric]++;
  const traits = entry !== NO_ENTRY ? usage.traits[entry] : text === reading ? 0 : USER_TRAITS;
  features[Feature.listed] += Number((traits & Trait.listed) !== 0);
  features[Feature.common] += Number((traits & Trait.common) !== 0);
  features[Feature.needlessKanji] += Number((traits & Trait.needlessKanji) !== 0);
  features[Feature.usualKana] += Number((traits & Trait.usualKana) !== 0);
  // Being unknown marks a compound of known words. It says nothing good of a name or of a needless spelling.
  const unknown = traits & (Trait.unknownToVectors | Trait.needlessKanji);
  features[Feature.unknownToVectors] += Number(!isName && unknown === Trait.unknownToVectors);
  features[Feature.rarity] += traits >> RARITY_SHIFT;
}
