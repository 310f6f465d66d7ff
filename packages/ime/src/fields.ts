/** A word may have quotes of its own. A spreadsheet's are told by what it had to protect, or by their being on every cell. */
function unquote(field: string, quotesAll: boolean): string {
  const inner = /^"((?:[^"]|"")*)"$/.exec(field)?.[1];
  return inner !== undefined && (quotesAll || /[",;]/.test(inner)) ? inner.replaceAll('""', '"') : field;
}

/** The fields of a row of an IME's export, which may have been through a spreadsheet. They keep their spaces. */
export function fieldsOf(row: string): string[] {
  const fields = row.split("\t");
  const quotesAll = /^".+"$/.test(fields[0].trim());
  return fields.map((field) => {
    const bare = unquote(field.trim(), quotesAll);
    return bare === field.trim() ? field : bare;
  });
}

/** A field without the spaces round it. A full-width space that is all of it is what its writer meant. */
export function unpadded(field: string): string {
  return field.trim() || field.replace(/[^　]/g, "");
}
