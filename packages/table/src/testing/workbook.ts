import { strToU8, zipSync } from "fflate";

/** A number with a format's code or built-in id, a cell's own XML, or a plain value. */
type Cell = [value: number, format: string | number] | { xml: string } | string | number | null;

const RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const FIRST_CUSTOM_FORMAT = 164;

const escaped = (text: string): string => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function relationships(parts: [type: string, target: string][]): string {
  const list = parts.map(
    ([type, target], i) => `<Relationship Id="r${i}" Type="${RELATIONSHIP}/${type}" Target="${target}"/>`,
  );
  return `<Relationships>${list.join("")}</Relationships>`;
}

/** An XLSX file of these sheets. One whose name begins with a dot is hidden. */
export function workbookOf(sheets: Record<string, Cell[][]>, settings = ""): Uint8Array {
  const strings: string[] = [];
  const formats: (string | number)[] = [0];
  function cellXml(cell: Cell, reference: string): string {
    if (cell === null) return "";
    if (typeof cell === "number") return `<c r="${reference}"><v>${cell}</v></c>`;
    if (typeof cell === "string") return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    return "xml" in cell
      ? cell.xml
      : `<c r="${reference}" s="${formats.push(cell[1]) - 1}"><v>${cell[0]}</v></c>`;
  }
  const rowXml = (cells: Cell[], i: number): string =>
    `<row r="${i + 1}">${cells.map((cell, j) => cellXml(cell, String.fromCharCode(65 + j) + (i + 1))).join("")}</row>`;
  const names = Object.keys(sheets);
  const files: Record<string, string> = {};
  for (const [i, name] of names.entries())
    files[`xl/worksheets/${i}.xml`] =
      `<worksheet><sheetData>${sheets[name].map(rowXml).join("")}</sheetData></worksheet>`;

  const list = names.map(
    (name, i) =>
      `<sheet name="${escaped(name)}" state="${name[0] === "." ? "hidden" : "visible"}" r:id="r${i}"/>`,
  );
  const ids = formats.map((format, i) => (typeof format === "number" ? format : FIRST_CUSTOM_FORMAT + i));
  const codes = formats.map((format, i) =>
    typeof format === "number" ? "" : `<numFmt numFmtId="${ids[i]}" formatCode="${escaped(format)}"/>`,
  );
  const styles = ids.map((id) => `<xf numFmtId="${id}"/>`);
  Object.assign(files, {
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIP}">${settings}<sheets>${list.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, i): [string, string] => ["worksheet", `worksheets/${i}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "/xl/sharedStrings.xml"],
    ]),
    "xl/styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join("")}</sst>`,
  });
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}
