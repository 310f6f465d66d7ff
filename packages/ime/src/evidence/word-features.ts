import { isFunctional, kindOf, RARITY_SHIFT, Trait, type Usage } from "@karakuri/ime-dictionary";
import { isKanji } from "../search/nodes.ts";
import { NO_ENTRY, type Word } from "../word.ts";
import { Feature, type Features } from "./features.ts";

const COST_UNIT = 1000;
/** A user's own word is at least as good as a common one of the dictionary. */
const USER_TRAITS = Trait.listed | Trait.common;

/** Numerals join freely and have no topic, so the usage data has nothing to say of them. */
export function isNumeral({ leftId, rightId }: Word): boolean {
  return kindOf(leftId) === "number" && kindOf(rightId) === "number";
}

/** Adds the features that depend on the word alone. */
export function addWordFeatures(features: Features, word: Word, usage: Usage): void {
  const { text, reading, leftId, rightId, entry } = word;
  if (isNumeral(word)) return;
  features.add(Feature.word);
  features.add(Feature.wordCost, word.cost / COST_UNIT);
  features.add(Feature.compound, Number(leftId !== rightId));
  if (isFunctional(leftId) && isFunctional(rightId)) return;
  features.add(Feature.content);
  const isName = kindOf(leftId) === "name";
  features.add(Feature.name, Number(isName));
  features.add(Feature.verb, Number(kindOf(leftId) === "verb"));
  features.add(Feature.oneKanji, Number(text.length === 1 && isKanji(text.charCodeAt(0))));
  if (text === reading) features.add(Feature.hiraganaLength, /^[ぁ-ゖ]/.test(text) ? text.length : 0);
  else if (/^[ァ-ヶー]+$/.test(text)) features.add(Feature.katakana);
  else if (entry !== NO_ENTRY && /[0-9A-Za-z]/.test(text)) features.add(Feature.alphanumeric);
  const traits = entry !== NO_ENTRY ? usage.traits[entry] : text === reading ? 0 : USER_TRAITS;
  features.add(Feature.listed, Number((traits & Trait.listed) !== 0));
  features.add(Feature.common, Number((traits & Trait.common) !== 0));
  features.add(Feature.needlessKanji, Number((traits & Trait.needlessKanji) !== 0));
  features.add(Feature.usualKana, Number((traits & Trait.usualKana) !== 0));
  // Being unknown marks a compound of known words. It says nothing good of a name or of a needless spelling.
  const unknown = traits & (Trait.unknownToVectors | Trait.needlessKanji);
  features.add(Feature.unknownToVectors, Number(!isName && unknown === Trait.unknownToVectors));
  features.add(Feature.rarity, traits >> RARITY_SHIFT);
}
