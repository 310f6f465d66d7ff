import { inputOf } from "@karakuri/cli";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { findColumn, isWorkbook, layOut, readTable } from "../index.ts";
import { workbookOf } from "../testing/workbook.ts";

const wanted = { isHeader: (row) => findColumn(row, ["lat"]) >= 0 };
const read = (bytes, options = {}) => readTable(inputOf(bytes), options, wanted);
const cellOf = async (cell, settings?) =>
  (await read(workbookOf({ a: [[cell]] }, settings))).rows[0].cells[0];

test.each([
  [[0.375, 20], "9:00"],
  [[14.5 / 24, 18], "2:30 PM"],
  [[25 / 24, "[h]:mm"], "25:00"],
  [[0.5833333333333334, 'h"時"mm"分"'], "14時00分"],
  [[45_292, 14], "2024-01-01"],
  [[45_292.375, 22], "2024-01-01 9:00"],
  [[45_292, "dd/mm/yyyy"], "01/01/2024"],
  [[501, "00000"], "00501"],
  [[35.681236, "0.00"], "35.681236"],
  [[0.15, 9], "0.15"],
  [0.375, "0.375"],
  [0.1 + 0.2, "0.3"],
  ["Fish & <Chips>_x000D_\n2", "Fish & <Chips>\n2"],
  [{ xml: '<c t="b"><v>1</v></c>' }, "TRUE"],
  [{ xml: '<c t="e"><f>NA()</f><v>#N/A</v></c>' }, "#N/A"],
  [{ xml: "<c><f>1+2</f><v>3</v></c>" }, "3"],
  [{ xml: "<c><f>1+2</f><v/></c>" }, "=1+2"],
  [
    { xml: '<c t="inlineStr"><is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></is></c>' },
    "東京",
  ],
])("the cell %j reads %j", async (cell, text) => expect(await cellOf(cell)).toBe(text));

test("dates may count from 1904", async () => {
  const settings = '<workbookPr date1904="1"/>';
  expect(await cellOf([43_830, 14], settings)).toBe("2024-01-01");
  expect(await cellOf([1.5, 46], settings)).toBe("36:00:00");
});

const SHOPS = workbookOf({
  ".old": [["lat"], [1]],
  Notes: [["Read me", 2024]],
  Shops: [
    ["Our shops"],
    [],
    [null, "name", "lat"],
    [null, "A", 1.234],
    [null, "B", "1,5"],
    [null, "C", "n/a"],
  ],
});

test("the first visible sheet with the wanted header is read, and errors name its rows and columns", async () => {
  const warnings = [];
  const layout = layOut(await read(SHOPS, { onWarning: (text) => warnings.push(text) }), wanted);
  const lat = layout.find(["lat"]);
  expect(layout.rows.slice(0, 2).map((row) => lat.number(row))).toEqual([1.234, 1.5]);
  expect(() => lat.number(layout.rows[2])).toThrow(
    expect.objectContaining({ message: 'lat is "n/a"; expected a number (column C)', place: { line: 6 } }),
  );
  expect(warnings).toEqual(['read the sheet "Shops"; --sheet chooses another']);
});

test("--sheet takes a name or a number", async () => {
  expect((await read(SHOPS, { sheet: "notes" })).sheet).toBe("Notes");
  expect((await read(SHOPS, { sheet: "2" })).sheet).toBe("Shops");
  await expect(read(SHOPS, { sheet: "x" })).rejects.toThrow('expected one of "Notes", "Shops"');
});

test.each([
  [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0), "such as .xls"],
  [zipSync({ mimetype: [strToU8("application/vnd.oasis.opendocument.spreadsheet"), { level: 0 }] }), ".ods"],
  [SHOPS.subarray(0, 500), "cut short"],
  [workbookOf({ a: [] }), "nothing in it"],
  [workbookOf({ a: [[{ xml: "<c><v>&big;</v></c>" }]] }), "is a damaged workbook"],
  [workbookOf({ a: Array(2000).fill([{ xml: '<c r="XFD1"><v>1</v></c>' }]) }), "20,000,000 cells"],
])("refusal %#", (bytes, message) => expect(read(bytes)).rejects.toThrow(message));

test("other archives and text are no workbooks", async () => {
  expect(await isWorkbook(inputOf(zipSync({ "doc.kml": strToU8("<kml/>") })))).toBe(false);
  expect(await isWorkbook(inputOf("PK,lat\n"))).toBe(false);
});
