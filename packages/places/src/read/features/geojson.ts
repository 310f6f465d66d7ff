import * as v from "valibot";
import type { Network } from "../../network.ts";
import type { Fields } from "../../places.ts";
import { check } from "../json/parse.ts";
import type { ReadOptions } from "../options.ts";
import { type Feature, readFeatures } from "./features.ts";

/** Longitude, latitude and perhaps a height. */
const positionSchema = v.looseTuple([v.number(), v.number()]);

const geometrySchema = v.variant("type", [
  v.object({ type: v.literal("Point"), coordinates: positionSchema }),
  v.object({ type: v.literal("MultiPoint"), coordinates: v.array(positionSchema) }),
  v.object({ type: v.literal("GeometryCollection"), geometries: v.array(v.unknown()) }),
  v.object({ type: v.picklist(["LineString", "MultiLineString", "Polygon", "MultiPolygon"]) }),
]);

const featureSchema = v.object({
  id: v.nullish(v.union([v.string(), v.number()])),
  geometry: v.unknown(),
  properties: v.nullish(v.custom<Fields>((value) => value instanceof Object, "expected an object")),
});

function geometryOf(value: unknown, subject: string): Pick<Feature, "points" | "shape"> {
  if (value === null) return { points: [] };
  const geometry = check(geometrySchema, value, `${subject}'s geometry`);
  switch (geometry.type) {
    case "Point":
      return { points: [[geometry.coordinates[0], geometry.coordinates[1]]] };
    case "MultiPoint":
      return { points: geometry.coordinates.map(([lon, lat]) => [lon, lat]) };
    case "GeometryCollection": {
      const parts = geometry.geometries.map((part) => geometryOf(part, subject));
      const area = parts.find(({ shape }) => shape?.kind === "area");
      return { points: parts.flatMap(({ points }) => points), shape: (area ?? parts[0])?.shape };
    }
    default:
      return {
        points: [],
        shape: geometry.type.endsWith("Polygon") ? { kind: "area", type: geometry.type } : { kind: "line" },
      };
  }
}

export function readGeoJson(values: unknown[], options: ReadOptions): Network {
  const features = values.map((value, i): Feature => {
    const subject = `feature ${i + 1}`;
    const { id, geometry, properties } = check(featureSchema, value, subject);
    const fields = id === undefined || id === null ? (properties ?? {}) : { id, ...properties };
    return { ...geometryOf(geometry, subject), fields };
  });
  return readFeatures(features, "feature", options);
}
