import { statSync } from "node:fs";
import { join } from "node:path";
import { Converter, readModel, textOf } from "@karakuri/ime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { refusalOf } from "../../../test/support/fuzz.ts";
import { runTool, workFolder } from "../../../test/support/run.ts";
import { train, writeModel } from "./index.ts";

async function converterFor(...lines: string[]) {
  const converter = new Converter({ model: readModel(writeModel((await train(lines)).model)) });
  return (reading: string) => textOf(converter.convert(reading));
}

test("a spelling in plain text carries over to new sentences, and leaves others alone", async () => {
  const convert = await converterFor("昼には林檎を一つ食べた。Then we left.");
  expect(textOf(new Converter().convert("りんごをかう"))).not.toContain("林檎");
  expect(convert("りんごをかう")).toBe("林檎を買う");
  expect(convert("あしたかれとあいます")).toBe("明日彼と会います");
});

test("numbers in plain text teach no false readings", async () => {
  const lines = ["5日に12万円を払った。", "１２万人が来た。", "七冊で八百円だ。"];
  expect((await train(lines)).model.words).toEqual([]);
  const convert = await converterFor(...lines);
  expect(["ばん", "いつか", "3まんえん"].map(convert)).toEqual(["番", "いつか", "3万円"]);
});

test.each([
  ["a word after a number", "3ぽぐりをかう\t３歩栗を買う", "5ぽぐり", "5歩栗"],
  [
    "a name made of lone kanji",
    "たかなしさんにあう\t鷹那司さんに会う",
    "たかなしさんがきた",
    "鷹那司さんが来た",
  ],
  ["an irregular reading", "ぽぐりへいく。\t歩栗へ行く。", "ぽぐりにすむ", "歩栗に住む"],
  ["swapped columns and a katakana reading", "歩栗へ行く\tポグリヘイク", "ぽぐりにすむ", "歩栗に住む"],
  ["a katakana word of plain text", "ポグリンヌを食べた", "ぽぐりんぬがすき", "ポグリンヌが好き"],
])("learns %s", async (_, line, reading, text) => {
  expect((await converterFor(line))(reading)).toBe(text);
});

test.each([",", ";"])("pairs that were saved with %s between them give the same model", async (delimiter) => {
  const pairs = "ぽぐりへいく\t歩栗へ行く\nたかなしさんにあう\t鷹那司さんに会う\n";
  const [tabbed, saved] = await Promise.all(
    [pairs, pairs.replaceAll("\t", delimiter)].map((stdin) => runTool("ime-train", [], { stdin })),
  );
  expect(saved).toMatchObject({ status: 0, stdout: tabbed.stdout });
});

test("the same lines give the same model", async () => {
  const lines = ["汽車の窓から景色を眺める。", "山の向うに海が見えた。"];
  expect(writeModel((await train(lines)).model)).toBe(writeModel((await train(lines)).model));
});

test("stops when told to", async () => {
  await expect(train(["雨が降る"], { signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
});

test("any lines give a model that loads, or an InputError", async () => {
  const unit = fc.constantFrom(..."あめをゔー\t\t雨𠮷々ヶ。a ", "パン", "降る");
  await fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit }), { maxLength: 3 }), async (lines) => {
      const result = await train(lines).catch((error) => void refusalOf(error));
      if (result) expect(readModel(writeModel(result.model)).words).toEqual(result.model.words);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the command names a line whose reading does not fit, and learns from the rest", async () => {
  const result = await runTool("ime-train", [], { stdin: "あめがふる\t雨が降る\nねこ\t犬が走っている\n" });
  expect(result).toMatchObject({ status: 0, stderr: expect.stringMatching(/left out 1 .*stdin:2\n$/) });
  expect(result.stdout).toMatch(/^ime-model 1\n/);
});

test("the command refuses text with no Japanese", async () => {
  const result = await runTool("ime-train", [], { stdin: "hello\n" });
  expect(result).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("nothing to learn from"),
  });
});

test("the file of a model is for its owner alone", async () => {
  const cwd = workFolder({ "diary.txt": "林檎を食べた。\n" });
  await runTool("ime-train", ["diary.txt", "-o", "my.model"], { cwd });
  expect(statSync(join(cwd, "my.model")).mode & 0o777).toBe(0o600);
});
