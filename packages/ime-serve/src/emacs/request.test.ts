import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRequest, RequestError } from "./request.ts";

test.each([
  ["97", { press: "a" }],
  ["12354", { press: "あ" }],
  ["32", { press: "space" }],
  ["return", { press: "enter" }],
  ["109 control", { press: "ctrl-m" }],
  ["shift Left control", { press: "ctrl-shift-left" }],
  ["decimal", { insert: "." }],
  ['116 "か"', { insert: "か" }],
  ['"a \\"(b)\\" \\\\"', { insert: 'a "(b)" \\' }],
])("the key %s", (words, key) => {
  expect(parseRequest(` (7 SendKey 2 ${words})\r`)).toEqual({
    event: 7,
    command: "SendKey",
    session: 2,
    key,
  });
});

test.each([
  ["1 CreateSession", "scan-error"],
  ['(1 SendKey 1 "open)', "scan-error"],
  ["(1 SendKey 1 (97))", "scan-error"],
  ["(1 Frobnicate)", "void-function"],
  ["(1 SendKey 1)", "wrong-number-of-arguments"],
  ["(x CreateSession)", "wrong-type-argument"],
  ["(1 SendKey 1 97 98)", "wrong-type-argument"],
  ["(1 SendKey 1 55296)", "wrong-type-argument"],
  ["(1 SendKey 1 -1)", "wrong-type-argument"],
])("%s is a %s", (line, symbol) => {
  expect(() => parseRequest(line)).toThrow(expect.objectContaining({ symbol }));
});

test("any line gives a request or a RequestError", () => {
  const token = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.bigInt().map(String),
    fc.constantFrom('"', "\\", "shift", "1"),
  );
  const check = fc.property(fc.constantFrom("", "(", "(1 SendKey 1 "), fc.array(token), (head, tokens) => {
    try {
      return Number.isInteger(parseRequest(`${head}${tokens.join(" ")})`).event);
    } catch (error) {
      return error instanceof RequestError;
    }
  });
  fc.assert(check, { seed: 1, numRuns: 1000 });
});
