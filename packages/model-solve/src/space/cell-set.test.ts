import { expect, test } from "vitest";
import { CellSet } from "./cell-set.ts";

test("a run is as long as a count cell by cell makes it, either way and across words", () => {
  const mask = new Uint8Array(200).fill(1);
  const set = new CellSet(mask);
  for (const cell of [3, 31, 32, 64, 130, 131, 160]) {
    mask[cell] = 0;
    set.delete(cell);
  }
  for (const direction of [1, -1]) {
    for (const cell of mask.keys()) {
      let length = 0;
      while (length < 32 && mask[cell + length * direction]) length++;
      expect([set.has(cell), set.run(cell, direction)]).toEqual([length > 0, length]);
    }
  }
});
