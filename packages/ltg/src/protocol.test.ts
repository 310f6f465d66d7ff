import fc from "fast-check";
import { expect, test } from "vitest";
import { resultOrRefusal } from "../../../test/support/fuzz.ts";
import { CARD_NAMES, encodeMove, isMove, left, MoveDecoder, right } from "./index.ts";

function decode(text: string) {
  const decoder = new MoveDecoder();
  const moves = text.split("\n").flatMap((line, i) => decoder.push({ text: line, number: i + 1 }) ?? []);
  decoder.end();
  return moves;
}

test("every card survives encoding, on either side", () => {
  const moves = CARD_NAMES.flatMap((card) => [left(card, 0), right(255, card)]);
  expect(decode(moves.map(encodeMove).join(""))).toEqual(moves);
});

test("blank lines and white space mean nothing", () => {
  expect(decode("\n 2\r\n\n\t7 \nK\u3000")).toEqual([right(7, "K")]);
});

test.each([
  ["3", 1, 'a move begins with "3"; expected 1 or 2 on a line of its own'],
  ["1\nk", 2, 'the card is "k"; expected K (names are case-sensitive)'],
  ["1\nconstructor", 2, expect.stringContaining("expected one of I, zero,")],
  ["2\n256", 2, 'the slot is "256"; expected 0 to 255'],
  ["2\n-1", 2, 'the slot is "-1"; expected 0 to 255'],
  ["2\n0x1", 2, 'the slot is "0x1"; expected 0 to 255'],
  ["1\nI\n0\n2\n5\n", 5, "the last move is cut short; expected its card"],
])("%j is refused at line %i", (text, line, message) => {
  expect(() => decode(text)).toThrow(expect.objectContaining({ message, place: { line } }));
});

test("any lines give legal moves or an InputError", () => {
  const line = fc.oneof(fc.constantFrom("1", "2", "0", "255", "S", "zero", ""), fc.string());
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const moves = resultOrRefusal(() => decode(lines.join("\n")));
      return typeof moves === "string" || moves.every(isMove);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
