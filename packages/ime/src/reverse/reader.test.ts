import fc from "fast-check";
import { expect, test } from "vitest";
import { Converter, readingOf, readUserDictionary, textOf } from "../index.ts";

const converter = new Converter();
const wordsOf = (text: string) => converter.reverse(text).flatMap(({ words }) => words);

test.each([
  ["東京駅で3時に待ち合わせる。", "とうきょうえきで3じにまちあわせる。"],
  ["#1 の Q&A", "#1 の Q&A"],
  ["PDF をコピーした😀", "PDF をこぴーした😀"],
  ["学校へ行った。会議を行った。", "がっこうへいった。かいぎをおこなった。"],
  ["全く厳しかった", "まったくきびしかった"],
  ["何を何で買う", "なにをなんでかう"],
  ["行った方がいい。あの方が先生です。", "いったほうがいい。あのかたがせんせいです。"],
  ["〆切", "しめきり"],
  ["食べた後で", "たべたあとで"],
  ["鉛筆を2本と三百円", "えんぴつを2ほんとさんびゃくえん"],
  ["4月1日から1日に3回", "4がつついたちから1にちに3かい"],
  ["3分の1と2割5分", "3ぶんの1と2わり5ぶ"],
  ["何匹か数日", "なんびきかすうじつ"],
  ["10分野の3本部", "10ぶんやの3ほんぶ"],
  ["三重の八百屋で百合を十分に買う", "みえのやおやでゆりをじゅうぶんにかう"],
  ["10分後に着く。数年後、食べた後で", "10ぷんごにつく。すうねんご、たべたあとで"],
  ["4月付で異動", "4がつづけでいどう"],
  ["早く中に入れ", "はやくなかにはいれ"],
  ["お忙しい中、会議中に一晩中", "おいそがしいなか、かいぎちゅうにひとばんじゅう"],
  ["山田家の墓と専門家と吉野家", "やまだけのはかとせんもんかとよしのや"],
  ["保険会社。今日会社に行く", "ほけんがいしゃ。きょうかいしゃにいく"],
  ["陰キャ", "いんきゃ"],
  ["⽇本の⼈⼝と⻑野", "にほんのじんこうとながの"],
  ["黑い溫泉と學校", "くろいおんせんとがっこう"],
  ["葛\u{e0100}飾のｶﾞｽといすゞ", "かつしかのがすといすず"],
  ["50%", "50%"],
])("%s is read %s", (text, reading) => {
  expect([readingOf(converter.reverse(text)), converter.readingOf(text)]).toEqual([reading, reading]);
});

test("a word holds its endings, and a phrase of the dictionary is taken apart", () => {
  const words = wordsOf("具体的には気を付けて食べました");
  expect(words.map(({ text }) => text)).toEqual(["具体的", "に", "は", "気", "を", "付けて", "食べました"]);
  expect(words.at(-1)).toEqual({
    text: "食べました",
    reading: "たべました",
    pronunciation: "たべました",
    partOfSpeech: "verb",
    furigana: [{ text: "食", reading: "た" }, { text: "べました" }],
  });
});

test.each([
  ["こんにち\t今日\t名詞", "今日は晴れ", "こんにちははれ"],
  ["とうかいりん\t東海林\t姓", "東海林さん", "とうかいりんさん"],
  ["あずま\t東\t姓", "東さんは東京へ", "あずまさんはとうきょうへ"],
  ['やじるし\t→\t名詞\nくおーと\t"\t記号', '"右"→', '"みぎ"→'],
])("with the user's %j, %s is read %s", (source, text, reading) => {
  expect(readingOf(new Converter({ userWords: readUserDictionary(source) }).reverse(text))).toBe(reading);
});

test("any text is covered, as it is written, by segments, words and furigana", () => {
  const pieces =
    "今日 は 食べ 取り扱い 々 ゞ ヶ ｶﾞ ﾞ \u3099 \u{e0100} ⽇ 溫 \u{2f800} 𠮷 \ud800 3 本 家 後 っ ー 。 a 😀".split(
      " ",
    );
  const unit = fc.constantFrom(...pieces, " ", "\t");
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit, maxLength: 12 }), fc.string({ unit: "binary" })), (line) => {
      const words = wordsOf(line);
      expect(textOf(converter.reverse(line))).toBe(line);
      expect(textOf(words.flatMap(({ furigana }) => furigana))).toBe(line);
      expect(readingOf(words)).toBe(readingOf(converter.reverse(line)));
      for (const { reading, pronunciation } of words) expect(pronunciation).toHaveLength(reading.length);
    }),
    { seed: 1, numRuns: 400 },
  );
});
