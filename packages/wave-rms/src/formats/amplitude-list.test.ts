import fc from "fast-check";
import { expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { parseAmplitudes } from "./amplitude-list.ts";

test.for([
  "1\n0.5\n0\n0.25\n",
  "# an organ\n\n 1 \n5e-1\n0\n.25",
  "1\n0,5\n0\n0,25\n",
  "Amplitude\n1\n0,5\n0\n0,25\n",
  "My organ\nlevel\n１\n０．５\n０\n０．２５\n",
  "1 0.5 0 0.25",
  "h1,h2,h3,h4\n1,0.5,0,0.25",
  "1, 0.5, 0, 0.25",
  "1 1\n4 0.25\n2 0.5\n",
  "1,1\n2,0.5\n4,0.25\n",
  "harmonic,amplitude\n１,1\n2,0.5\n4,0.25\n",
  "Organ amplitudes\n1\n0.5\n0\n0.25\n",
  "Harmonic;Amplitude\n1;1\n2;0,5\n4;0,25\n",
  "name,amplitude,harmonic,phase\nx,1,1,0\nx,0.5,2,3\nx,0.25,4,1\n",
])("reads %j", (text) => {
  expect(parseAmplitudes(text)).toEqual([1, 0.5, 0, 0.25]);
});

test.for(["0\n1\n0.5\n", "0.0\n1.0\n0.5\n", "amplitude\n0\n1.0\n0.5\n"])(
  "%j has a silent fundamental",
  (text) => {
    expect(parseAmplitudes(text)).toEqual([0, 1, 0.5]);
  },
);

test("a header settles that a comma parts two columns", () => {
  expect(parseAmplitudes("harmonic,amplitude\n１,1\n3,1\n")).toEqual([1, 0, 1]);
});

test("two whole numbers round a comma need an option", () => {
  expect(() => parseAmplitudes("1,5\n3,2\n")).toThrow("--decimal comma or --delimiter comma");
  expect(parseAmplitudes("1,5\n3,2\n", { decimal: "comma" })).toEqual([1.5, 3.2]);
  expect(parseAmplitudes("1,5\n3,2\n", { delimiter: "," })).toEqual([5, 0, 2]);
});

test.for([
  ["1\nn/a\n", 'line 2: amplitude is "n/a"'],
  ["NaN\n1\n", 'line 1: amplitude is "NaN"'],
  ["0\n-6\n", 'line 2: amplitude is "-6"; expected 0 or more, since amplitudes are linear'],
  ["harmonic,amplitude (dB)\n1,3\n", "not decibels"],
  ["frequency,amplitude\n100,1\n300,0.5\n", 'found the column "frequency"'],
  ["1\n0.5 0.2\n", "line 2: found 2 cells"],
  ["1 1\n1 2\n", "line 2: harmonic 1 is listed again"],
  ["0 1\n1 2\n", 'line 1: harmonic is "0"'],
  ["1 1\n1e9 2\n", "from 1 to 10000"],
  ["1\n".repeat(10001), "line 10001: has 10,001 amplitudes"],
  ["n/a\n0.5\n0.25\n", 'line 1: amplitude is "n/a"'],
  ["half\n0.25\n", 'line 1: "half" may be a header or hold a bad number'],
  ["Silent\n0.25\n", 'line 1: "Silent" may be a header or hold a bad number'],
  ['amplitude\n1\n""\n0.25\n', "line 3: amplitude is empty"],
  ["1\nvalue\n0.25\n", 'line 2: amplitude is "value"'],
  ["１,5\n3,2\n", "may be one number or two"],
  ["harmonic\n1\n3\n", 'found the header "harmonic"'],
  ["n level_db\n1 3\n2 0\n", "not decibels"],
  ["0\n1.0\n0.5\n", 'line 1: "0" may be a heading or a silent first harmonic'],
  ["saw", "found no numbers"],
])("refuses case %#", ([text, message]) => {
  expect(outcomeOf(text)).toContain(message);
});

function outcomeOf(text: string) {
  return resultOrRefusal(() => parseAmplitudes(text));
}

test("any text gives amplitudes or an input error", () => {
  const unit = fc.constantFrom(...'01259 ,;.\n\n\t"-e#', "amplitude", "harmonic");
  const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const outcome = outcomeOf(text);
    expect(typeof outcome === "string" || outcome.every((amplitude) => amplitude >= 0)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
