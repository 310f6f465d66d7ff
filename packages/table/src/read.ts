import type { Input } from "@karakuri/core";
import type { Wanted } from "./layout/layout.ts";
import type { Table, TableOptions } from "./table.ts";
import { parseTable } from "./text/parse.ts";

const ZIP = "PK\x03\x04";
/** The container of `.xls`, and of any workbook that has a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
/** A zip archive lists its names in the clear. These are a workbook's, and an OpenDocument sheet's. */
const WORKBOOK_NAME =
  /xl\/(?:workbook|worksheets|sharedStrings|styles|theme|media|drawings|_rels)|opendocument\.spreadsheet/;
const PEEKED_BYTES = 1 << 20;

/** Whether an input is a spreadsheet's own file, as opposed to text or another kind of archive. */
export async function isWorkbook(input: Input): Promise<boolean> {
  // Waiting for more bytes whatever the first would stall a dialogue.
  const first = String.fromCharCode(...(await input.peek(1)));
  if (first !== ZIP[0] && first !== COMPOUND_FILE[0]) return false;
  const start = String.fromCharCode(...(await input.peek(ZIP.length)));
  if (start !== ZIP) return start === COMPOUND_FILE;
  return WORKBOOK_NAME.test(new TextDecoder().decode(await input.peek(PEEKED_BYTES)));
}

/** Cuts text or a workbook into cells. Of a workbook it takes the first sheet that is as `wanted`. */
export async function readTable(
  input: Input,
  options: TableOptions & { maxCharacters?: number } = {},
  wanted: Wanted = {},
): Promise<Table> {
  if (!(await isWorkbook(input))) return parseTable(await input.text(options.maxCharacters), options);
  const { parseWorkbook } = await import("./workbook/choose-sheet.ts");
  return parseWorkbook(await input.bytes(), options, wanted);
}
