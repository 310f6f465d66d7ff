/** A spreadsheet quotes a cell that holds a quote, and some quote every cell. */
function unquote(field: string): string {
  return /^"(?:[^"]|"")*"$/.test(field) ? field.slice(1, -1).replaceAll('""', '"') : field;
}

/** The fields of a row of an IME's export, which may have been through a spreadsheet. */
export function fieldsOf(row: string): string[] {
  return row.split("\t").map((field) => unquote(field.trim()).trim());
}
