import {
  appendFileSync,
  copyFileSync,
  existsSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { workFolder } from "../../../../test/support/run.ts";
import { drawn, newSession, type } from "../testing/keys.ts";
import { History } from "./history.ts";
import { type Entry, HistoryFile } from "./history-file.ts";

const word = (key: string, value = key.toUpperCase()): Entry => ["word", key, value];
const keysIn = (history: History) => history.filter(() => true).map(([, key]) => key);
const newPath = () => join(workFolder(), "history.jsonl");

function open(path: string, capacity?: number) {
  const file = new HistoryFile(path);
  onTestFinished(() => file.close());
  return new History(file, capacity);
}

test("a history of version 1 opens whole, is obeyed, and grows", () => {
  const path = newPath();
  copyFileSync(join(import.meta.dirname, "../testing/history-1.jsonl"), path);
  const history = open(path);
  expect([history.fault, keysIn(history).length]).toEqual([undefined, 9]);
  const after = (script: string) => type(newSession(history), script);
  expect(drawn(after("watashihagakkouni<space>"))).toBe("[私は]|ガッコウニ");
  expect(drawn(after("kyouha<space>"))).toBe("[今日]|は");
  expect(after("kisha").menu?.page[0].text).toBe("ｷｼｬｶﾞ来る");
  history.remember([word("new")]);
  expect(keysIn(open(path))).toHaveLength(10);
});

test("the file and its folder are private, and the file has a version", () => {
  const path = join(workFolder(), "new/history.jsonl");
  const history = open(path);
  expect(existsSync(dirname(path))).toBe(false);
  history.remember([word("a")]);
  expect([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777]).toEqual([0o600, 0o700]);
  expect(readFileSync(path, "utf8")).toBe('{"type":"ime-history","version":1}\n["word","a","A"]\n');
});

test("the least recently used entries go, and the file stays bounded", () => {
  const path = newPath();
  const history = open(path, 3);
  for (let i = 0; i < 50; i++) history.remember([word("kept"), word(`k${i}`)]);
  expect(keysIn(open(path, 3))).toEqual(["k49", "kept", "k48"]);
  expect(readFileSync(path, "utf8").match(/word/g)?.length).toBeLessThanOrEqual(6);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("any interleaving of two writers gives what one writer would", () => {
  const steps = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(..."abcdefg"), fc.constantFrom("x", "y")), {
    maxLength: 40,
    size: "max",
  });
  const check = fc.property(steps, (writes) => {
    const path = newPath();
    const [writers, alone] = [[open(path, 4), open(path, 4)], new History(undefined, 4)];
    for (const [who, key, value] of writes) {
      writers[who].remember([word(key, value)]);
      alone.remember([word(key, value)]);
    }
    for (const writer of writers) {
      writer.refresh();
      expect(writer.filter(() => true)).toEqual(alone.filter(() => true));
    }
  });
  fc.assert(check, { seed: 1, numRuns: 20 });
});

test("an entry that arrives during a rewrite is kept", () => {
  const path = newPath();
  const [rewriter, other] = [new HistoryFile(path), open(path)];
  other.remember([word("a")]);
  rewriter.rewrite(() => {
    const { entries } = rewriter.read();
    other.remember([word("late")]);
    return entries;
  });
  rewriter.close();
  expect(keysIn(open(path))).toEqual(["late", "a"]);
});

test("a crash costs at most the line it was writing, and its draft does not block rewrites for ever", () => {
  const path = newPath();
  open(path).remember([word("a")]);
  appendFileSync(path, '["word","to');
  writeFileSync(`${path}.new`, "half a draft");
  utimesSync(`${path}.new`, 0, 0);
  const history = open(path);
  history.remember([word("b"), word("secret")]);
  expect(keysIn(open(path))).toEqual(["secret", "b", "a"]);
  history.erase(([, key]) => key === "secret");
  expect(readFileSync(path, "utf8")).not.toContain("secret");
});

test("a rewrite keeps a symbolic link", () => {
  const [path, link] = [newPath(), newPath()];
  symlinkSync(path, link);
  const history = open(link, 1);
  for (const key of "abc") history.remember([word(key)]);
  expect([lstatSync(link).isSymbolicLink(), keysIn(open(path))]).toEqual([true, ["c"]]);
});

test("deleting the file clears the history of a running converter", () => {
  const path = newPath();
  const history = open(path);
  history.remember([word("a")]);
  rmSync(path);
  history.remember([word("b")]);
  expect([keysIn(history), keysIn(open(path))]).toEqual([["b"], ["b"]]);
});

test.each([
  ["my notes", "is not a history of ime-serve"],
  ['{"type":"ime-history","version":2}\n', "has format version 2; expected 1"],
])("a file that starts %j is left alone", (content, fault) => {
  const path = newPath();
  writeFileSync(path, content);
  const history = open(path);
  history.remember([word("a")]);
  expect([history.get("word", "a"), readFileSync(path, "utf8")]).toEqual(["A", content]);
  expect(history.fault).toContain(fault);
});
