import fc from "fast-check";
import { expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { Composer, Converter, defaultRomajiTable, RomajiTable, slotsOf } from "../index.ts";

const table = defaultRomajiTable();

test.each([
  ["kani kanni kan'i kaxni", "かに かんい かんい かんい"],
  ["konnichiha konnnichiha", "こんいちは こんにちは"],
  ["pan to hon", "ぱん と ほん"],
  ["sukkkkoi", "すっっっこい"],
  ["xtu la vu di du thi", "っ ぁ ゔ ぢ づ てぃ"],
  ["[a-,z/.]", "「あー、・。」"],
  ["shimbun sampo matcha", "しんぶん さんぽ まっちゃ"],
  ["www", "www"],
  ["aky", "あky"],
])("the table turns %s into %s", (keys, kana) => {
  expect(table.transliterate(keys)).toBe(kana);
});

test.each([
  ["konnichiha", "こんにちは"],
  ["konnichiwa", "こんにちは"],
  ["onna", "おんな"],
  ["kinyoubi", "きんようび"],
  ["kinyuu", "きにゅう"],
  ["genninn", "げんいん"],
  ["kani", "かに"],
  ["kawa", "かわ"],
  ["tōkyō", "とうきょう"],
  ["ōsaka", "おおさか"],
  ["kōhī", "こーひー"],
  ["samma", "さんま"],
  ["kin-en", "きんえん"],
  ["tanaka-san", "たなかさん"],
  ["ra-men", "らーめん"],
])("the lattice reads %s as %s", (keys, kana) => {
  expect(new Converter().chooseReading(slotsOf(keys, table, true))).toBe(kana);
});

test("the composer shows waiting keys, takes them back, and lets a capital start Latin input", () => {
  const composer = new Composer(table);
  composer.type("honky");
  expect([composer.kana, composer.pending]).toEqual(["ほん", "ky"]);
  composer.backspace();
  composer.type("an");
  expect(composer.reading).toBe("ほんかん");
  composer.type("Data");
  expect(composer.reading).toBe("ほんかんData");
  composer.clear();
  composer.type("a");
  expect(composer.reading).toBe("あ");
});

test("a user's table may put keys back, even in a loop", () => {
  const own = new RomajiTable("# two strokes\r\nk\t\tか\r\nかl\tが\r\nか\tか\r\nx\t\ty\r\ny\t\tx\r\n");
  expect(own.transliterate("klk")).toBe("がか");
  expect(own.transliterate("x")).toHaveLength(1);
});

test("a table may be quoted or decomposed, but not swapped", () => {
  expect(new RomajiTable('"ji"\t"し\u3099"').transliterate("ji")).toBe("じ");
  expect(() => new RomajiTable("か\tka")).toThrow(/swapped/);
});

test("a table of too many rules is refused", () => {
  const rows = Array.from({ length: 100_001 }, (_, i) => `${i}\tあ`);
  expect(() => new RomajiTable(rows.join("\n"))).toThrow("the limit of 100,000 rules");
});

test("a bad row is reported with its line, and any text gives a table or an InputError", () => {
  expect(() => new RomajiTable("a\tあ\nka か")).toThrow(expect.objectContaining({ place: { line: 2 } }));
  const text = fc.string({ unit: fc.constantFrom(..."ab\t\t\nあ#") });
  fc.assert(
    fc.property(text, text, (source, keys) => {
      expect(resultOrRefusal(() => new RomajiTable(source).transliterate(keys))).toBeTypeOf("string");
    }),
    { seed: 1, numRuns: 500 },
  );
});
