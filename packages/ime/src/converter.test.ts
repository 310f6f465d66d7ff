import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Converter, normalizeReading, readingOf, textOf } from "./index.ts";

const converter = new Converter();
const convert = (reading: string) => textOf(converter.convert(reading));
const candidatesOf = (reading: string) =>
  converter
    .convert(reading, { candidates: Infinity })
    .map(({ candidates }) => candidates.map(({ text }) => text));

const pieces = [
  "きょう",
  "は",
  "いしゃ",
  "に",
  "っ",
  "ー",
  "さんびゃく",
  "。",
  "、",
  " ",
  "　",
  "\t",
  "12",
  "a",
  "食べ",
  "ｶﾞ",
  "ヴ",
  "゛",
  "😀",
  "𠮷",
  "\ud800",
  "=",
  "パン",
];
const lines = fc.oneof(
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }),
  fc.string({ unit: "binary" }),
);

describe("convert", () => {
  test("gets the everyday sentences right", () => {
    const rows = readFileSync(new URL("testing/must-convert.tsv", import.meta.url), "utf8")
      .trim()
      .split("\n")
      .slice(1);
    expect(rows.length).toBeGreaterThan(200);
    expect(rows.map((row) => `${row.split("\t")[0]}\t${convert(row.split("\t")[0])}`)).toEqual(rows);
  });

  test.each([
    ["あしたかれとあいます", "明日彼と会います"],
    ["こーひーとりんごをかう", "コーヒーとりんごを買う"],
    ["ﾋﾞｰﾙをのむ", "ビールを飲む"],
    ["か\u3099っこうへいく", "学校へ行く"],
    ["か゛っこうへいく", "学校へ行く"],
    ["3おくえんのしゃっきん", "3億円の借金"],
    ["１０にんでいく", "１０人で行く"],
    ["USBにほぞんする🙂𩸽", "USBに保存する🙂𩸽"],
    ["にせんにじゅうろくねん", "二千二十六年"],
    ["ろっぴゃくごじゅうえん", "六百五十円"],
    ["きょうじゅうにやる", "今日中にやる"],
    ["新しいほんを読んでいる", "新しい本を読んでいる"],
    ["いぬがなく。", "犬が鳴く。"],
    ["こどもがなく。", "子供が泣く。"],
    ["きれいなつき。", "きれいな月。"],
    ["ほん を よむ", "本 を 読む"],
  ])("%s gives %s", (reading, text) => {
    expect(convert(reading)).toBe(text);
  });

  test("takes all three spellings of vu alike", () => {
    expect(new Set(["ゔぃおら", "う゛ぃおら", "ヴぃおら"].map(convert)).size).toBe(1);
    expect(convert("ヴェネツィアへいく")).toBe("ヴェネツィアへ行く");
  });

  test("loses nothing across the windows of a long line", () => {
    expect(convert("でんしゃにのって😀".repeat(300))).toBe("電車に乗って😀".repeat(300));
    expect(convert("あ".repeat(700)).length).toBeGreaterThan(300);
  });

  test("covers any input, keeps what is not kana, and ends segments at the boundaries", () => {
    const kept = (text: string) => text.replace(/[^\s😀a=、。]/gu, "");
    fc.assert(
      fc.property(
        lines,
        fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { maxLength: 3 }),
        (line, offsets) => {
          const reading = normalizeReading(line);
          const boundaries = offsets
            .filter(
              (offset) => offset < reading.length && (reading.codePointAt(offset - 1) as number) <= 0xffff,
            )
            .sort((a, b) => a - b);
          const segments = converter.convert(line, { candidates: 4, boundaries });
          expect(readingOf(segments)).toBe(reading);
          expect(kept(textOf(segments))).toBe(kept(reading));
          expect(boundaries.map((_, i) => readingOf(segments.slice(0, i + 1)).length)).toEqual(boundaries);
          for (const { text, candidates } of segments) expect(candidates[0].text).toBe(text);
        },
      ),
      { seed: 1, numRuns: 250 },
    );
  });

  test("resizes a segment", () => {
    const texts = (boundaries: number[]) =>
      converter.convert("きょうはいしゃにいく", { boundaries }).map(({ text }) => text);
    expect(texts([4])).toEqual(["今日は", "医者に", "行く"]);
    expect(texts([3, 8])).toEqual(["今日", "歯医者に", "行く"]);
  });
});

describe("candidates", () => {
  test("hold the homophones, with the kana forms on the first page", () => {
    const [list] = candidatesOf("かんじを");
    expect(list.slice(0, 9)).toEqual(
      expect.arrayContaining(["漢字を", "感じを", "幹事を", "かんじを", "カンジヲ"]),
    );
    expect(list).toEqual(expect.arrayContaining(["監事を", "ｶﾝｼﾞｦ"]));
    expect(new Set(list).size).toBe(list.length);
  });

  test("of a compound hold those of its parts", () => {
    expect(candidatesOf("あついおちゃを")[0]).toEqual(expect.arrayContaining(["熱いお茶を", "暑いお茶を"]));
  });

  test.each([
    ["ぎっとはぶ", "GitHub"],
    ["ぱいそんで", "Pythonで"],
    ["わいふぁいに", "Wi-Fiに"],
  ])("of %s hold %s on the first page", (reading, text) => {
    expect(candidatesOf(reading)[0].slice(0, 9)).toContain(text);
  });

  test("can be asked for one segment", () => {
    const segments = converter.convert("あしたかれとあう", { candidates: 3, only: 1 });
    expect(segments.map(({ candidates }) => candidates.length)).toEqual([1, 3, 1]);
  });

  test("end in the single kanji", () => {
    expect(converter.singleKanji("こう").length).toBeGreaterThan(100);
    expect(candidatesOf("こう")[0]).toEqual(expect.arrayContaining(converter.singleKanji("こう")));
  });
});

describe("context", () => {
  test.each([
    ["工場の", "きかい", "機械"],
    ["絶好の", "きかい", "機会"],
    ["漢字を", "かく", "書く"],
    ["絵を", "かく", "描く"],
    ["3", "かい", "回"],
    ["私", "は", "は"],
    ["契約更新と", "なった", "なった"],
  ])("after %s, %s gives %s", (context, reading, text) => {
    const [segment] = converter.convert(reading, { context, candidates: 3 });
    expect([segment.text, segment.candidates[0].text]).toEqual([text, text]);
  });

  test("ends with its sentence", () => {
    expect(textOf(converter.convert("かく", { context: "絵を。" }))).toBe(convert("かく"));
  });

  test("guides prediction", () => {
    expect(["工場の", "絶好の"].map((context) => converter.predict("きかい", 1, context)[0].text)).toEqual([
      "機械",
      "機会",
    ]);
  });

  test("of any text is never part of the result", () => {
    fc.assert(
      fc.property(lines, lines, (context, line) => {
        expect(readingOf(converter.convert(line, { context, candidates: 2 }))).toBe(normalizeReading(line));
      }),
      { seed: 1 },
    );
  });
});

describe("predict", () => {
  const predict = (prefix: string) => converter.predict(prefix, 30).map(({ text }) => text);

  test("completes a word, and the last word of a sentence", () => {
    expect(predict("ありが")[0]).toBe("ありがとう");
    expect(predict("きょうはいいてん")[0]).toBe("今日はいい天気");
    expect(converter.predict("とう", 7).map(({ reading }) => reading.slice(0, 2))).toEqual(
      Array(7).fill("とう"),
    );
  });

  test("never suggests a blocked word, which still converts", () => {
    expect(predict("じさ").length).toBeGreaterThan(5);
    expect(predict("じさ").join()).not.toContain("自殺");
    expect(convert("じさつ")).toBe("自殺");
  });
});
