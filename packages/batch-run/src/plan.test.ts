import fc from "fast-check";
import { expect, test } from "vitest";
import { nameResults } from "./plan.ts";

test("a result replaces its input's extension, unless that would clash", () => {
  expect(nameResults(["a.csv", "b.csv", "b.tsv", "c"], "json")).toEqual([
    "a.json",
    "b.csv.json",
    "b.tsv.json",
    "c.json",
  ]);
});

test("no two inputs share a result", () => {
  const name = fc
    .array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join("."));
  fc.assert(
    fc.property(fc.uniqueArray(name), (files) => new Set(nameResults(files, "x")).size === files.length),
    { seed: 1, numRuns: 500 },
  );
});
