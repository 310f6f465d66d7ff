import { expect, test } from "vitest";
import { readNetwork } from "../index.ts";

const sheet = (rows: string) => `name,lat,lon\nLost,0,0\n${rows}`;

test("a place at 0, 0 far from the others is refused, unless the format is stated", () => {
  const text = sheet("Mill,35.01,135.75\nKiln,34.98,135.78\n");
  expect(() => readNetwork(text)).toThrow(/at sea.*Lost/);
  expect(readNetwork(text, { inputFormat: "places" }).places.count).toBe(3);
});

test("among places round the world it gets a warning", () => {
  const warnings = [];
  readNetwork(sheet("Lima,-12.05,-77.04\nOslo,59.91,10.75\n"), { onWarning: (line) => warnings.push(line) });
  expect(warnings).toEqual([expect.stringContaining("at sea")]);
});
