import { once } from "node:events";
import { conversionSchema } from "@karakuri/core/records/conversion";
import * as v from "valibot";
import { expect, test } from "vitest";
import { runTool, startTool, workFolder } from "../../../test/support/run.ts";

test("answers each line as it arrives", async () => {
  const child = startTool("ime-convert");
  for (const [line, text] of [
    ["あしたかれとあいます", "明日彼と会います"],
    ["amegafuru.", "雨が降る。"],
  ]) {
    child.stdin.write(`${line}\n`);
    expect(String(await once(child.stdout, "data"))).toBe(`${text}\n`);
  }
});

test("writes a record with candidates for each line", async () => {
  const result = await runTool("ime-convert", ["--format", "json", "--candidates", "3"], {
    stdin: "tegamiwokaku\n\n",
  });
  const [record, blank] = result.records().map((value) => v.parse(conversionSchema, value));
  expect(record).toMatchObject({ reading: "てがみをかく", text: "手紙を書く" });
  expect(record.segments.map(({ candidates }) => candidates.length)).toEqual([3, 3]);
  expect(blank).toMatchObject({ text: "", segments: [] });
});

test("each line goes on from --context, which is not printed", async () => {
  const result = await runTool("ime-convert", ["--context", "工場の"], { stdin: "きかい\nkikai\n" });
  expect(result.stdout).toBe("機械\n機械\n");
});

test("a record of a reading has its words, markup among them", async () => {
  const result = await runTool("ime-convert", ["--reverse", "--format", "json"], { stdin: "- 本を読む\n" });
  const { words } = v.parse(conversionSchema, result.records()[0]);
  expect(words.map(({ text, partOfSpeech }) => [text, partOfSpeech])).toEqual([
    ["- ", "verbatim"],
    ["本", "noun"],
    ["を", "particle"],
    ["読む", "verb"],
  ]);
});

test("reads a dictionary as MS-IME exports it, beside another", async () => {
  const cwd = workFolder({
    "ms.txt": Buffer.from(
      "\ufeff!Microsoft IME Dictionary Tool\r\n\r\nぽぐる\t歩具る\tら行五段\r\n",
      "utf16le",
    ),
    "mozc.txt": "たかなし\t鷹那司\t姓\n",
  });
  const args = ["--user-dictionary", "ms.txt", "--user-dictionary", "mozc.txt"];
  expect((await runTool("ime-convert", args, { cwd, stdin: "たかなしさんがぽぐった" })).stdout).toBe(
    "鷹那司さんが歩具った\n",
  );
});

test.each([
  [["--user-dictionary", "bad.txt"], /^ime-convert: bad.txt:1: found "あ 亜"; expected a reading/],
  [["--romaji-table", "bad.txt"], /^ime-convert: bad.txt:1: /],
  [["--model", "bad.txt"], /^ime-convert: bad.txt: not a model/],
  [["--kana", "--reverse"], /--kana and --reverse/],
])("%j is refused", async (args, message) => {
  const result = await runTool("ime-convert", args, {
    cwd: workFolder({ "bad.txt": "あ 亜\n" }),
    stdin: "あ\n",
  });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
