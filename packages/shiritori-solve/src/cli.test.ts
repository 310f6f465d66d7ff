import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { runTool, startTool, workFolder } from "../../../test/support/run.ts";

const WORDS = "りす\nすいか\nかめ\nめだか\nかばん\nすし\n";

function play(stdin: string, ...args: string[]) {
  const cwd = workFolder({ "words.txt": WORDS });
  return runTool("shiritori-solve", ["words.txt", "--play", ...args], { stdin, cwd });
}

test("takes the used words from a file", async () => {
  const cwd = workFolder({ "said.txt": "スシ\n" });
  const { records } = await runTool("shiritori-solve", ["--after", "りす", "--used", "said.txt"], {
    stdin: WORDS,
    cwd,
  });
  expect(records()).toMatchObject([{ type: "verdict", outcome: "win", winning: ["すいか"], losing: [] }]);
});

test("a lone phrase among the used words is one word", async () => {
  const cwd = workFolder({ "said.txt": "Sea lion\n" });
  const { records } = await runTool("shiritori-solve", ["--longest", "--used", "said.txt"], {
    stdin: "lion\nsea lion\nnewt\n",
    cwd,
  });
  expect(records()).toMatchObject([{ available: 2, words: ["lion", "newt"] }]);
});

test("names the line of a word that needs a reading", async () => {
  const { status, stderr } = await runTool("shiritori-solve", [], { stdin: "りす\n\n西瓜\n" });
  expect(status).toBe(2);
  expect(stderr).toContain('stdin:3: "西瓜" needs a reading');
});

test("--play refuses illegal words and plays on", async () => {
  const { status, stdout, stderr } = await play("かに\nすし\nすいか\nかめ\n", "--after", "りす");
  expect([status, stdout]).toEqual([0, "すいか\nめだか\n"]);
  expect(stderr.split("\n")).toEqual([
    'refused: "かに" is not in the dictionary',
    'refused: "すし" does not start with か',
    'refused: "すいか" has been used',
    "",
  ]);
});

test("--play ends when a word ends in ん", async () => {
  expect(await play("かばん\n")).toMatchObject({ status: 0, stdout: "", stderr: "that ends in ん: I win\n" });
});

test("--play answers each word before the next arrives, and leaves when the game is over", async () => {
  const child = startTool("shiritori-solve", ["words.txt", "--play"], {
    cwd: workFolder({ "words.txt": WORDS }),
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.write("カメ\n");
  expect((await replies.next()).value).toBe("めだか");
  child.stdin.write("かばん\n");
  expect((await replies.next()).done).toBe(true);
});
