import type { Headword } from "../source/headwords.ts";

/** Abuse and sexual words that EDICT does not mark, or that are too short to be taken from it. */
const ALWAYS_BLOCKED =
  `死ね 氏ね 殺す 殺せ 殺して 自殺 くたばれ 馬鹿 バカ アホ 阿呆 糞 クソ きもい キモい キモイ うざい ウザ
  ブス デブ セックス エロ エッチ アダルト ポルノ レイプ 強姦 痴漢 盗撮 風俗 巨乳 貧乳 おっぱい オナニー 自慰 射精 勃起
  ちんこ ちんぽ まんこ うんこ ウンコ うんち 変態 淫 熟女 援交 援助交際 中出し ヌード 全裸`.split(/\s+/);

/** Shorter kana words turn up inside too many harmless ones. */
const MIN_KANA_LENGTH = 4;
const MIN_KANJI_LENGTH = 2;

/** Words that prediction never suggests, alone or within others. Conversion still finds them. */
export function blockList(headwords: Headword[]): string[] {
  const harmless = new Set(headwords.filter(({ isOffensive }) => !isOffensive).map(({ text }) => text));
  const marked = headwords
    .filter(({ isOffensive, text }) => isOffensive && !harmless.has(text))
    .map(({ text }) => text)
    .filter((text) => text.length >= (/\p{Script=Han}/u.test(text) ? MIN_KANJI_LENGTH : MIN_KANA_LENGTH));
  return [...new Set([...ALWAYS_BLOCKED, ...marked])];
}
