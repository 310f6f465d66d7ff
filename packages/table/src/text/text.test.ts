import { inputOf } from "@karakuri/cli";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { csvLine, layOut, parseTable, streamTable } from "../index.ts";

const cellsOf = (text, options?) => parseTable(text, options).rows.map((row) => row.cells);

function numbersOf(text, options?) {
  const table = parseTable(text, options);
  return table.rows.map((row) => row.cells.map((_, column) => layOut(table).at(column, "it").number(row)));
}

describe("cells", () => {
  test.each([
    ["commas", "New Town,1.5,2\nOld Town,3,4\n"],
    ["spaces after commas", 'New Town, 1.5, 2\n "Old Town" , "3", 4'],
    ["tabs", "New Town\t1.5\t2\nOld Town\t3\t4\n"],
    ["semicolons", "New Town;1.5;2\nOld Town;3;4\n"],
    ["full-width commas", "New Town，1.5，2\nOld Town，3，4\n"],
    ["aligned columns", '"New Town"  1.5　2\n"Old Town"  3    4\n'],
    ["a Markdown fence", "```csv\nNew Town,1.5,2\nOld Town,3,4\n```\n"],
    ["a Markdown table", "| New Town | 1.5 | 2 |\n|:--|--:|---|\n| **Old Town** | 3 | 4 |\n"],
    [
      "a Markdown table above prose",
      "New Town | 1.5 | 2\n--|--|--\nOld Town | 3 | 4\n\nThat is all, I think.\n",
    ],
    ["psql's table", " New Town | 1.5 | 2\n----------+-----+---\n Old Town | 3 | 4\n(1 row)\n"],
    ["MySQL's table", "+--+--+--+\n| New Town | 1.5 | 2 |\n+--+--+--+\n| Old Town | 3 | 4 |\n+--+--+--+\n"],
    [
      "a table in a box",
      "┌──┬──┬──┐\n│ New Town │ 1.5 │ 2 │\n├──┼──┼──┤\n│ Old Town │ 3 │ 4 │\n└──┴──┴──┘\n",
    ],
    ["a sep= line", "sep=:\nNew Town:1.5:2\nOld Town:3:4\n"],
    ["blank rows and margins", ",,,,\n,New Town,1.5,2,\n\n,Old Town,3,4,\n,,,,\n"],
    ["comments", "# from the survey, 2024\nNew Town,1.5,2\n# Mid Town,0,0\nOld Town,3,4\n"],
  ])("%s", (_, text) => {
    expect(cellsOf(text)).toEqual([
      ["New Town", "1.5", "2"],
      ["Old Town", "3", "4"],
    ]);
  });

  test("numbers in names do not make spaces the delimiter", () => {
    expect(cellsOf("Route 66\t35\t139\nPier 39\t37\t122\n")[0]).toEqual(["Route 66", "35", "139"]);
  });

  test("a name that begins with # is no comment", () => {
    expect(cellsOf("#,name\n#1,shop\n")).toEqual([
      ["#", "name"],
      ["#1", "shop"],
    ]);
  });

  test("a header that is written as a comment is kept", () => {
    expect(cellsOf("# lon,lat\n139,35\n")[0]).toEqual(["lon", "lat"]);
  });

  test("rows know their lines, past blank lines and quoted line breaks", () => {
    expect(parseTable('a,b\n\n"c\nd",e\nf,g\n').rows.map((row) => row.line)).toEqual([1, 3, 5]);
  });

  test("an open quote is an error, not one long cell", () => {
    expect(() => parseTable('a,b\nc,d\n"e,f\ng,h\n')).toThrow(
      expect.objectContaining({ place: { line: 3 } }),
    );
  });

  test("an open quote far from the end of a large file is an error too", () => {
    const text = `a,b\n"c,d\n${"e".repeat(20_000_000)}`;
    expect(() => parseTable(text, { delimiter: "," })).toThrow("a quoted cell does not end properly");
  });

  test("quotes in free text between tabs are text", () => {
    expect(cellsOf('a\t"Hi" he said\nb\t5" wide\n')).toEqual([
      ["a", '"Hi" he said'],
      ["b", '5" wide'],
    ]);
  });

  test("any text gives a table or an InputError", () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab1,;."#\t\n |'), maxLength: 40 });
    const reads = (input) => {
      const rows = resultOrRefusal(() => layOut(parseTable(input)).rows);
      return typeof rows === "string" || rows.every(({ cells }) => cells.some(Boolean));
    };
    fc.assert(fc.property(text, reads), { seed: 1, numRuns: 2000 });
  });
});

describe("numbers", () => {
  test.each([
    [
      "1,5;2,25\n3;4\n",
      [
        [1.5, 2.25],
        [3, 4],
      ],
    ],
    [
      "1,5 2,25\n3,0 4,0\n",
      [
        [1.5, 2.25],
        [3, 4],
      ],
    ],
    ['"1,234.5","2,000"\n', [[1234.5, 2000]]],
    ["1.234,5;2.000\n", [[1234.5, 2000]]],
    ["35,681;139,767\n", [[35.681, 139.767]]],
    ["35.681,139.767\n", [[35.681, 139.767]]],
    ["１２．５\t−3e2\t1\u00a0000\n", [[12.5, -300, 1000]]],
  ])("%j", (text, expected) => {
    expect(numbersOf(text)).toEqual(expected);
  });

  test("two readings are refused until --decimal settles them", () => {
    expect(() => numbersOf("1,234\t5\n")).toThrow('"1,234" may mean 1234 or 1.234; give --decimal');
    expect(numbersOf("1,234\t5\n", { decimal: "comma" })).toEqual([[1.234, 5]]);
  });

  test.each(["0x10", "n/a", "1e999", "1.2.3", "Infinity"])("%s is no number", (cell) => {
    expect(() => numbersOf(`${cell},1\n`)).toThrow(`it is "${cell}"; expected a number`);
  });
});

test("a stream is not cut inside a quoted cell", async () => {
  const { head, rest } = await streamTable(inputOf('"a\nb\nc",1\n'.repeat(70_000)).lineBatches());
  const rows = [...head.rows];
  for await (const more of rest) rows.push(...more);
  expect([rows.length, rows.at(-1)]).toEqual([70_000, { cells: ["a\nb\nc", "1"], line: 209_998 }]);
});

describe("csvLine", () => {
  test("text cannot start a formula, and numbers stay numbers", () => {
    expect(csvLine(["=1+1", "@a", "-1+2", " +x", "＝A1", "-33.5", -2, null, "a;=b"])).toBe(
      `"'=1+1","'@a","'-1+2","' +x","'＝A1",-33.5,-2,,"a;=b"\n`,
    );
  });

  test.each([",", "\t", " "])("is read back between %j", (delimiter) => {
    const cell = fc.string({ unit: fc.constantFrom(...`a,;" '@-#${delimiter === " " ? "" : "\n"}`) });
    const row = fc.array(
      cell.map((text) => `${text}a`.trim()),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(row, (cells) => {
        expect(cellsOf(csvLine(cells, delimiter), { delimiter })).toEqual([cells]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
