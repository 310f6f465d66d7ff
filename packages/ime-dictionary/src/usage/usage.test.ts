import { compileWasm } from "@karakuri/runtime";
import { expect, test } from "vitest";
import { systemDictionary, systemUsage } from "../load.ts";
import { compileGrams, GramSource, gramSources } from "./grams.ts";
import { packVectors, similarityOf, VECTOR_DIMENSIONS } from "./vectors.ts";

test("the kernel's cosine is the true one, but for rounding", () => {
  const vectors = [0, 0.5, 1.5, 3].map((phase) =>
    Float64Array.from(
      { length: VECTOR_DIMENSIONS },
      (_, i) => Math.sin(i + phase) / Math.sqrt(VECTOR_DIMENSIONS / 2),
    ),
  );
  const similarity = similarityOf(compileWasm(import.meta, "similarity.wasm"), packVectors(vectors));
  vectors.forEach((vector, row) => {
    expect(similarity(0, row)).toBeCloseTo(
      vector.reduce((sum, value, i) => sum + value * vectors[0][i], 0),
      1,
    );
  });
});

test("a run of characters is found under the source that had it", () => {
  const filter = compileGrams(["街頭活動"], ["活動します"]);
  const sources = (text: string) => gramSources(filter, text, 0, text.length);
  expect(["頭活", "動しま", "活動", "該当"].map(sources)).toEqual([
    GramSource.headwords,
    GramSource.prose,
    GramSource.headwords | GramSource.prose,
    0,
  ]);
});

test("the forms of a verb are one term, which lies near its topic", () => {
  const [dictionary, usage] = [systemDictionary(), systemUsage()];
  const termOf = (reading: string, text: string) =>
    usage.termsOf(
      dictionary.entriesRead(reading).find((entry) => dictionary.text(entry, reading) === text) as number,
    )[0];
  expect(termOf("ふっ", "降っ")).toBe(termOf("ふる", "降る"));
  const nearRain = (term: number) =>
    usage.similarity(usage.termRows[termOf("あめ", "雨")], usage.termRows[term]);
  expect(nearRain(termOf("ふる", "降る"))).toBeGreaterThan(nearRain(termOf("ふる", "振る")) + 0.2);
});
