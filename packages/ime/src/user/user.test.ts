import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { Converter, readingOf, readModel, readUserDictionary, textOf, writeModel } from "../index.ts";

const withWords = (source: string) => new Converter({ userWords: readUserDictionary(source) });

describe("user dictionaries", () => {
  test.each([
    ["ぽぐる\t歩具る\t動詞ラ行五段", "ぽぐった", "歩具った"],
    ["ぽぐる\t歩具る\tら行五段", "ぽぐらない", "歩具らない"],
    ["ぽぐ\t歩具\t一段動詞", "ぽぐられます", "歩具られます"],
    ["ぽぐい\t歩具い\t形容詞", "ぽぐかった", "歩具かった"],
    ["ぽぐ\t歩具\tさ変名詞", "ぽぐしました", "歩具しました"],
    [
      "!Microsoft IME Dictionary Tool\r\n!Version:\r\n\r\nヴぃぽ\t美歩\t地名その他\r\n",
      "ゔぃぽへいく",
      "美歩へ行く",
    ],
    ["# names\nたかなし\t鷹那司\t姓\ta friend", "たかなしさんがきた", "鷹那司さんが来た"],
    ["きしゃ\t騎社\t名詞", "きしゃにきく", "騎社に聞く"],
    ["めあど\ta@example.com\t短縮よみ", "めあど", "a@example.com"],
    ["めあど\ta@example.com\t短縮よみ", "めあどをおしえて", "メアドを教えて"],
    ["せん1\t線甲\t名詞", "せん1をひく", "線甲を引く"],
  ])("%j turns %s into %s", (source, reading, text) => {
    expect(textOf(withWords(source).convert(reading))).toBe(text);
  });

  test.each([
    ["その他自立語", "名詞"],
    ["建築物", "組織"],
    ["か行", "動詞カ行五段"],
    ["ら行変格", "動詞ラ変"],
    ["副詞ﾄさ変", "副詞"],
    ["副詞的名詞", "名詞"],
    ["時間助数詞", "助数詞"],
    ["英字", "アルファベット"],
  ])("MS-IME's %s is %s", (name, wordClass) => {
    expect(readUserDictionary(`ぽぐ\t歩具\t${name}`)[0].wordClass).toBe(wordClass);
  });

  test("Mozc's export loads whole, with its words just as they are", () => {
    const words = ["　", " ", "々", '"', '""', '"引用"', "a b ", "#"];
    const rows = words.map((text) => `きごう\t${text}\t記号\t`);
    const source = [...rows, "々\t同の字点\t品詞なし\ta note"].join("\n");
    expect(readUserDictionary(source).map(({ text }) => text)).toEqual([...words, "同の字点"]);
    expect(textOf(withWords("すぺーす\t　\t短縮よみ").convert("すぺーす"))).toBe("　");
  });

  test.each([
    ['"あ"\t"亜"\t"名詞"', "亜"],
    ['あ\t"""亜"""\t名詞\t', '"亜"'],
    ["あ \t 亜 \t 名詞", "亜"],
  ])("a spreadsheet's %j is the word %s", (source, text) => {
    expect(readUserDictionary(source)).toEqual([{ reading: "あ", text, wordClass: "名詞" }]);
  });

  test("a word that is only for suggestions is predicted, and changes no conversion", () => {
    const converter = withWords("あめ\t雨天中止です\tサジェストのみ");
    expect(converter.predict("あ", 1)[0].text).toBe("雨天中止です");
    expect(textOf(converter.convert("あめがふる。"))).toBe("雨が降る。");
  });

  test("a suppressed word is gone from conversion, candidates and prediction", () => {
    const converter = withWords("あめ\t雨\t抑制単語");
    const [{ candidates }] = converter.convert("あめ", { candidates: Infinity });
    const texts = [...candidates, ...converter.predict("あめ", 50), ...converter.lookUp("あめ")].map(
      ({ text }) => text,
    );
    expect(texts).toContain("飴");
    expect(texts).not.toContain("雨");
  });

  test("a user's word is predicted, and read back", () => {
    const converter = withWords("ぽぐぽぐやま\t歩具山\t地名");
    expect(converter.predict("ぽぐ", 1)[0].text).toBe("歩具山");
    expect(readingOf(converter.reverse("歩具山に登る"))).toBe("ぽぐぽぐやまにのぼる");
  });

  test.each([
    ["あ\t亜\t名詞\nあ 亜 名詞", /expected a reading, a word and its class/, 2],
    ["あ\t亜\t名刺", /the class is "名刺"/, 1],
    ["亜細亜\tあじあ\t名詞", /swapped/, 1],
  ])("%j is refused", (source, message, line) => {
    expect(() => readUserDictionary(source)).toThrow(
      expect.objectContaining({ message: expect.stringMatching(message), place: { line } }),
    );
  });

  test("any text gives words that convert, or an InputError", () => {
    const unit = fc.constantFrom(
      "る",
      "あ",
      "来る",
      "\t",
      "\t",
      "\n",
      '"',
      "#",
      "動詞カ変",
      "動詞一段",
      "形容詞",
      "短縮よみ",
      " ",
    );
    fc.assert(
      fc.property(fc.string({ unit }), (source) => {
        expect(resultOrRefusal(() => withWords(source).convert("あるく"))).not.toHaveLength(0);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe("models", () => {
  const model = {
    words: [{ reading: "ぽぐ", text: "歩具", leftId: 1847, rightId: 1847, cost: 5000 }],
    wordWeights: new Map([["あめ\t飴", -6000]]),
    contextWeights: new Map([["飴が", -100]]),
  };
  const source = writeModel(model);

  test("are read as written, and change the conversion", () => {
    expect(readModel(source)).toEqual(model);
    expect(textOf(new Converter({ model }).convert("ぽぐとあめ"))).toBe("歩具と飴");
  });

  test("of the first release open whole, and convert as they did", () => {
    const saved = readFileSync(new URL("../testing/version-1.model", import.meta.url), "utf8");
    expect(writeModel(readModel(saved))).toBe(saved);
    const converter = new Converter({ model: readModel(saved) });
    expect(textOf(converter.convert("たかなしさんがきた。こーひーとりんごをかう"))).toBe(
      "鷹那司さんが来た。珈琲と林檎を買う",
    );
  });

  test("of another version, or cut short, are refused", () => {
    expect(() => readModel(source.replace("ime-model 1", "ime-model 2"))).toThrow(/version 2; expected 1/);
    expect(() => readModel(source.slice(0, -9))).toThrow(/cut short/);
  });

  test("with any damage convert, or give an InputError", () => {
    const patch = fc.constantFrom("", "0", "999", "-", ".5", "null", '"', "\\t", "e9");
    fc.assert(
      fc.property(fc.nat(source.length), fc.nat(3), patch, (at, cut, text) => {
        const damaged = source.slice(0, at) + text + source.slice(at + cut);
        const convert = () =>
          new Converter({ model: readModel(damaged) }).convert("ぽぐとあめ", { candidates: 3 });
        expect(resultOrRefusal(convert)).not.toHaveLength(0);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
