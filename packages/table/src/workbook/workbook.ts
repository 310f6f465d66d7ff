// The parts of an XLSX file, after ECMA-376: Part 2 for the package, Part 1 §18 for SpreadsheetML.
import { InputError } from "@karakuri/core";
import { openZip, parseXml, type XmlElement, type Zip } from "@karakuri/xml";
import type { Row } from "../row.ts";
import { readRows, readSharedStrings } from "./cells.ts";
import { type NumberFormat, numberFormat } from "./number-format.ts";

export interface Sheet {
  name: string;
  isHidden: boolean;
  readRows(): Row[];
}

interface Relationship {
  id: string;
  type: string;
  path: string;
}

const ADVICE = "save it as .xlsx or CSV";

/** The children of the root's child of this name. */
function listIn(root: XmlElement | undefined, name: string): XmlElement[] {
  return root?.children.find((child) => child.name === name)?.children ?? [];
}

/** Reads one part. A line of its XML would pass for a row's number, so errors name the part instead. */
function readPart<Value>(zip: Zip, path: string, read: (xml: string) => Value): Value {
  const xml = zip.text(path);
  if (xml === undefined) throw new InputError(`is a damaged workbook: it lacks ${path}`);
  try {
    return read(xml);
  } catch (error) {
    if (!(error instanceof InputError) || error.place.line === undefined) throw error;
    throw new InputError(`is a damaged workbook: ${path} ${error.message}`);
  }
}

/** The parts that a part refers to. The package's own are those of the path "". */
function relationshipsOf(zip: Zip, path: string): Relationship[] {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const { children } = readPart(zip, `${folder}_rels/${path.slice(folder.length)}.rels`, parseXml);
  return children.map(({ attributes: { Id, Type = "", Target = "" } }) => ({
    id: Id,
    type: Type.slice(Type.lastIndexOf("/") + 1),
    path: Target.startsWith("/") ? Target : folder + Target,
  }));
}

/** The format of each style, in the order by which cells refer to them. */
function formatsOf(styles: XmlElement | undefined, countsFrom1904: boolean): NumberFormat[] {
  const codes = new Map(
    listIn(styles, "numFmts").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return listIn(styles, "cellXfs").map(({ attributes: { numFmtId } }) =>
    numberFormat(Number(numFmtId), codes.get(numFmtId), countsFrom1904),
  );
}

/** Lists a workbook's sheets of cells. Each is unpacked only when its rows are read. */
export function openWorkbook(bytes: Uint8Array): Sheet[] {
  if (bytes[0] !== "P".charCodeAt(0))
    throw new InputError(`is an old Office file, such as .xls, or has a password; ${ADVICE}, with none`);
  const zip = openZip(bytes);
  if (zip.names.includes("mimetype"))
    throw new InputError(`is an OpenDocument file, such as .ods; ${ADVICE}`);
  const main =
    relationshipsOf(zip, "").find(({ type }) => type === "officeDocument")?.path ?? "xl/workbook.xml";
  if (main.endsWith(".bin")) throw new InputError(`is a binary workbook, .xlsb; ${ADVICE}`);

  const workbook = readPart(zip, main, parseXml);
  const parts = relationshipsOf(zip, main);
  function readOptional<Value>(type: string, read: (xml: string) => Value): Value | undefined {
    const part = parts.find((each) => each.type === type);
    return part && readPart(zip, part.path, read);
  }
  const date1904 = workbook.children.find(({ name }) => name === "workbookPr")?.attributes.date1904;
  const formats = formatsOf(readOptional("styles", parseXml), date1904 === "1" || date1904 === "true");
  const strings = readOptional("sharedStrings", readSharedStrings) ?? [];
  return listIn(workbook, "sheets").flatMap(({ attributes }) => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
    const part = parts.find((each) => each.id === id && each.type === "worksheet");
    if (!part) return [];
    return {
      name: attributes.name ?? "",
      isHidden: (attributes.state ?? "visible") !== "visible",
      readRows: () => readPart(zip, part.path, (xml) => readRows(xml, strings, formats)),
    };
  });
}
