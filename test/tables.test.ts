// The rules for tables, as every tool that reads rows must keep them.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { workbookOf } from "../packages/table/src/testing/workbook.ts";
import { runTool, workFolder } from "./support/run.ts";

/** A command, with `{}` for the file, and a good file whose numbers it all reads. */
const READERS: [command: string, text: string][] = [
  ["tsp-ga {} --effort 1", "name,lat,lon\nA,35.1,135.1\nB,35.2,135.3\nC,35.3,135.1\nD,35.5,135.2\n"],
  ["tsp-ga {} --effort 1", "A 35.1 135.1\nB 35.2 135.3\nC 35.3 135.1\nD 35.5 135.2\n"],
  ["tsp-ga {} --effort 1", ",A,B,C\nA,-,3,4\nB,3,-,5\nC,4,5,-\n"],
  ["tsp-ga {} --effort 1", "0,3,4,5\n3,0,5,6\n4,5,0,7\n5,6,7,0\n"],
  [
    "fleet-plan {} --effort 1 --capacity 9",
    "name,type,lat,lon,kg\nA,depot,35.1,135.1,\nB,D,35.2,135.3,4\nC,D,35.3,135.1,6\n",
  ],
  ["route-3d {} --effort 1", "0 0 0 1 1 1\n2 2 2 3 3 3\n0 1 0 0 3 0\n"],
  ["route-3d {} --effort 1", "name,x1,y1,z1,x2,y2,z2\na,1,1,1,5,1,1\nb,1,3,1,5,3,1\n"],
  ["model-import {}", "1 0 1\n1 1 1\n1 2 1\n"],
  ["model-import {}", "z;y;x\n1;0;2\n1;1;2\n"],
  ["wave-rms --maximize --effort 1 {}", "1\n0.5\n0.25\n"],
  ["wave-rms --maximize --effort 1 {}", "1\t1\n3\t0.5\n"],
  ["wave-rms --maximize --effort 1 {}", "harmonic,amplitude\n1,1\n3,0.5\n"],
  ["fossil-dig {} --effort 1", "6 4 2\n2 4 6\n4 4 2\n"],
  ["fossil-dig {} --effort 1", "642\n246\n442\n"],
  ["matrix-mul {} square", "1 2\n3 4\n5 6\n"],
  ["matrix-mul {} square", "item,a,b\np,1,2\nq,3,4\n"],
  ["matrix-mul {} row", "7\n3\n5\n"],
  ["matrix-mul square {}", "7\n3\n"],
  ["bayes-infer --rank --model {}", "feature,X,Y\nprior,3,1\nfur,0.5,0.25\n"],
  ["bayes-infer --rank --train {}", "X 2 a b\nY 3 c\nY 5 a\n"],
  ["bayes-infer --rank --method multinomial --train {}", "a,b,class\n2,0,X\n1,3,Y\n"],
];
/** These take one such file a run. The others take any number, and report each. */
const TAKES_ONE = /^(matrix-mul|bayes-infer)/;
const OTHER_FILES = {
  square: "2 1\n1 3\n",
  row: "2 5\n",
  log: "sky,wind,class\nclear,light,sail\nrain,strong,stay\n",
};
const NUMBER = /(?<=^|[\s,;])[\d.]+(?=[\s,;])/g;

/** No number, and no tool's mark for anything. */
const BAD_CELL = fc.oneof(
  fc.constantFrom(
    "#N/A",
    "#REF!",
    "?",
    "O",
    "l",
    "1O",
    "1.2.3",
    "oops",
    "Oops",
    "TBD",
    "five",
    "不明",
    "12abc",
  ),
  fc.stringMatching(/^[b-h]{2,8}$/),
);

function run(command: string, files: Record<string, string | Uint8Array>) {
  const [tool, ...args] = command.replace("{}", Object.keys(files).join(" ")).split(" ");
  return runTool(tool, args, { cwd: workFolder({ ...OTHER_FILES, ...files }) });
}

/** Copies of a file with one number spoilt in each. The first row, where readers go wrong, has its share. */
function spoilt(text: string, count: number): string[] {
  const numbers = [...text.matchAll(NUMBER)];
  const firstRow = numbers.filter(({ index }) => index < text.indexOf("\n", numbers[0].index));
  return [firstRow, numbers].flatMap((among) =>
    fc
      .sample(fc.tuple(fc.constantFrom(...among), BAD_CELL), { seed: text.length, numRuns: count })
      .map(([{ index, 0: number }, cell]) => text.slice(0, index) + cell + text.slice(index + number.length)),
  );
}

describe.each(READERS)("%s, on %j,", (command, text) => {
  test("never passes over a bad number", async () => {
    const isAlone = TAKES_ONE.test(command);
    const files = spoilt(text, isAlone ? 1 : 20).map((content, i) => [`bad${i}.`, content]);
    for (const batch of isAlone ? files.map((file) => [file]) : [files]) {
      const { status, stdout, stderr } = await run(command, Object.fromEntries(batch));
      expect({ status, stdout, passed: batch.filter(([name]) => !stderr.includes(name)) }).toEqual({
        status: 2,
        stdout: "",
        passed: [],
      });
    }
  });

  test("reads the same from a workbook", async () => {
    const rows = text
      .split("\n")
      .map((line) => line.split(/[\s,;]/).map((cell) => (/^\d/.test(cell) ? Number(cell) : cell)));
    const withFormat = command.startsWith("matrix-mul") ? `${command} --format csv` : command;
    const fromText = await run(withFormat, { table: text });
    const fromWorkbook = await run(withFormat, { table: workbookOf({ Empty: [], Data: rows }) });
    expect(fromText.status).toBe(0);
    expect(fromWorkbook).toMatchObject({ status: 0, stdout: fromText.stdout });
  });
});

test("shiritori-solve reads words from a workbook", async () => {
  const table = workbookOf({
    Notes: [["Words to play"]],
    Words: [
      ["単語", "読み"],
      ["猫", "ねこ"],
      ["独楽", "こま"],
    ],
  });
  expect((await run("shiritori-solve --longest {}", { table })).records()).toMatchObject([{ length: 2 }]);
});

test("bayes-infer reads evidence from a workbook", async () => {
  const table = workbookOf({ Week: [["Next week"], [], ["day", "wind", "sky"], ["Mon", "light", "clear"]] });
  const { records } = await run("bayes-infer --train log {}", { table });
  expect(records()).toMatchObject([{ line: 4, evidence: ["wind=light", "sky=clear"] }]);
});
