import { basename } from "node:path";
import { InputError } from "@karakuri/core";
import type { Stop, Tour } from "@karakuri/core/records/tour";
import { type Cell, csvLine } from "@karakuri/table";
import { plainDegrees } from "../earth.ts";
import { itinerary, oneLine, tidy } from "./text.ts";

const POSITION_FIELDS = ["lat", "lon", "x", "y", "z"] as const;
const OWN_FIELDS = ["order", "id", "name", "leg", "total"];

/** Metres go to the millimetre. */
function rounded(cost: number, { unit }: Tour): number {
  return unit === "m" ? Math.round(cost * 1000) / 1000 : tidy(cost);
}

/** For each of the input's own fields, its name in the output: `input_id` where `id` is taken. */
function carriedFields({ stops }: Tour, taken: readonly string[]): [field: string, heading: string][] {
  const fields = new Set(stops.flatMap(({ properties = {} }) => Object.keys(properties)));
  const isTaken = (heading: string): boolean => taken.includes(heading.toLowerCase());
  return [...fields].map((field) => {
    let heading = field;
    while (isTaken(heading) || (heading !== field && fields.has(heading))) heading = `input_${heading}`;
    return [field, heading];
  });
}

function propertyOf({ properties = {} }: Stop, field: string): unknown {
  return Object.hasOwn(properties, field) ? properties[field] : undefined;
}

/** A row for each visit, with the leg that leads to it and the running total. */
export function toCsv(tour: Tour): string {
  return [...csvLines(tour)].join("");
}

export function* csvLines(tour: Tour): Generator<string> {
  const position = POSITION_FIELDS.filter((field) => tour.stops[0][field] !== undefined);
  const carried = carriedFields(tour, [...OWN_FIELDS, ...position]);
  const asCell = (value: unknown): Cell =>
    value instanceof Object ? JSON.stringify(value) : (value as Cell);
  yield csvLine([
    "order",
    "id",
    "name",
    ...position,
    "leg",
    "total",
    ...carried.map(([, heading]) => heading),
  ]);
  for (const { order, stop, leg, total } of itinerary(tour)) {
    yield csvLine([
      order,
      stop.id,
      stop.name,
      ...position.map((field) => stop[field]),
      rounded(leg, tour),
      rounded(total, tour),
      ...carried.map(([field]) => asCell(propertyOf(stop, field))),
    ]);
  }
}

export function toTsplibTour({ name, length, closed, stops }: Tour): string {
  const lines = [
    `NAME : ${oneLine(basename(name ?? "stdin").replace(/\.\w+$/, ""))}.tour`,
    `COMMENT : Length = ${length}${closed ? "" : ", without the way back"}`,
    "TYPE : TOUR",
    `DIMENSION : ${stops.length}`,
    "TOUR_SECTION",
    stops.map(({ id }) => id).join("\n"),
    "-1",
    "EOF",
  ];
  return `${lines.join("\n")}\n`;
}

type LonLat = [lon: number, lat: number];

function lonLat({ lon, lat }: Stop): LonLat {
  if (lon === undefined || lat === undefined)
    throw new InputError("a map format needs latitudes and longitudes");
  return [lon, lat];
}

/** RFC 7946 asks that a line be cut where it crosses the antimeridian; else maps draw it round the world. */
function cutAtAntimeridian(points: LonLat[]): LonLat[][] {
  const lines = [[points[0]]];
  for (let i = 1; i < points.length; i++) {
    const [[fromLon, fromLat], [toLon, toLat]] = [points[i - 1], points[i]];
    if (Math.abs(toLon - fromLon) > 180) {
      const edge = 180 * Math.sign(fromLon);
      const lat = fromLat + (toLat - fromLat) * ((edge - fromLon) / (toLon + 2 * edge - fromLon) || 0);
      lines[lines.length - 1].push([edge, lat]);
      lines.push([[-edge, lat]]);
    }
    lines[lines.length - 1].push(points[i]);
  }
  return lines.filter((line) => line.length > 1);
}

/** A FeatureCollection: the line of the tour, then a point for each stop. */
export function toGeoJson(tour: Tour): string {
  const { length, unit, closed } = tour;
  const name = basename(tour.name ?? "tour");
  const visits = itinerary(tour);
  const carried = carriedFields(tour, OWN_FIELDS);
  const lines = cutAtAntimeridian(visits.map(({ stop }) => lonLat(stop)));
  const geometry =
    lines.length === 1
      ? { type: "LineString", coordinates: lines[0] }
      : { type: "MultiLineString", coordinates: lines };
  const points = visits.slice(0, tour.stops.length).map(({ order, stop, leg, total }) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates: lonLat(stop) },
    properties: {
      ...{ order, id: stop.id, name: stop.name, leg: rounded(leg, tour), total: rounded(total, tour) },
      ...Object.fromEntries(carried.map(([field, heading]) => [heading, propertyOf(stop, field)])),
    },
  }));
  const line = { type: "Feature", geometry, properties: { name, length, unit, closed } };
  return `${JSON.stringify({ type: "FeatureCollection", features: [line, ...points] })}\n`;
}

function xmlText(text: string): string {
  return oneLine(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** A GPX 1.1 route. The input's other fields become each point's description. */
export function toGpx(tour: Tour): string {
  const points = itinerary(tour).map(({ stop }) => {
    const [lon, lat] = lonLat(stop);
    const notes = Object.entries(stop.properties ?? {})
      .filter(([, value]) => value !== "" && value !== null && value !== stop.name)
      .map(([field, value]) => `${field}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
    const description = notes.length > 0 ? `<desc>${xmlText(notes.join("; "))}</desc>` : "";
    // GPX longitudes stop short of 180.
    const position = `lat="${plainDegrees(lat)}" lon="${plainDegrees(lon === 180 ? -180 : lon)}"`;
    return `    <rtept ${position}><name>${xmlText(stop.name)}</name>${description}</rtept>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="tsp-ga" xmlns="http://www.topografix.com/GPX/1/1">
  <rte>
    <name>${xmlText(basename(tour.name ?? "tour"))}</name>
${points.join("")}  </rte>
</gpx>
`;
}
