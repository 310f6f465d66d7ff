import { expect, test } from "vitest";
import { drawn, newSession, type } from "../testing/keys.ts";
import { History } from "./history.ts";

function user() {
  const history = new History();
  const session = newSession(history);
  return {
    entries: (kind?: string) => history.filter(([found]) => kind === undefined || found === kind),
    type: (script: string) => type(session, script),
    /** The conversion of some romaji, which is then thrown away. */
    sees(romaji: string) {
      const shown = drawn(type(session, `${romaji}<space>`));
      type(session, "<escape><escape>");
      return shown.replace(/[[\]]/g, "");
    },
    /** Steps the first segment to a text, and commits. */
    picks(romaji: string, text: string) {
      let screen = type(session, `${romaji}<space>`);
      for (let i = 0; i < 50 && screen.preedit?.segments[0].text !== text; i++)
        screen = type(session, "<space>");
      expect(type(session, "<enter>").committed).toContain(text);
    },
  };
}

test("a choice comes first next time, with other particles too, until another is made", () => {
  const { sees, picks } = user();
  expect(sees("kishaha")).not.toBe("喜捨は");
  picks("kishaga", "喜捨が");
  expect([sees("kishaga"), sees("kishaha"), sees("kisha")]).toEqual(["喜捨が", "喜捨は", "喜捨"]);
  picks("kishaga", "記者が");
  expect([sees("kishaga"), sees("kishaha")]).toEqual(["記者が", "記者は"]);
});

test("a choice is kept with its neighbours", () => {
  const { sees, picks } = user();
  picks("kishagatoru", "喜捨が");
  picks("kishagahanasu", "記者が");
  expect(`${sees("kishagatoru")} ${sees("kishagahanasu")}`).toMatch(/^喜捨が\S+ 記者が/);
});

test("a new cut is learned, and so is going back", () => {
  const { sees, type, entries } = user();
  type("watashihagakkouni<space><shift-left><enter>");
  expect(sees("watashihagakkouni")).toMatch(/^私\|/);
  type("watashihagakkouni<space><shift-right><enter>");
  expect(sees("watashihagakkouni")).toBe("私は|学校に");
  expect(entries("cut")).toEqual([]);
});

test("what the converter gets right is kept only as a phrase to suggest", () => {
  const { type, entries } = user();
  type("watashihagakkouni<space><enter>");
  expect(entries()).toEqual([["phrase", "わたしはがっこうに", "私は学校に"]]);
  expect(type("wata").menu?.page[0].text).toBe("私は学校に");
  expect(type("<tab><enter>").committed).toBe("私は学校に");
});

test("a phrase with a blocked word is not suggested again", () => {
  const { type } = user();
  expect(type("jisatsuwofusegu<space><enter>").committed).toBe("自殺を防ぐ");
  expect(type("jisa").menu?.page.map(({ text }) => text)).not.toContain("自殺を防ぐ");
});

test("dates, sums, unconverted keys and phrases with digits are not kept", () => {
  const { type, entries } = user();
  let screen = type("kyou<space>");
  while (!/\d/.test(drawn(screen))) screen = type("<space>");
  type("<enter>1+1=<space><space><enter>himitsunokotoba<enter>bangouha1234<space><enter>");
  expect(entries()).toEqual([]);
});

test("Ctrl-Delete forgets the candidate in focus", () => {
  const { sees, picks, type, entries } = user();
  const before = sees("kishaga");
  picks("kishaga", "喜捨が");
  type("kishaga<space><ctrl-delete><escape>");
  expect([sees("kishaga"), entries()]).toEqual([before, []]);
});
