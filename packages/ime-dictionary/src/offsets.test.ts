import fc from "fast-check";
import { expect, test } from "vitest";
import { Offsets, packOffsets } from "./offsets.ts";

test("gives the prefix sums of the sizes, and the item that owns each unit", () => {
  const sizes = fc.array(fc.oneof(fc.nat(2), fc.nat(90)), { maxLength: 150, size: "max" });
  fc.assert(
    fc.property(sizes, (list) => {
      const offsets = new Offsets(packOffsets(list));
      const sums = [0];
      for (const size of list) sums.push(sums[sums.length - 1] + size);
      expect(sums.map((_, item) => offsets.start(item))).toEqual(sums);
      expect(list.map((_, item) => offsets.end(item, sums[item]))).toEqual(sums.slice(1));
      const owners = list.flatMap((size, item) => Array(size).fill(item));
      expect(owners.map((_, unit) => offsets.owner(unit))).toEqual(owners);
    }),
    { seed: 1, numRuns: 40 },
  );
});
