// SKK marks where a word's kanji end: the key `かk` asks for 書 and 描, whose okurigana start with a k sound.
import { type Converter, kindOf } from "@karakuri/ime";

/** The kana that each letter may stand for. Clients differ on some: じ is `z` or `j`, and ち `t` or `c`. */
const FIRST_KANA: Record<string, string> = {
  a: "あ",
  i: "い",
  u: "う",
  e: "え",
  o: "お",
  k: "かきくけこ",
  g: "がぎぐげご",
  s: "さしすせそ",
  z: "ざじずぜぞ",
  j: "じ",
  t: "たちつてとっ",
  c: "ちっ",
  d: "だぢづでど",
  n: "なにぬねのん",
  h: "はひふへほ",
  f: "ふ",
  b: "ばびぶべぼ",
  p: "ぱぴぷぺぽ",
  m: "まみむめも",
  y: "やゆよ",
  r: "らりるれろ",
  w: "わを",
  x: "っ",
};
/** The first sounds of the auxiliaries that follow a verb with no okurigana of its own: 見た, 見ない, 見ます. */
const AUXILIARY_LETTERS = "tcnmryszj";
/** Words with more okurigana, such as 明らか and 恥ずかしい, are found among this many predictions for each kana. */
const PREDICTIONS = 30;
const ENDS_IN_KANJI = /\p{Script=Han}$/u;

/** The kanji for `stem`, likeliest first. */
export function stemsFor(converter: Converter, stem: string, letter: string): string[] {
  const readings = [...(FIRST_KANA[letter] ?? "")].map((kana) => stem + kana);
  const bare = AUXILIARY_LETTERS.includes(letter)
    ? converter.lookUp(stem).filter(({ rightId }) => kindOf(rightId) === "verb")
    : [];
  const words = [...bare, ...readings.flatMap((reading) => converter.lookUp(reading))]
    .filter(({ rightId }) => kindOf(rightId) !== "name")
    .sort((a, b) => a.cost - b.cost);
  const longer = readings
    .flatMap((reading) => converter.predict(reading, PREDICTIONS))
    .filter(({ reading, text }) => converter.lookUp(reading).some((word) => word.text === text));
  return [...words, ...longer].flatMap(({ reading, text }) => {
    const okurigana = reading.slice(stem.length);
    const kanji = text.slice(0, text.length - okurigana.length);
    return text.endsWith(okurigana) && ENDS_IN_KANJI.test(kanji) ? [kanji] : [];
  });
}
