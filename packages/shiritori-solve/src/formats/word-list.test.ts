import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Dictionary } from "../dictionary.ts";
import { LAYOUTS, type Layout, parseWords } from "./word-list.ts";

const keysOf = (text: string, layout?: Layout) =>
  new Dictionary(parseWords(text, layout)).resolve({}).words.map(({ key }) => key);

test.each([
  "cat\nsea lion\n",
  "# animals\r\n  * Cat \r\n\r\n  * sea lion",
  "1. cat\n2. sea lion",
  '"cat"\n"sea lion"',
  "cat, sea lion",
  "cat\t120\nsea lion\t7",
  "Zoo;;\nid;Word;note\n1;cat;small\n2;sea lion;loud",
])("reads %j", (text) => expect(keysOf(text)).toEqual(["cat", "sealion"]));

test.each([
  "ねこ\nコアラ",
  "ねこ　コアラ",
  "ねこ、こあら",
  "猫 (ねこ)\nｺｱﾗ",
  "猫 ねこ\nコアラ",
  "猫\tねこ\nコアラ\tこあら",
  "ねこ,猫\nこあら,",
  "読み,単語\nねこ,猫\n,コアラ",
])("reads %j", (text) => expect(keysOf(text)).toEqual(["ねこ", "こあら"]));

test("several words on each of several lines need a layout", () => {
  const text = "Korea, South\nSudan, South";
  expect(() => keysOf(text)).toThrow("--input-format");
  expect(() => keysOf("いか かに\nにわ わに")).toThrow("--input-format");
  expect(keysOf(text, "lines")).toEqual(["koreasouth", "sudansouth"]);
  expect(keysOf(text, "words")).toEqual(["korea", "south", "sudan"]);
});

test("any text gives words or an InputError", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ab1 ,;*#()"\n\tあゃーん猫゛ゞ😀', "word") });
  const property = fc.property(texts, fc.constantFrom(undefined, ...LAYOUTS), (text, layout) => {
    try {
      keysOf(text, layout);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
