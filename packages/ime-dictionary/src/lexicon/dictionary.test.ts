import fc from "fast-check";
import { expect, test } from "vitest";
import { compileDictionary } from "../compile/dictionary.ts";
import { toKatakana } from "../kana.ts";
import { systemDictionary } from "../load.ts";
import { packSections, unpackSections } from "../sections.ts";
import { packEntries, unpackEntries } from "../source/words.ts";
import { Dictionary } from "./dictionary.ts";

const IDS = 11;
const id = fc.nat(IDS - 1);
const textOf = (letters: string) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
const entry = fc
  .record({
    reading: textOf("あいんー"),
    kanji: textOf("亜𠮷山"),
    form: fc.nat(2),
    leftId: id,
    rightId: id,
    cost: fc.nat(32767),
  })
  .map(({ kanji, form, ...rest }) => ({
    ...rest,
    text: [kanji, rest.reading, toKatakana(rest.reading)][form],
  }));
const entries = fc
  .array(entry, { minLength: 1, maxLength: 60, size: "max" })
  .map((list) => list.sort((a, b) => Number(a.reading > b.reading) - Number(a.reading < b.reading)));
const matrix = fc.uint16Array({ minLength: IDS * IDS, maxLength: IDS * IDS, max: 3 });

const tables = {
  startPenalties: Array(IDS).fill(0),
  endPenalties: Array(IDS).fill(0),
  segmenter: { earlierClasses: [], laterClasses: [], splits: [] },
  romaji: "",
  wordClasses: [],
  singleKanji: [],
  symbols: [],
  emoticons: [],
  emoji: [],
};

test("the committed form keeps every entry", () => {
  fc.assert(
    fc.property(entries, (list) => void expect(unpackEntries(packEntries(list))).toEqual(list)),
    { seed: 1, numRuns: 30 },
  );
});

test("the run-time form finds what a scan of the entries finds", () => {
  fc.assert(
    fc.property(entries, matrix, (list, costs) => {
      const { sections } = compileDictionary(list, costs, tables, {
        oldForms: "",
        newForms: "",
        onReadings: [],
      });
      const dictionary = new Dictionary(unpackSections(packSections(sections)));
      const unpack = (numbers: number[]) =>
        numbers.map((number) => JSON.stringify(dictionary.entry(number))).sort();
      const scan = (field: "reading" | "text", value: string) =>
        list
          .filter((other) => other[field] === value)
          .map(({ reading, text, leftId, rightId, cost }) =>
            JSON.stringify({ reading, text, leftId, rightId, cost }),
          )
          .sort();
      for (const { reading, text } of list) {
        expect(unpack(dictionary.entriesRead(reading))).toEqual(scan("reading", reading));
        expect(unpack(dictionary.entriesWritten(text))).toEqual(scan("text", text));
      }
      expect(dictionary.entriesRead("う")).toEqual([]);
      expect(tables.endPenalties.flatMap((_, row) => [...dictionary.connections.after(row)])).toEqual([
        ...costs,
      ]);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("the built dictionary holds Mozc's words, and EDICT's besides", () => {
  const dictionary = systemDictionary();
  expect(dictionary.costs.length).toBeGreaterThan(1_154_405);
  expect(dictionary.entriesWritten("天は二物を与えず")).toHaveLength(1);
  expect(dictionary.connections.size).toBe(2655);
  expect(dictionary.entriesRead("あめ").map((number) => dictionary.entry(number))).toContainEqual({
    reading: "あめ",
    text: "雨",
    leftId: 1847,
    rightId: 1847,
    cost: 3670,
  });
});
