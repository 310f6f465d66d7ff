import fc from "fast-check";
import { expect, test } from "vitest";
import { convert, LineConverter, RomajiTable } from "./index.ts";

test.each([
  ["kyouhaiitenkidesune", "今日はいい天気ですね"],
  ["watashi wa gakusei desu.", "私 は 学生 です。"],
  ["tōkyō de shimbun o yomu", "東京 で 新聞 を 読む"],
  ["kin’youbi", "金曜日"],
  ["ra-menwotabetai? hontouni!", "ラーメンを食べたい? 本当に!"],
  ["3.5bai, 1,000en", "3.5倍、 1,000円"],
  ["[hai] **daiji** (yotei) sugoi😀", "「はい」 **大事** (予定) すごい😀"],
  ["- [ ] 1. kaimono", "- [ ] 1. 買い物"],
  ["a. yotei", "a. 予定"],
  ["git commit wo suru", "git commit を する"],
  ["npm run build no mae ni", "npm run build の 前 に"],
  ["hello sekai", "hello 世界"],
  ["name: yamada", "name: 山田"],
  ["この node をつかう", "この node を使う"],
  ["See the note. kyouha ame desu.", "See the note. 今日は 雨 です。"],
  ["Tokyo he iku", "Tokyo へ 行く"],
  ["PDF o insatsu suru", "PDF を 印刷 する"],
  ["Kyoto e itte, Nara o mita", "Kyoto へ 行って、 Nara を 見た"],
  ["`npm` o tsukau", "`npm` を 使う"],
  ["1) e o kaku", "1) 絵 を 描く"],
  ["API no tesuto", "API の テスト"],
  ["GitHub de rebase suru", "GitHub で rebase する"],
  ["meeting ha 3ji kara", "meeting は 3時 から"],
  ["no-to to pen", "ノート と ペン"],
  ["1.ame", "1.雨"],
  ['![gazou](がぞう/ねこ.png "neko")', '![画像](がぞう/ねこ.png "neko")'],
  ["[setsumei][ame] yama[^ame]", "[説明][ame] 山[^ame]"],
  ["きょうはsrc/めも.tsをみる", "今日はsrc/めも.tsを見る"],
  ["ぱすはC:\\たろう\\めも.txtです", "パスはC:\\たろう\\めも.txtです"],
  ["~/binをみる ~/あめ/ゆき", "~/binを見る ~/あめ/ゆき"],
  ["# ```\nyama", "# ```\n山"],
  ["あめ/ゆき", "雨/雪"],
  ["ねだんは$5と$10です", "値段は$5と$10です"],
  ["---\nyama\n---", "---\n山\n---"],
  ["- yama\n\n    sora", "- 山\n\n    空"],
  ["yama\n\tsora\n\n\tうみ", "山\n\t空\n\n\t海"],
  ["sushiをたべる", "sushiを食べる"],
  ["[setsumei](https://example.com/made) `ame あめ` あめ", "[説明](https://example.com/made) `ame あめ` 雨"],
  [
    "https://example.com/ねこ https://example.comをみる",
    "https://example.com/ねこ https://example.comを見る",
  ],
])("%s gives %s", (line, text) => {
  expect(convert(line)).toBe(text);
});

test.each([
  "Please see the note in the readme.",
  "I made a note",
  "I ate a banana.",
  "The sushi was made in Japan.",
  "see you soon",
  "TODO: rename the repo",
  "done",
  "## to do",
  "no idea",
  "buy a banana, tomato, sake",
  "to-do",
  "name,age,date",
  "sudo apt install foo",
  "git rebase -i origin/main",
  "$ echo konnichiha",
  "const ame = kasa;",
  "$ame = yuki$ <code>ame</code>",
  "たろう@example.com www.example.com/ねこ HTTPS://EXAMPLE.COM/ねこ @たろう #たぐ",
  'しりょう/かいぎ.txt めも.md \\\\さーば\\めも "C:\\Program Files\\あぷり"',
  '[ame]: ./あめ "ame"',
  "---\nlayout: memo\ntags:\n  - ame\n---",
  "Code:\n\n    ame\n\n\tyama あめ",
  "> ```\n> ame\n> ```\n- ~~~\n  ame\n  ~~~",
  "```\n```sh\name\n```",
  "$$\nma\n$$\n<pre>\name\n</pre>",
  "Tokyo Osaka",
  "x = a + 1",
  "3.14 2024-01-05 10:30 1,000 1e3",
  "sushi.io i.e. sha256 e2e -a --no-ame .ame ame_ame ame() @ame #ame ame@example.com",
  "~/めも/あめ.txt [[あめ]] <a title='あめ'>",
  "```\name あめ\n~~~\name\n```",
  "\t \n\n---",
])("%j stays as typed", (text) => {
  expect(convert(text)).toBe(text);
});

test("conversion goes on after a fence", () => {
  expect(convert("~~~\nyama\n~~~\nyama")).toBe("~~~\nyama\n~~~\n山");
});

test.each([
  ["hon wo nisatsu", "ほん を にさつ"],
  ["a i u e o", "あ い う え お"],
  ["sha shi shu she sho", "しゃ し しゅ しぇ しょ"],
  ["file z/z/", "file ・・"],
  ["vi-nasu", "ゔぃーなす"],
  ["ｶﾞｽ onna", "ガス おんな"],
])("kana mode turns %s into %s", (line, kana) => {
  expect(convert(line, { mode: "kana" })).toBe(kana);
});

test("a table of the user's replaces the default", () => {
  const romajiTable = new RomajiTable("kz\tかん\nji\tじ\n;\tっ\nki\tき\nte\tて\n");
  expect(convert("kzji ki;te ame", { mode: "kana", romajiTable })).toBe("かんじ きって ame");
});

test("prediction looks past unfinished keys", () => {
  expect(convert("arigat", { mode: "predict", candidates: 1 })).toBe("ありがとう");
});

test("any line gives segments that join up, and its digits and capitals survive", () => {
  const convertLine = new LineConverter({ candidates: 2 });
  const unit = fc.constantFrom(..."aonnkyōw'-.,[]()`~/:  \t1Aあ雨<>*", "zu", "://", "😀", "\u0304");
  const kept = (text: string) => text.replace(/[^1A\s😀]/gu, "");
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit, maxLength: 24, size: "max" }), fc.string({ unit: "binary" })),
      (line) => {
        const { reading, text, segments } = convertLine.forFile()(line);
        expect(segments.map((segment) => segment.text).join("")).toBe(text);
        expect(kept(reading)).toBe(kept(line));
      },
    ),
    { seed: 1, numRuns: 600 },
  );
});
