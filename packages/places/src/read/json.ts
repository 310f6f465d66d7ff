import { checkLimit, counted, InputError, quote } from "@karakuri/core";
import * as v from "valibot";
import type { Measure } from "../costs/costs.ts";
import { fromPlaces, fromPoints, matrixOfRows } from "../from-values.ts";
import { MOST_CELLS, MOST_JSON_OBJECTS } from "../limits.ts";
import { type Network, networkOfMatrix } from "../network.ts";
import { coordinateColumns, nameColumns, onlyColumn } from "./sheet/sheet.ts";

/** Longitude, latitude and perhaps a height. */
const positionSchema = v.looseTuple([v.number(), v.number()]);

const geometrySchema = v.variant("type", [
  v.object({ type: v.literal("Point"), coordinates: positionSchema }),
  v.object({ type: v.literal("MultiPoint"), coordinates: v.array(positionSchema) }),
  v.object({ type: v.literal("LineString") }),
  v.object({ type: v.literal("MultiLineString") }),
]);

type Fields = Record<string, unknown>;
const isFields = (value: unknown): value is Fields => value instanceof Object && !Array.isArray(value);

const featureSchema = v.object({
  id: v.nullish(v.union([v.string(), v.number()])),
  geometry: geometrySchema,
  properties: v.nullish(v.custom<Fields>((value) => value instanceof Object, "expected an object")),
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

/** Reads GeoJSON points, an array of places or of rows of costs, or a saved reply of OSRM's table service. */
export function readJson(text: string, onWarning?: (message: string) => void): Network {
  checkJsonSize(text);
  const value = parseJson(text);
  if (Array.isArray(value)) return readArray(value, onWarning);
  const { type, features, durations, distances } = Object(value);
  if (durations !== undefined) return readCostRows(durations, "seconds");
  if (distances !== undefined) return readCostRows(distances, "code" in Object(value) ? "metres" : "cost");
  if (type === "FeatureCollection")
    return readFeatures(check(v.array(v.unknown()), features, "features"), onWarning);
  if (type === "Feature") return readFeatures([value], onWarning);
  if (type === "Point" || type === "MultiPoint") return readFeatures([{ geometry: value }], onWarning);
  const found = typeof type === "string" ? `has the type ${quote(type)}` : "has no type";
  const hint = type === "tour" ? " (give a tour to --evaluate)" : "";
  throw new InputError(`${found}; expected a GeoJSON FeatureCollection of points${hint}`);
}

/** Refuses outsize JSON before it is parsed, which takes many times the memory of its text. */
function checkJsonSize(text: string): void {
  const countOf = (mark: string): number => {
    let count = 0;
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
    return count;
  };
  checkLimit(countOf("{"), MOST_JSON_OBJECTS, "JSON objects");
  checkLimit(countOf(","), MOST_CELLS, "JSON values");
}

function readArray(items: unknown[], onWarning: ((message: string) => void) | undefined): Network {
  if (items.length === 0 || !items.every(isFields)) return readCostRows(items, "cost");
  return items[0].type === "Feature" ? readFeatures(items, onWarning) : readObjects(items);
}

function readCostRows(value: unknown, measure: Measure): Network {
  return networkOfMatrix(matrixOfRows(check(costRowsSchema, value, "a matrix in JSON")), measure);
}

/** A shop may be drawn as an area, or not be placed at all; leaving it out would spoil the round. */
function checkFeature(value: unknown, index: number): Feature {
  const subject = `feature ${index + 1}`;
  const { geometry } = Object(value);
  if (geometry === null) throw new InputError(`${subject} has no position; expected a Point`);
  if (geometry?.type === "Polygon" || geometry?.type === "MultiPolygon") {
    throw new InputError(
      `${subject} is a ${geometry.type}; expected a Point (export areas as their centres)`,
    );
  }
  return check(featureSchema, value, subject);
}

function readFeatures(values: unknown[], onWarning: ((message: string) => void) | undefined): Network {
  const features = values.map(checkFeature);
  const fields = features.map(fieldsOf);
  const labelsOf = labeller(fields);
  const places = features.flatMap(({ geometry }, i) => {
    if (!("coordinates" in geometry)) return [];
    const positions = geometry.type === "Point" ? [geometry.coordinates] : geometry.coordinates;
    return positions.map(([lon, lat]) => ({ lat, lon, ...labelsOf(fields[i]) }));
  });
  if (places.length === 0) throw new InputError("has no points; expected GeoJSON features of the type Point");
  const projected = places.find(({ lat, lon }) => Math.max(Math.abs(lat), Math.abs(lon)) > 360);
  if (projected) {
    throw new InputError(
      `has the position [${projected.lon}, ${projected.lat}]; expected degrees (save it in WGS 84, EPSG:4326)`,
    );
  }
  const lines = features.filter(({ geometry }) => !("coordinates" in geometry)).length;
  if (lines > 0) onWarning?.(`left out ${counted(lines, "line")}: only points are visited`);
  return fromPlaces(places);
}

/** Reads a list of objects such as `{ "name": "Mill", "lat": 35.5, "lng": 135.25 }`. */
function readObjects(items: Fields[]): Network {
  const cells = Object.keys(items[0]);
  const found = coordinateColumns({ cells, line: 1 });
  if (!found) {
    throw new InputError(
      `item 1 has the fields ${quote(cells.join(", "))}; each place needs lat and lon, or x and y`,
    );
  }
  const keys = found.axes.map((candidates) => cells[onlyColumn({ cells }, candidates)]);
  const others = items.map((item) =>
    Object.fromEntries(Object.entries(item).filter(([key]) => !keys.includes(key))),
  );
  const labelsOf = labeller(others);
  const points = items.map((item, i) => {
    const [x, y, z] = keys.map((key) => coordinateOf(item, key, i));
    return { x, y, z, ...labelsOf(others[i]) };
  });
  if (found.space !== "earth") return fromPoints(points);
  return fromPlaces(points.map(({ x, y, name, properties }) => ({ lat: x, lon: y, name, properties })));
}

/** Some services give numbers as strings. */
function coordinateOf(item: Fields, key: string, index: number): number {
  const given = item[key];
  const value = typeof given === "string" && given.trim() !== "" ? Number(given) : given;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  const found = given === undefined ? "missing" : quote(String(given));
  throw new InputError(`item ${index + 1}: ${key} is ${found}; expected a number`);
}

function fieldsOf({ id, properties }: Feature): Fields {
  return id === undefined || id === null ? (properties ?? {}) : { id, ...properties };
}

/** Gives the function that parts one of these places' fields into its name and the rest. */
function labeller(all: Fields[]): (fields: Fields) => { name: string; properties?: Fields } {
  const keys = new Set<string>();
  for (const fields of all) for (const key in fields) keys.add(key);
  const cells = [...keys];
  const nameKeys = [...nameColumns({ cells, line: 1 }).map((column) => cells[column]), "id"];
  return (fields) => {
    const nameKey = nameKeys.find(
      (key) => typeof fields[key] === "string" || typeof fields[key] === "number",
    );
    const carried = Object.entries(fields).filter(([key]) => key !== nameKey || key.toLowerCase() !== "name");
    return {
      name: nameKey === undefined ? "" : String(fields[nameKey]),
      properties: carried.length > 0 ? Object.fromEntries(carried) : undefined,
    };
  };
}
