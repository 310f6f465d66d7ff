import { expect, test } from "vitest";
import { convert } from "../index.ts";

const write = (text, format, options = {}) => convert(text, { mode: "reverse", format, ...options });

test("ruby goes over the kanji alone, and the text is escaped", () => {
  expect(write("取り扱う", "ruby")).toBe("<ruby>取<rt>と</rt></ruby>り<ruby>扱<rt>あつか</rt></ruby>う");
  expect(write(`<script>"&'</script>と山`, "ruby")).toBe(
    "&lt;script&gt;&quot;&amp;&#39;&lt;/script&gt;と<ruby>山<rt>やま</rt></ruby>",
  );
});

test.each([
  ["お父さんと陰キャ", "お父(とう)さんと陰(いん)キャ"],
  ["2人で3本", "2人(ふたり)で3本(ぼん)"],
  ["霞ヶ関の人々", "霞ヶ関(かすみがせき)の人々(ひとびと)"],
  ["ｶﾞｽと溫泉", "ｶﾞｽと溫泉(おんせん)"],
  ["`漢字` と漢字", "`漢字` と漢字(かんじ)"],
])("%s in brackets is %s", (text, brackets) => {
  expect(write(text, "brackets")).toBe(brackets);
});

test.each([
  ["私は東京へ行く。", "watashi wa tōkyō e iku."],
  ["こんにちは、母は本を読んだ", "konnichiwa, haha wa hon o yonda"],
  ["まー私が", "mā watashi ga"],
  ["学校には行きませんでした", "gakkō ni wa ikimasen deshita"],
  ["「ラーメン」を食べましょう！", '"rāmen" o tabemashō!'],
  ["井上さんは子牛と湖を思う", "inoue san wa koushi to mizuumi o omou"],
  ["お母さんとお兄さんと先生の場合", "okāsan to oniisan to sensei no baai"],
  ["原因は今夜の抹茶、ちょっと待って", "gen'in wa kon'ya no matcha, chotto matte"],
  ["パーティー、フォーク、ウィキ、チェック、ヴァイオリン", "pātī, fōku, wiki, chekku, vaiorin"],
  ["Wi-Fiは50%（約1,200円）でconstructor", "Wi-Fi wa 50% (yaku 1,200 en) de constructor"],
])("%s in romaji is %s", (text, romaji) => {
  expect(write(text, "romaji")).toBe(romaji);
});

test.each([
  [{ romajiSystem: "kunrei" }, "huzi wa tôkyô e tuzuku"],
  [{ romajiSystem: "nihon" }, "huzi ha tôkyô he tuduku"],
  [{ longVowels: "circumflex" }, "fuji wa tôkyô e tsuzuku"],
  [{ longVowels: "kana" }, "fuji wa toukyou e tsuzuku"],
  [{ longVowels: "double" }, "fuji wa tookyoo e tsuzuku"],
  [{ longVowels: "none" }, "fuji wa tokyo e tsuzuku"],
])("romaji with %j", (options, romaji) => {
  expect(write("富士は東京へ続く", "romaji", options)).toBe(romaji);
});

test("every kana has Latin letters", () => {
  const kana = Array.from({ length: 86 }, (_, i) => String.fromCharCode(0x3041 + i)).filter(
    (one) => one !== "っ",
  );
  expect(kana.filter((one) => !/^[a-z]+$/.test(write(one, "romaji")))).toEqual([]);
});

test("a slug is small ASCII with hyphens", () => {
  expect(write("【2026年】東京のCafé・原因は？", "slug")).toBe("2026-nen-tokyo-no-cafe-genin-wa");
});

test("a format of readings is refused for a conversion", () => {
  expect(() => convert("あめ", { format: "ruby" })).toThrow(/expected --reverse/);
});
