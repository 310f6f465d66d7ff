import { expect, test } from "vitest";
import { candidateField, listReply } from "./replies.ts";

test.each([
  ["漢字", "漢字"],
  ["a/b;c", '(concat "a\\057b\\073c")'],
  ['(insert "x\\")', '(concat "(insert \\042x\\134\\042)")'],
  ["[あ", '(concat "[あ")'],
])("%s stays text", (text, field) => {
  expect(candidateField({ text })).toBe(field);
  expect(candidateField({ text, description: text })).toBe(`${field};${field}`);
});

test("EUC-JP leaves out what it cannot hold, and what decoders disagree on", () => {
  const hex = (fields: string[]) =>
    Buffer.from(listReply(Buffer.from("k"), fields, "euc-jp")).toString("hex");
  expect(hex(["𠮷", "漢髙", "漢", "①", "〜", "ゔ", "き"])).toBe("312fb4c12fa1c12fa4a6a1ab2fa4ad2f0a");
  expect(hex(["🍎"])).toBe(Buffer.from("4k \n").toString("hex"));
});
