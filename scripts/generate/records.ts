import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { loadRecordSchemas } from "../workspace/record-schemas.ts";

type Definition = JsonSchema | boolean | undefined;

function schemaOf(definition: Definition): JsonSchema {
  return typeof definition === "object" ? definition : {};
}

function typeName(definition: Definition): string {
  const { anyOf, enum: choices, const: fixed, type, items } = schemaOf(definition);
  if (anyOf) return anyOf.map(typeName).join(" or ");
  if (choices || fixed !== undefined) return (choices ?? [fixed]).map((choice) => `\`${choice}\``).join(", ");
  if (Array.isArray(items)) return `[${items.map(typeName).join(", ")}]`;
  return type === "array" ? `list of ${typeName(items)}` : String(type ?? "any");
}

/** A table row for each field, with those of nested objects after their parent. */
function fieldRows({ properties = {}, required = [] }: JsonSchema, prefix = ""): string[] {
  return Object.entries(properties).flatMap(([key, definition]) => {
    if (prefix === "" && key === "type") return [];
    const field = schemaOf(definition);
    const row = `| \`${prefix}${key}\`${required.includes(key) ? "" : "?"} | ${typeName(field)} | ${field.description ?? ""} |`;
    const isList = field.type === "array" && !Array.isArray(field.items);
    const inner = isList ? schemaOf(field.items as Definition) : field;
    // A whole record inside another has its own section.
    const isRecord = schemaOf(inner.properties?.type).const !== undefined;
    return [row, ...(isRecord ? [] : fieldRows(inner, `${prefix}${key}${isList ? "[]" : ""}.`))];
  });
}

const INTRODUCTION = `# Records

A record is one JSON object on one line, with \`type\` first. It carries all that \`record-plot\` needs to draw it.
Readers ignore unknown fields, and also take a record that \`jq\` has spread over several lines. A field marked ? may
be absent. \`npm run generate\` writes this page and the JSON Schemas from \`packages/core/src/records\`.
`;

/** The records page and each record's JSON Schema, by path. */
export async function recordFiles(): Promise<Record<string, string>> {
  const schemas = [...(await loadRecordSchemas())].map(([type, schema]) => ({
    type,
    json: toJsonSchema(schema),
  }));
  const sections = schemas.map(({ type, json }) =>
    [
      `## ${type}\n`,
      `${json.description ?? ""} [JSON Schema](schemas/${type}.json)\n`.trimStart(),
      "| Field | Type | Meaning |\n| --- | --- | --- |",
      `${fieldRows(json).join("\n")}\n`,
    ].join("\n"),
  );
  return {
    "docs/records.md": [INTRODUCTION, ...sections].join("\n"),
    ...Object.fromEntries(
      schemas.map(({ type, json }) => [`docs/schemas/${type}.json`, `${JSON.stringify(json, null, 2)}\n`]),
    ),
  };
}
