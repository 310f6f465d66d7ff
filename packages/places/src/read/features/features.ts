import { InputError, quote } from "@karakuri/core";
import type { LonLat } from "@karakuri/core/records/streets";
import { degreesFault } from "../../limits.ts";
import type { Network } from "../../network.ts";
import type { Fields } from "../../places.ts";
import { PlaceCollector } from "../collector.ts";
import { labeller, sourceOfObjects } from "../json/objects.ts";
import type { ReadOptions } from "../options.ts";

/** Beyond this, a position is in the metres of some projection. */
const GREATEST_DEGREES = 360;

/** One item of a map file: a GeoJSON feature, a GPX point or a KML placemark. */
export interface Feature {
  points: LonLat[];
  /** What it draws if it has no points: a line, or an area such as a `Polygon`. */
  shape?: { kind: "line" } | { kind: "area"; type: string };
  fields: Fields;
  line?: number;
}

/** Takes the points of a map. A shop may be drawn as an area, or not be placed at all; leaving it out would spoil the round. */
export function readFeatures(features: Feature[], noun: string, options: ReadOptions): Network {
  const placed = features.filter(({ points }) => points.length > 0).map(({ fields }) => fields);
  const labelsOf = labeller(sourceOfObjects(placed), [], options.nameColumn);
  const places = new PlaceCollector();
  for (const [index, { points, shape, fields, line }] of features.entries()) {
    const { name, properties } = labelsOf(fields);
    const label = name || String(fields.name ?? "");
    const fault = (message: string): InputError =>
      new InputError(`${noun} ${index + 1}${label && ` (${quote(label)})`}${message}`, { line });
    if (points.length === 0) {
      if (!shape) throw fault(" has no position; expected a Point");
      if (shape.kind === "area")
        throw fault(` is a ${shape.type}; expected a Point (export areas as their centres)`);
      places.drawnLines++;
    }
    for (const [lon, lat] of points) {
      if (Math.max(Math.abs(lat), Math.abs(lon)) > GREATEST_DEGREES)
        throw fault(` has the position [${lon}, ${lat}]; expected degrees (save it in WGS 84, EPSG:4326)`);
      const wrong = degreesFault(lat, lon);
      if (wrong) throw fault(`: ${wrong}`);
      places.add([lat, lon], name, properties);
    }
  }
  return places.finish("earth", options.onWarning);
}
