import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resultOrRefusal } from "../../../../test/support/fuzz.ts";
import { findColumn, layOut, parseTable } from "../index.ts";

const isHeader = (row) => findColumn(row, ["lat"]) >= 0;

function read(text, options = {}, wanted = {}) {
  const warnings = [];
  const table = parseTable(text, { ...options, onWarning: (message) => warnings.push(message) });
  const layout = layOut(table, { isHeader, ...wanted });
  return { layout, warnings, header: layout.header?.line, lines: layout.rows.map(({ line }) => line) };
}

describe("the start", () => {
  test("a known header is found under a title, and its repeats are dropped", () => {
    const text = "Shops, by size\n\nName;ＬＡＴ (deg)\na;1\nName;ＬＡＴ (deg)\nb;2\n";
    expect(read(text)).toMatchObject({ header: 3, lines: [4, 6], warnings: [] });
  });

  test.each([
    "My table,,\n1,2,3\n4,5,6\n",
    "2024-01-05,,\n1,2,3\n4,5,6\n",
    "My table\n1 2 3\n4 5 6\n",
    "Survey 2024\n1 2 3\n4 5 6\n",
    "a1,b1,c1\n1,2,3\n4,5,6\n",
    "My list\n1\n2\n",
    "gain:\n1\n2\n",
    "Table 1: sales\n1 2\n3 4\n",
    "1月,2月\n1,2\n3,4\n",
    "Na,K\n1,2\n3,4\n",
  ])("the first line of %j is skipped, and that is reported", (text) => {
    expect(read(text)).toMatchObject({ lines: [2, 3], warnings: [expect.stringContaining("took line 1")] });
  });

  test.each(["n/a", "#N/A", "NA", "?", "---", "O.5", "1.2.3", "5mm", "#DIV/0!", "Not measured"])(
    "%s is a bad cell",
    (cell) => {
      expect(read(`${cell}\n1\n2\n`).lines).toEqual([1, 2, 3]);
      expect(read(`${cell},${cell}\n1,2\n`).lines).toEqual([1, 2]);
    },
  );

  test.each([
    "1 2 x\n1 0 0 0\n",
    "O 0 O\n1 1 1\n",
    "one two 3\n1 1 1\n",
    "Old Mill 1 x\nA 1 2\n",
    "### 2\n1 2\n",
  ])("the first line of %j is data", (text) => expect(read(text).lines).toEqual([1, 2]));

  test.each(["oops\n1\n2\n", "Oops\n1\n2\n", "故障\n1\n2\n", "a,oops\nb,1\nc,2\n"])(
    "%j is in doubt until --header settles it",
    (text) => {
      expect(() => read(text)).toThrow("give --header yes");
      expect(read(text, { header: "yes" })).toMatchObject({ header: 1, lines: [2, 3], warnings: [] });
      expect(read(text, { header: "no" }).lines).toEqual([1, 2, 3]);
    },
  );

  test("a row with one bad cell is never left out", () => {
    const files = fc.record({
      width: fc.integer({ min: 1, max: 4 }),
      height: fc.integer({ min: 2, max: 4 }),
      spoilt: fc.nat(),
      cell: fc.oneof(
        fc.stringMatching(/^[A-Ca-k?.]{1,6}$/),
        fc.constantFrom("#N/A", "1O", "O", "TBD", "about 3"),
      ),
      delimiter: fc.constantFrom(",", ";", "\t", " "),
      isNamed: fc.boolean(),
      title: fc.constantFrom("", "The survey of May\n\n"),
    });
    const keepsAll = ({ width, height, spoilt, cell, delimiter, isNamed, title }) => {
      const cells = Array.from({ length: width * height }, (_, i) => `${i}.5`).with(
        spoilt % (width * height),
        cell,
      );
      const rows = Array.from({ length: height }, (_, i) =>
        [...(isNamed ? [`shop${i}`] : []), ...cells.slice(i * width, (i + 1) * width)].join(delimiter),
      );
      const lines = resultOrRefusal(() => read(title + rows.join("\n")).lines);
      return typeof lines === "string" || lines.length >= height;
    };
    fc.assert(fc.property(files, keepsAll), { seed: 1, numRuns: 3000 });
  });

  test("--header speaks of the row below the title", () => {
    expect(read("Sales,\n2023,2024\n1,2\n", { header: "yes" })).toMatchObject({ header: 2, lines: [3] });
    expect(read("Sales,\nlat,lon\n1,2\n", { header: "no" }).lines).toEqual([2, 3]);
  });

  test("a count of the rows is left out for a reader that expects one", () => {
    expect(read("2\n1 2\n3 4\n", {}, { mayBeCounted: true }).lines).toEqual([2, 3]);
    expect(read("3\n1 2\n3 4\n", {}, { mayBeCounted: true }).lines).toEqual([1, 2, 3]);
  });

  test("among words, only a lone cell is a title", () => {
    expect(read("Mail,\nspam,hello\nham,3\n", {}, { holdsWords: true }).lines).toEqual([2, 3]);
  });

  test("a line under the header is no row", () => {
    expect(read("name lat\n---- ---\na 1\n").lines).toEqual([3]);
  });
});

describe("lines that begin #", () => {
  test("a good row is data, and that is reported", () => {
    expect(read("name,lat,lon\nA,1,2\n# 1 Pizza,3,4\n# by Ann, in May, draft\nC,5,6\n")).toMatchObject({
      lines: [2, 3, 5],
      warnings: [expect.stringContaining("took line 3 for data")],
    });
  });

  test("a row that is short, or has a bad cell, is still a row", () => {
    expect(read("name,lat,lon,note\nA,1,2,x\n# 1 Pizza,3,4\n# 2 Pizza,3,oops,\n").lines).toEqual([2, 3, 4]);
  });

  test("a header is read, unless a plain one follows", () => {
    expect(read("# name lat\nOld Mill 1\nKiln 2\n", {}, { isRagged: true }).header).toBe(1);
    expect(read("# lat of each\nKiln 2 3\n").header).toBeUndefined();
    expect(read("# of boxes,name,lat\n3,A,1\n")).toMatchObject({ header: 1, lines: [2] });
    expect(read("# name, lat\nname,lat\nA,1\n")).toMatchObject({ header: 2, lines: [3] });
  });

  test.each(["A 1 2\n# B 3 4\n", "1,2\n# 3,4\n", "A,1\n# B,2,3\n"])("%j holds a comment", (text) => {
    expect(read(text)).toMatchObject({ lines: [1], warnings: [] });
  });
});

describe("totals", () => {
  const SHOPS = "name,lat,lon,kg\nA,35.1,135.1,2\nB,35.3,135.3,4\n";

  test.each([
    "Total,70.4,270.4,6",
    "合計,,,6",
    "Total,,,7",
    "Mean,35.2,135.2,3",
    "Total,,,6\nAverage,,,3",
    "Total weight,,,6",
    "North Total,70.4,270.4,6",
    ",,,6",
    "Total,,,=SUM(D2:D3)",
  ])("%j is left out, and that is reported", (closing) => {
    const { lines, warnings } = read(`${SHOPS}${closing}\n`);
    expect([lines, warnings[0]]).toEqual([[2, 3], "left out line 4, which sums up the others"]);
  });

  test.each([
    "Total,35.2,135.2,6",
    "Total,35.2,135.2,",
    "Total,70.4,oops,6",
    "Total Fitness,,,",
    "Total Wine,35.2,135.2,6",
    ",35.2,135.2,6",
  ])("%j is a row", (closing) => {
    expect(read(`${SHOPS}${closing}\n`).lines).toEqual([2, 3, 4]);
  });

  test("subtotals are left out too, and a shop that is listed twice is none", () => {
    expect(read(`${SHOPS}Subtotal,,,6\nC,35.5,135.5,1\nSubtotal,,,1\nTotal,,,7\n`).lines).toEqual([2, 3, 5]);
    expect(read("name,lat,lon\nTotal,1,2\nTotal,1,2\nB,3,4\n").lines).toEqual([2, 3, 4]);
  });

  test("a word is no total", () => {
    expect(read("cat,pet\nsum,\n", {}, { holdsWords: true }).lines).toEqual([1, 2]);
    expect(read("1,cat\n2,tiger\n3,sum\n", {}, { holdsWords: true }).lines).toEqual([1, 2, 3]);
  });
});

describe("columns", () => {
  const { layout } = read(",name,lat,Load (kg),,name,\n,A,91,x,,B,1\n");
  const [row] = layout.rows;

  test("have a unit, and errors that give the file's column", () => {
    const load = layout.find(["demand", "load"]);
    expect(load.unit).toBe("kg");
    expect(() => load.number(row)).toThrow('Load (kg) is "x"; expected a number (column 4)');
    expect(() => layout.at(1, "latitude").number(row, { min: -90, max: 90 })).toThrow(
      'latitude is "91"; expected -90 to 90 (column 3)',
    );
  });

  test("to carry along have names of their own", () => {
    const others = layout.others([layout.find(["lat"]), layout.find(["load"])]);
    expect(others.map(({ name }) => name)).toEqual(["name", "name (5)", "column 7"]);
  });

  test("a row that is wider than the header is an error", () => {
    expect(() => read("name,lat\nA,1\nB, C,2\n")).toThrow("has 3 cells, but the header has 2");
  });
});

describe("annotations", () => {
  test("a row of units joins the headings", () => {
    const { layout, lines } = read("name,lat,stay,size\n,deg,(h),\na,1,2,m\n");
    expect([layout.header.cells, lines]).toEqual([["name", "lat (deg)", "stay (h)", "size"], [3]]);
  });

  test.each(["lat,size\n,m\n1,l\n", "name,lat\n,north\na,1\n"])("%j has no row of units", (text) => {
    expect(read(text).lines).toEqual([2, 3]);
  });

  test.each([
    ["Total,3\n\n* Ring first, then wait, please\nPrinted 3 May", [2, 3]],
    ["Note: ring first", [2, 3]],
    ["\nAll of these are open on Sundays.", [2, 3]],
    ["\nCorner Shop", [2, 3, 5]],
    ["* Corner Shop", [2, 3, 4]],
    ["\n* Corner Shop,4", [2, 3, 5]],
  ])("footnotes are left out, and rows are not: %j", (end, lines) => {
    expect(read(`name,lat\na,1\nb,2\n${end}\n`).lines).toEqual(lines);
  });
});
