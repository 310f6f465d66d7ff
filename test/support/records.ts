import { parseRecord } from "@karakuri/core";
import { expect } from "vitest";
import { loadRecordSchemas } from "../../scripts/workspace/record-schemas.ts";

/** Checks that output is JSON Lines, and that each record has `type` first and holds just what its schema says. */
export async function checkRecords(output: string) {
  const schemas = await loadRecordSchemas();
  for (const [index, line] of output.trimEnd().split("\n").entries()) {
    const value = JSON.parse(line);
    expect(Object.keys(value)[0]).toBe("type");
    expect([...schemas.keys()]).toContain(value.type);
    expect(parseRecord(schemas.get(value.type) as never, { value, line: index + 1 })).toEqual(value);
  }
}
