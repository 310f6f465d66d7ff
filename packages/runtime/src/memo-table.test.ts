import { expect, test } from "vitest";
import { MemoTable, mixBits } from "./memo-table.ts";

const COUNT = 20_000;
const keysOf = (i: number) => [mixBits(i), mixBits(~i)] as const;

/** Saves many entries, and counts those that come back. Any that does must have its own values. */
function recalled(maxBytes: number) {
  const memo = new MemoTable(maxBytes);
  for (let i = 0; i < COUNT; i++) memo.save(...keysOf(i), i, ~i);
  const found = [...Array(COUNT).keys()].flatMap((i) =>
    memo.load(...keysOf(i)) ? [{ i, first: memo.first, second: memo.second }] : [],
  );
  expect(found.filter(({ i, first, second }) => first !== i || second !== ~i)).toEqual([]);
  return found.length;
}

test("knows a key only once it is saved, a key of zeros too, and keeps its latest values", () => {
  const memo = new MemoTable(2 ** 16);
  expect(memo.load(0, 0)).toBe(false);
  memo.save(0, 0, 1, 2);
  memo.save(0, 0, 3, -4);
  expect([memo.load(0, 0), memo.first, memo.second]).toEqual([true, 3, -4]);
  expect([memo.load(1, 0), memo.load(0, 2)]).toEqual([false, false]);
});

test("grows to hold nearly every entry", () => {
  expect(recalled(2 ** 24)).toBeGreaterThan(0.98 * COUNT);
});

test("at its limit it forgets entries, and never confuses them", () => {
  expect(recalled(2 ** 16)).toBe(2 ** 16 / 16);
});
