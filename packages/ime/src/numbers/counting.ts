/** How numbers are said, alone and before a counter. The dictionary lists ほん, ぼん and ぽん, but not when each is used. */

import { inMyriads, parseNumeral } from "@karakuri/ime-dictionary";
import { MYRIAD, PLACES } from "./places.ts";

export interface Counter {
  text: string;
  /** Before any sound change. */
  reading: string;
}

const MYRIAD_READINGS: Record<string, string> = { 万: "まん", 億: "おく", 兆: "ちょう", 京: "けい" };
const QUESTION_READINGS: Record<string, string> = { 何: "なん", 数: "すう" };
/** 二三日 is two or three days, not twenty-three. */
const ROUGH_PAIR = /^(一二|二三|三四|四五|五六|六七|七八|八九)$/;
const DIGIT = /[0-9０-９]/;

/** The endings that turn into っ, by the first sound of what follows. */
const GEMINATES: [initials: RegExp, ending: RegExp][] = [
  [/^[かきくけこはひふへほ]/, /(?<=[いは])ち$|(?<=ろ|[ひびぴ]ゃ)く$|(?<=じゅ)う$/],
  [/^[さしすせそたちつてと]/, /(?<=[いは])ち$|(?<=じゅ)う$/],
];
const H_ROW = /^[はひふへほ]/;
/** After the ん of さん, せん, まん and なん these are voiced, where the other counters in h take p. */
const VOICED_AFTER_N = /^[本匹杯遍俵軒足階百千]/;
const P_AFTER_YON = /^[分泊]/;
/** The other readings of 4, 7 and 9, and the counters that ask for them. */
const OTHER_ENDINGS: [counters: RegExp, usual: RegExp, other: string][] = [
  [/^月/, /よん$/, "し"],
  [/^[人時年円]/, /よん$/, "よ"],
  [/^月|^時(?!間)|^日/, /なな$/, "しち"],
  [/^[月時日]/, /きゅう$/, "く"],
];

/** Counters of native origin, which count ひと, ふた and keep their own sound. */
const NATIVE = /^(箱|袋|部屋|皿|口|組|桁|切れ|粒|束|株|晩|坪|通り|筋|柱|玉|針|握り|回り|品|枠)$/;
const NATIVE_STEMS = ["ひと", "ふた"];
/** Counts that are words of their own, from 1 up. A dash marks a regular one. */
const WHOLE_WORDS: Record<string, string[]> = {
  人: ["ひとり", "ふたり"],
  人組: ["ひとりぐみ", "ふたりぐみ"],
  つ: "ひとつ ふたつ みっつ よっつ いつつ むっつ ななつ やっつ ここのつ".split(" "),
  日: `- ふつか みっか よっか いつか むいか なのか ようか ここのか とおか
    - - - じゅうよっか - - - - - はつか - - - にじゅうよっか`.split(/\s+/),
};

/** In Unicode a kana is followed by its voiced form, and in the h row then by its form in p. */
function shiftInitial(reading: string, by: 1 | 2): string {
  return String.fromCharCode(reading.charCodeAt(0) + by) + reading.slice(1);
}

/** The two sides of a count, each as the other changes it. */
function joined(number: string, { text, reading }: Counter): [number: string, counter: string] {
  if (NATIVE.test(text) || !/\p{Script=Han}/u.test(text)) return [number, reading];
  const takesP = H_ROW.test(reading);
  const ending = GEMINATES.find(([initials]) => initials.test(reading))?.[1];
  if (ending?.test(number))
    return [number.replace(ending, "っ"), takesP ? shiftInitial(reading, 2) : reading];
  const other = OTHER_ENDINGS.find(([counters, usual]) => counters.test(text) && usual.test(number));
  if (other) return [number.replace(other[1], other[2]), reading];
  if (number.endsWith("よん"))
    return [number, takesP && P_AFTER_YON.test(text) ? shiftInitial(reading, 2) : reading];
  if (!number.endsWith("ん")) return [number, reading];
  if (VOICED_AFTER_N.test(text)) return [number, shiftInitial(reading, 1)];
  return [number, takesP ? shiftInitial(reading, 2) : reading];
}

function sayGroup(group: number): string {
  return PLACES.filter(([place]) => place < MYRIAD)
    .map(([place, readings]) => readings[(Math.floor(group / place) % 10) - 1]?.[0] ?? "")
    .reverse()
    .join("");
}

function sayValue(value: bigint): string {
  const said = inMyriads(value, sayGroup).replace(
    /([^万億兆京]+)([万億兆京])/g,
    (_, group: string, text: string) =>
      joined(group === "せん" ? "いっせん" : group, { text, reading: MYRIAD_READINGS[text] }).join(""),
  );
  return said || "れい";
}

/** All in kana. After a decimal point only the last digit matters, since digits stay as they are written. */
function say(numeral: string): string | undefined {
  if (ROUGH_PAIR.test(numeral)) return [...numeral].map(sayPlace).join("").replace("よん", "し");
  if (numeral[0] in QUESTION_READINGS) {
    const places = [...numeral.slice(1)].map((text) => ({ text, reading: sayPlace(text) }));
    return places.reduce((said, place) => joined(said, place).join(""), QUESTION_READINGS[numeral[0]]);
  }
  const value = parseNumeral(numeral.replace(/.*[.．].*(?=[0-9０-９])/, ""));
  return value === undefined ? undefined : sayValue(value);
}

function sayPlace(kanji: string): string {
  return MYRIAD_READINGS[kanji] ?? sayValue(parseNumeral(kanji) ?? 0n);
}

/** Keeps the digits of a numeral such as 12万3千, and reads the places between them. */
function sayAroundDigits(numeral: string): string {
  return numeral.replace(/([0-9０-９]?)([^0-9０-９.,．]+)/g, (_, digit: string, [text, ...rest]: string) => {
    const [, place] = joined(say(digit || "0") ?? "", { text, reading: sayPlace(text) });
    return digit + place + rest.map(sayPlace).join("");
  });
}

function wholeWord(numeral: string, { text, reading }: Counter): string | undefined {
  const value = /[.．何数]/.test(numeral) || ROUGH_PAIR.test(numeral) ? 0 : Number(parseNumeral(numeral));
  const word = (NATIVE.test(text) ? NATIVE_STEMS.map((stem) => stem + reading) : WHOLE_WORDS[text])?.[
    value - 1
  ];
  return word === "-" ? undefined : word;
}

/**
 * The reading of a numeral and its counter, or undefined if the numeral is no number. Digits stay as they are,
 * except in a count that is a word of its own: 3本 is 3ぼん, but 2人 is ふたり.
 */
export function readCount(numeral: string, counter: Counter = { text: "", reading: "" }): string | undefined {
  const said = say(numeral);
  if (said === undefined) return undefined;
  const [number, suffix] = joined(said, counter);
  return wholeWord(numeral, counter) ?? (DIGIT.test(numeral) ? sayAroundDigits(numeral) : number) + suffix;
}

/** The counters of everyday speech, with their plain readings. */
const EVERYDAY_COUNTERS = new Map(
  `時間:じかん 時:じ 分:ふん 分間:ふんかん 秒:びょう 日:にち 日間:にちかん 週間:しゅうかん ヶ月:かげつ 月:がつ 年:ねん 年間:ねんかん
  歳:さい 人:にん 名:めい 円:えん 個:こ 枚:まい 本:ほん 冊:さつ 台:だい 匹:ひき 杯:はい 回:かい 階:かい 度:ど 倍:ばい 点:てん
  件:けん 軒:けん 泊:はく 曲:きょく 問:もん 通:つう 着:ちゃく 歩:ほ 割:わり 頭:とう 羽:わ`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
/** The plain reading behind each ending that a counter gives to a number. */
const PLAIN_ENDINGS: [changed: RegExp, plain: string][] = [
  [/(?<=[いは])っ$/, "ち"],
  [/(?<=ろ|ゃ)っ$/, "く"],
  [/じゅ?っ$/, "じゅう"],
  [/よ$|し$/, "よん"],
  [/しち$/, "なな"],
  [/(?<![ろゃお])く$/, "きゅう"],
];

/** Whether a number in kana and an everyday counter sound as they do when they are said together. */
export function isSpokenCount(number: string, counter: Counter): boolean {
  const reading = EVERYDAY_COUNTERS.get(counter.text);
  if (reading === undefined || DIGIT.test(number)) return false;
  const change = PLAIN_ENDINGS.find(([changed]) => changed.test(number));
  const plain = change ? number.replace(...change) : number;
  const said = joined(plain, { text: counter.text, reading }).join("");
  return said === number.replace(/じっ$/, "じゅっ") + counter.reading;
}
