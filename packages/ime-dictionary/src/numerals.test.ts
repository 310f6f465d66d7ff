import fc from "fast-check";
import { expect, test } from "vitest";
import { inMyriads, MAX_NUMERAL, parseNumeral, toKanjiNumeral } from "./numerals.ts";

test.each([
  [0n, "〇"],
  [10n, "十"],
  [2026n, "二千二十六"],
  [10_000n, "一万"],
  [100_010_001n, "一億一万一"],
])("%i is %s", (value, kanji) => {
  expect(toKanjiNumeral(value)).toBe(kanji);
});

test("every way of writing a number reads back as that number", () => {
  fc.assert(
    fc.property(fc.bigInt(1n, MAX_NUMERAL), (value) => {
      const forms = [
        toKanjiNumeral(value),
        toKanjiNumeral(value, true),
        inMyriads(value, String),
        value.toLocaleString("en"),
      ];
      expect(forms.map(parseNumeral)).toEqual(forms.map(() => value));
    }),
    { seed: 1 },
  );
});

test("units out of order are no number", () => {
  expect(["十百", "一万二億", "千千"].map(parseNumeral)).toEqual([undefined, undefined, undefined]);
});
