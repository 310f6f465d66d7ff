import { InputError, quote } from "@karakuri/core";
import * as v from "valibot";
import { matrixOfRows } from "../../from-values.ts";
import { type Network, networkOfMatrix } from "../../network.ts";
import type { Matrix } from "../../weights.ts";
import { coordinateColumns } from "../columns/headings.ts";
import { readGeoJson } from "../features/geojson.ts";
import type { ReadOptions } from "../options.ts";
import { fromMatrixRecord } from "./matrix-record.ts";
import { isFields, readObjects } from "./objects.ts";
import { check, joinJsonLines, parseJson } from "./parse.ts";

const GEOMETRIES = ["Point", "MultiPoint", "GeometryCollection"];

const costRowsSchema = v.array(v.array(v.nullable(v.number())));

/** Reads GeoJSON, an array of places or of rows of costs, a `matrix` record, or a reply of OSRM's table service. */
export function readJson(text: string, options: ReadOptions): Network {
  const value = parseJson(joinJsonLines(text));
  if (Array.isArray(value)) return readArray(value, options);
  const { type, features, durations, distances } = Object(value);
  if (type === "matrix") return fromMatrixRecord({ value: Object(value), line: 1 });
  // Beside durations, distances are left alone: some services send kilometres or miles.
  if (durations !== undefined) return networkOfMatrix(readCosts(durations), "seconds");
  if (distances !== undefined)
    return networkOfMatrix(readCosts(distances), "code" in Object(value) ? "metres" : "cost");
  if (type === "FeatureCollection")
    return readGeoJson(check(v.array(v.unknown()), features, "features"), options);
  if (type === "Feature") return readGeoJson([value], options);
  if (GEOMETRIES.includes(type)) return readGeoJson([{ geometry: value }], options);
  // Services wrap their list in an object.
  const lists = Object.values(Object(value)).filter((field) => Array.isArray(field) && isFields(field[0]));
  if (type === undefined && lists.length === 1) {
    checkNoLonePlace(Object(value));
    return readArray(lists[0] as unknown[], options);
  }
  const found = typeof type === "string" ? `has the type ${quote(type)}` : "has no type";
  const hint = type === "tour" ? " (give a tour to --evaluate)" : "";
  throw new InputError(`${found}; expected a GeoJSON FeatureCollection of points${hint}`);
}

/** A depot beside the list of stops must not be passed over. */
function checkNoLonePlace(wrapper: object): void {
  const lone = Object.entries(wrapper).find(
    ([, field]) => isFields(field) && coordinateColumns(Object.keys(field)),
  );
  if (lone) throw new InputError(`has the place ${quote(lone[0])} beside its list; move it in, or remove it`);
}

function readArray(items: unknown[], options: ReadOptions): Network {
  if (items.length === 0 || !items.every(isFields)) return networkOfMatrix(readCosts(items), "cost");
  return items[0].type === "Feature" ? readGeoJson(items, options) : readObjects(items, options);
}

function readCosts(value: unknown): Matrix {
  return matrixOfRows(check(costRowsSchema, value, "a matrix in JSON"));
}
