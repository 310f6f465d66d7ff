import { type Conversion, conversionSchema } from "@karakuri/core/records/conversion";
import { asTable } from "../drawing/table.ts";
import { defineView, type Table } from "../view.ts";

function tableOf(lines: Conversion[]): Table {
  return {
    columns: [{ heading: "Text" }, { heading: "Reading, by phrase" }, { heading: "Other candidates" }],
    rows: lines.map(({ text, reading, segments }) => ({
      cells: [
        text,
        segments.map((segment) => segment.reading).join(" · ") || reading,
        segments.flatMap(({ candidates }) => candidates.slice(1).join("、") || []).join(" · "),
      ],
    })),
  };
}

export const conversionView = defineView({
  schema: conversionSchema,
  gathers: true,
  prepare: (lines) => lines,
  caption: (lines) => ({ title: "Conversions", facts: [["lines", lines.length]] }),
  ...asTable(tableOf),
});
