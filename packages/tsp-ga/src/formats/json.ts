import { counted, InputError, quote } from "@karakuri/core";
import { findColumn } from "@karakuri/table";
import * as v from "valibot";
import { fromMatrix, fromPlaces } from "../from-values.ts";
import type { Problem } from "../problem.ts";
import { NAME } from "./sheet.ts";

/** Longitude, latitude and perhaps a height. */
const positionSchema = v.looseTuple([v.number(), v.number()]);

const geometrySchema = v.variant("type", [
  v.object({ type: v.literal("Point"), coordinates: positionSchema }),
  v.object({ type: v.literal("MultiPoint"), coordinates: v.array(positionSchema) }),
  v.object({ type: v.literal("LineString") }),
  v.object({ type: v.literal("MultiLineString") }),
]);

const featureSchema = v.object({
  id: v.nullish(v.union([v.string(), v.number()])),
  geometry: geometrySchema,
  properties: v.nullish(
    v.custom<Record<string, unknown>>((value) => value instanceof Object, "expected an object"),
  ),
});
type Feature = v.InferOutput<typeof featureSchema>;

const costRowsSchema = v.array(v.array(v.nullable(v.number())));

export function looksLikeJson(text: string): boolean {
  return /^\s*(?:\{|\[\s*[[{\]])/.test(text);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    throw new InputError("is not valid JSON; expected one whole object or array", { line });
  }
}

function check<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  subject: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const found = issue.input === undefined ? "missing" : quote(issue.received.replaceAll('"', ""));
  throw new InputError(
    `${subject}: ${v.getDotPath(issue) ?? "it"} is ${found}; expected ${issue.expected ?? "Object"}`,
  );
}

/** Reads GeoJSON points, an array of rows of costs, or a saved reply of OSRM's table service. */
export function readJson(text: string, onWarning?: (message: string) => void): Problem {
  const value = parseJson(text);
  if (Array.isArray(value)) return readCostRows(value, "cost");
  const { type, features, durations } = Object(value);
  if (durations !== undefined) return readCostRows(durations, "s");
  if (type === "FeatureCollection")
    return readFeatures(check(v.array(v.unknown()), features, "features"), onWarning);
  if (type === "Feature") return readFeatures([value], onWarning);
  if (type === "Point" || type === "MultiPoint") return readFeatures([{ geometry: value }], onWarning);
  const found = typeof type === "string" ? `has the type ${quote(type)}` : "has no type";
  const hint = type === "tour" ? " (give a tour to --evaluate)" : "";
  throw new InputError(`${found}; expected a GeoJSON FeatureCollection of points${hint}`);
}

function readCostRows(value: unknown, unit: Problem["unit"]): Problem {
  return { ...fromMatrix(check(costRowsSchema, value, "a matrix in JSON")), unit };
}

function readFeatures(values: unknown[], onWarning: ((message: string) => void) | undefined): Problem {
  const features = values.map((value, i) => check(featureSchema, value, `feature ${i + 1}`));
  const places = features.flatMap((feature) => {
    const { geometry } = feature;
    if (!("coordinates" in geometry)) return [];
    const positions = geometry.type === "Point" ? [geometry.coordinates] : geometry.coordinates;
    return positions.map(([lon, lat]) => ({ lat, lon, ...labelsOf(feature) }));
  });
  if (places.length === 0) throw new InputError("has no points; expected GeoJSON features of the type Point");
  const lines = features.filter(({ geometry }) => !("coordinates" in geometry)).length;
  if (lines > 0) onWarning?.(`left out ${counted(lines, "line")}: only points are visited`);
  return fromPlaces(places);
}

function labelsOf({ id, properties: given }: Feature): {
  name: string;
  properties?: Record<string, unknown>;
} {
  const entries = Object.entries({ ...(id === undefined || id === null ? {} : { id }), ...given });
  const [field, value = id] =
    entries[findColumn({ cells: entries.map(([key]) => key), line: 0 }, NAME)] ?? [];
  const isName = typeof value === "string" || typeof value === "number";
  const carried = entries.filter(([key]) => !(isName && key === field && key.toLowerCase() === "name"));
  return {
    name: isName ? String(value) : "",
    properties: carried.length > 0 ? Object.fromEntries(carried) : undefined,
  };
}
