import { expect, test } from "vitest";
import { GrowingList, toShared } from "./arrays.ts";

test("a list keeps its items as it grows", () => {
  const list = new GrowingList(Float64Array, 0);
  const items = Array.from({ length: 100 }, (_, i) => i / 2);
  for (const item of items) list.push(item);
  expect([...list.view()]).toEqual(items);
});

test("an array is copied into shared memory only once", () => {
  const shared = toShared(Int32Array.of(1, 2));
  expect([shared.buffer instanceof SharedArrayBuffer, [...shared]]).toEqual([true, [1, 2]]);
  expect(toShared(shared)).toBe(shared);
});
