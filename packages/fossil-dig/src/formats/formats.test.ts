import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCells, parseItem, parseTool } from "./options.ts";
import { parseWall } from "./wall.ts";

test.each([
  "642\n046\n",
  "  642  \r\n\r\n  046",
  "6 4 2\n0 4 6",
  "6,4,2,\n0,4,6,\n,,,",
  "My wall 2;;\n6;4;2\n0;4;6",
  "a\tb\tc\n6\t4\t2\n0\t4\t6",
  "# by the stream\n６４２\n０４６",
  ",0,1,2\n0,6,4,2\n1,0,4,6",
  ",A,B,C\n1,6,4,2\n2,0,4,6",
  '"","V1","V2","V3"\n"1",6,4,2\n"2",0,4,6',
  ",left,middle,right\n1,6,4,2\n2,0,4,6",
  "6.0,4E+00,2.0\n0.0,4.0,6.0",
])("reads the wall %j", (text) => {
  expect(parseWall(text)).toEqual([
    [6, 4, 2],
    [0, 4, 6],
  ]);
});

test.each([
  ["642\n64", "line 2: the row has 2 cells; expected 3"],
  ["o42\n642", 'line 1: the depth at x = 0 is "o"'],
  ["NaN,4,2\n6,4,2", 'line 1: the depth at x = 0 is "NaN"'],
  ["6 12\n6 4", 'line 1: the depth at x = 1 is "12"'],
  ["0,6\n1,4\n2,2\n3,2", "line 1: the first column may number the rows"],
  ["0,1,2,3\n6,4,2,2", "line 1: this row may number the columns"],
  ["just words", "found no wall"],
  ["2".repeat(101), "the limit is 100"],
])("refuses the wall %j", (text, message) => {
  const describe = () => {
    try {
      return parseWall(text);
    } catch (error) {
      return (error as InputError).describe();
    }
  };
  expect(describe()).toContain(message);
});

test("reads items, tools and cells", () => {
  expect(parseItem("3x1")).toEqual([[1, 1, 1]]);
  expect(parseItem(".#/##")).toEqual(parseItem("01/11"));
  expect(parseTool("rake:3:121")).toEqual({ name: "rake", cost: 3, pattern: [[1, 2, 1]] });
  expect(parseTool("Hammer").cost).toBe(2);
  expect(parseCells("(0, 1); 3,2-2,2").map(({ x, y }) => `${x},${y}`)).toEqual(["0,1", "2,2", "3,2"]);
  expect(() => parseCells("1,2 3")).toThrow("expected cells");
  expect(() => parseCells("0,0-999999,999999")).toThrow("below 100");
});

test("any text gives a result or an InputError", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'0129 ,;/:-x#."\n\taé') });
  const property = fc.property(
    texts,
    fc.constantFrom(parseWall, parseItem, parseTool, parseCells),
    (text, parse) => {
      try {
        parse(text);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a first row that may number the columns is refused, unless its digits are run together", () => {
  expect(() => parseWall("0,1,2,3\n2,2,4,4\n")).toThrow("this row may number the columns");
  expect(parseWall("0123\n2244\n")[0]).toEqual([0, 1, 2, 3]);
});
