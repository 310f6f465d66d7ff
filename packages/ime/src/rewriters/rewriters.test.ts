import { expect, test } from "vitest";
import { Converter } from "../index.ts";

const converter = new Converter();
const NEW_YEARS_EVE = new Date(2026, 11, 31, 15, 4);
const candidates = (reading: string, now = NEW_YEARS_EVE) =>
  converter.convert(reading, { candidates: Infinity, now })[0].candidates;
const texts = (reading: string) => candidates(reading).map(({ text }) => text);

test.each([
  ["いちまんにせん", "一万二千", ["12000", "12,000", "1万2000", "１２０００", "壱萬弐千"]],
  ["1234", "1234", ["千二百三十四", "1,234", "一二三四"]],
  ["さんにんで", "三人で", ["3人で", "３人で"]],
  ["12", "12", ["⑫", "Ⅻ"]],
  ["あしたは", "明日は", ["2027/01/01は", "2027年1月1日は", "令和9年1月1日は", "金曜日は"]],
  ["らいげつ", "来月", ["2027年1月"]],
  ["きょねん", "去年", ["2025年", "令和7年"]],
  ["いま", "今", ["15:04", "午後3時4分"]],
  ["1+2*3=", "1+2*3=", ["7", "1+2*3=7"]],
  ["=（１ー４）・2^2", "=（１ー４）・2^2", ["-0.75"]],
  ["0.1+0.2=", "0.1+0.2=", ["0.3"]],
  ["2^3^2=", "2^3^2=", ["512"]],
  ["やじるし", "矢印", ["→"]],
  ["かおもじ", "顔文字", ["(^_^)"]],
  ["ねこ", "猫", ["🐈"]],
])("%s stays %s, and gains %j", (reading, best, gained) => {
  expect(texts(reading)[0]).toBe(best);
  expect(texts(reading)).toEqual(expect.arrayContaining(gained));
});

test.each(["1/0=", "1+=", "(1+2=", "1 2=", "a^0=", "1^a="])("%s has no result", (reading) => {
  expect(candidates(reading).filter(({ description }) => description === "計算結果")).toEqual([]);
});

test.each([
  [1989, 1, 7],
  [1989, 1, 8],
  [2019, 4, 30],
  [2019, 5, 1],
  [2020, 1, 1],
])("%d-%d-%d is in the era that Intl gives", (year, month, day) => {
  const now = new Date(year, month - 1, day, 12);
  const parts = { era: "long", year: "numeric", month: "long", day: "numeric" } as const;
  expect(candidates("きょう", now).map(({ text }) => text)).toContain(
    now.toLocaleDateString("ja-JP-u-ca-japanese", parts),
  );
});

test("a decimal and a name are not rewritten as numbers", () => {
  expect(texts("3.14")).toEqual(["3.14"]);
  expect(texts("みかわ")).not.toContain("3河");
});

test("a fortune holds for its day and varies between days", () => {
  const fortune = (day: number, hour: number) =>
    candidates("おみくじ", new Date(2026, 0, day, hour)).find(
      ({ description }) => description === "今日の運勢",
    )?.text;
  expect(fortune(5, 1)).toMatch(/[吉凶]$/);
  expect(fortune(5, 23)).toBe(fortune(5, 1));
  expect(new Set(Array.from({ length: 40 }, (_, day) => fortune(day, 12))).size).toBeGreaterThan(3);
});
