import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { RecordSchema } from "@karakuri/core";
import { ROOT } from "./packages.ts";

const FOLDER = join(ROOT, "packages/core/src/records");

function isRecordSchema(value: unknown): value is RecordSchema<unknown> {
  return typeof (value as RecordSchema<unknown>)?.entries?.type?.literal === "string";
}

/** Every record's schema in `core`, by its type. */
export async function loadRecordSchemas(): Promise<Map<string, RecordSchema<unknown>>> {
  const files = readdirSync(FOLDER).filter((file) => !file.endsWith(".test.ts"));
  const modules = await Promise.all(files.map((file) => import(pathToFileURL(join(FOLDER, file)).href)));
  const schemas = modules.flatMap((module) => Object.values(module)).filter(isRecordSchema);
  return new Map(schemas.map((schema) => [schema.entries.type.literal, schema]));
}
