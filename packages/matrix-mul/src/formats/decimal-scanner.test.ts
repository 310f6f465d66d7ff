import fc from "fast-check";
import { expect, test } from "vitest";
import { scanDecimal } from "./decimal-scanner.ts";

function scan(text: string) {
  const values = new Float64Array(1);
  const end = scanDecimal(Buffer.from(`,${text},`), 1, values, 0);
  return end < 0 ? undefined : [values[0], end - 1];
}

test.each([
  "-0",
  "+.5",
  "5.",
  "1E3",
  "1e400",
  "5e-324",
  "9007199254740993",
  "9007199254740993.0000001",
  "4503599627370497.5",
  "0.1000000000000000055511151231257827021181583404541015625",
])("%s is read as Number reads it", (text) => expect(scan(text)).toEqual([Number(text), text.length]));

test("so is any run of digits, wherever its point and whatever its exponent", () => {
  const digits = fc.string({
    unit: fc.constantFrom(..."0123456789"),
    minLength: 1,
    maxLength: 32,
    size: "max",
  });
  const property = fc.property(digits, fc.nat(32), fc.integer({ min: -25, max: 25 }), (run, point, power) => {
    const text = `${run.slice(0, point)}.${run.slice(point)}e${power}`;
    return scan(text)[0] === Number(text);
  });
  fc.assert(property, { seed: 1, numRuns: 50_000 });
});

test("it stops where the number does", () => {
  expect(["1.2.3", "0x10"].map(scan)).toEqual([
    [1.2, 3],
    [0, 1],
  ]);
  expect(["", "-", ".", "1e", "e5", "nan"].filter(scan)).toEqual([]);
});
