import { pastLimit, withLineFeeds } from "@karakuri/core";
import { walkXml } from "@karakuri/xml";
import type { Row } from "../row.ts";
import { inFull, type NumberFormat } from "./number-format.ts";

/** Empty cells count too, since a few far apart would fill the memory. */
const MAX_CELLS = 20_000_000;
const LETTERS = 26;

/** Gathers the text of a string or a cell. The phonetic guide that Japanese Excel adds is left out. */
class CellText {
  value = "";
  formula = "";
  private element = "";
  private isPhonetic = false;

  open(name: string): void {
    if (name === "si" || name === "c") this.value = this.formula = "";
    if (name === "rPh") this.isPhonetic = true;
    this.element = name;
  }

  add(text: string): void {
    if (this.element === "f") this.formula += text;
    else if (this.element === "v" || (this.element === "t" && !this.isPhonetic)) this.value += text;
  }

  close(name: string): void {
    if (name === "rPh") this.isPhonetic = false;
    this.element = "";
  }
}

/** Excel writes a character that XML cannot hold as `_x000D_`. */
function unescaped(text: string): string {
  const toCharacter = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return withLineFeeds(text.replace(/_x([\da-f]{4})_/gi, toCharacter)).trim();
}

export function readSharedStrings(xml: string): string[] {
  const strings: string[] = [];
  const cell = new CellText();
  walkXml(xml, {
    open: (name) => cell.open(name),
    text: (text) => cell.add(text),
    close(name) {
      cell.close(name);
      if (name === "si") strings.push(unescaped(cell.value));
    },
  });
  return strings;
}

/** The column of a reference such as `AB12`, counted from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; reference[i] >= "A"; i++) column = column * LETTERS + reference.charCodeAt(i) - 64;
  return column - 1;
}

/** A worksheet's rows that hold something, all of one width. */
export function readRows(xml: string, strings: string[], formats: NumberFormat[]): Row[] {
  const rows: Row[] = [];
  const cell = new CellText();
  let row: Row = { cells: [], line: 0 };
  let attributes: Record<string, string> = {};
  let column = -1;
  let width = 0;

  function textOfCell(): string {
    const { t: type = "n", s: style = 0 } = attributes;
    const { value, formula } = cell;
    // A program may save a formula and leave the arithmetic to Excel. That is no empty cell.
    if (value === "") return formula && type !== "str" ? `=${formula}` : "";
    if (type === "s") return strings[Number(value)] ?? "#REF!";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    return type === "n" ? (formats[Number(style)] ?? inFull)(Number(value)) : unescaped(value);
  }

  function keep(text: string): void {
    if (row.cells.length === 0) rows.push(row);
    width = Math.max(width, column + 1);
    if (rows.length * width > MAX_CELLS) throw pastLimit(MAX_CELLS, "cells in a sheet");
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = text;
  }

  walkXml(xml, {
    open(name, given) {
      cell.open(name);
      if (name === "row") {
        row = { cells: [], line: Number(given.r) || row.line + 1 };
        column = -1;
      } else if (name === "c") {
        attributes = given;
        column = given.r ? Math.max(0, columnOf(given.r)) : column + 1;
      }
    },
    text: (text) => cell.add(text),
    close(name) {
      cell.close(name);
      const text = name === "c" ? textOfCell() : "";
      if (text !== "") keep(text);
    },
  });
  for (const { cells } of rows) while (cells.length < width) cells.push("");
  return rows;
}
