import { expect, test } from "vitest";
import { runTool, workFolder } from "../../../test/support/run.ts";

function infer(stdin: string, ...args: string[]) {
  const cwd = workFolder({ "teams.txt": "X 19 a\nX 1 b\nY 20 c\n" });
  return runTool("bayes-infer", ["--train", "teams.txt", "--alpha", "0", ...args], { cwd, stdin });
}

test("with no evidence it ranks the features above the cut", async () => {
  expect((await infer("", "--rank-by", "y")).records()).toMatchObject([
    { evidence: ["c"], support: 0.5 },
    { evidence: ["a"], support: 0.475 },
  ]);
});

test("each line gives a record; impossible evidence is said to be so, with status 1", async () => {
  const result = await infer("\na c\nc\n", "--prior", "X=3,Y=1");
  expect(result).toMatchObject({
    status: 1,
    stderr: "bayes-infer: line 2: the evidence is impossible under every class\n",
  });
  expect(result.records()).toMatchObject([
    { probabilities: { X: expect.closeTo(0.75, 12) } },
    { line: 2, best: null },
    { best: "Y" },
  ]);
});

test("a title above a table of evidence is skipped, but is no evidence by itself", async () => {
  const classify = (stdin: string) =>
    runTool("bayes-infer", ["--train", "fixtures/bayes-infer/logbook.csv"], { stdin });
  expect((await classify("sep=;\nThe week ahead;;\n\nwind;sky\nLight.;clear\n")).records()).toMatchObject([
    { evidence: ["wind=light", "sky=clear"] },
  ]);
  expect(await classify("clear\n")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("stdin:1: expected values for sky"),
  });
});

test("a table from pandas: its index is no evidence, and 2.0 is 2", async () => {
  const cwd = workFolder({ "pets.csv": "Unnamed: 0,sky,kids,class\n0,sun,2.0,X\n1,rain,,Y\n" });
  const stdin = "Unnamed: 0,sky,kids\n1,sun,2\n";
  const result = await runTool("bayes-infer", ["--train", "pets.csv"], { cwd, stdin });
  expect(result.records().map(({ evidence, unknown }) => [evidence, unknown])).toEqual([
    [["sky=sun", "kids=2.0"], undefined],
  ]);
});

test("a quoted cell of evidence may hold line breaks, but must end", async () => {
  const cwd = workFolder({ "mail.csv": "label,text\nspam,win a prize\nham,lunch at noon\n" });
  const stdin = 'id,text\n1,"a ""prize"",\n\n# win"\n2,5" lunch\n3,"noon\n';
  const result = await runTool("bayes-infer", ["--train", "mail.csv"], { cwd, stdin });
  expect(result.records()).toMatchObject([
    { line: 2, evidence: ["a", "prize", "win"] },
    { line: 5, evidence: ["lunch"] },
  ]);
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("stdin:6: a quoted cell does not end"),
  });
});

test("a table of evidence may be Markdown, and its header and rows may begin with #", async () => {
  const cwd = workFolder({ "boats.csv": "# of crew,C,C++,class\n# 1,a,b,X\nmany,b,a,Y\n" });
  const evidenceIn = async (stdin: string) =>
    (await runTool("bayes-infer", ["--train", "boats.csv"], { cwd, stdin }))
      .records()
      .map(({ evidence }) => evidence);
  expect(await evidenceIn("| C++ | C |\n| --- | --- |\n| b | a |\n")).toEqual([["C++=b", "C=a"]]);
  expect(await evidenceIn("```csv\n# of crew,C\n# seen, not heard\n# 1,a\n```\n")).toEqual([
    ["# of crew=# 1", "C=a"],
  ]);
});

test("measurements are cut into ranges, unless the method is named", async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `${i < 20 ? "small" : "large"},${i}.5,${100 + 2 * i}`);
  const cwd = workFolder({ "fruit.csv": ["class,Width,price", "small,NA,101", ...rows].join("\n") });
  const verdicts = async (stdin: string, ...args: string[]) =>
    (await runTool("bayes-infer", ["--train", "fruit.csv", ...args], { cwd, stdin })).records();
  const expected = [
    { best: "small", evidence: ["Width=under 6.5"] },
    { best: "large", evidence: ["price=170 or more"] },
  ];
  expect(await verdicts("width,price\n3.14,\n,999\n")).toMatchObject(expected);
  expect(await verdicts("width=3.14\nprice = 999\n")).toMatchObject(expected);
  expect(await verdicts("width=3.14\n", "--method", "categorical")).toMatchObject([
    { unknown: ["width=3.14"] },
  ]);
});
