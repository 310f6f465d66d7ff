import { InputError } from "@karakuri/core";
import type { LonLat } from "@karakuri/core/records/streets";
import type { Fields } from "../places.ts";

export interface MapStop {
  name: string;
  lat?: number;
  lon?: number;
  /** The leg that leads here, if it follows the streets. */
  line?: LonLat[];
  /** What the tool says of the stop, such as its turn. */
  figures: Fields;
  /** The input's other columns. */
  properties?: Fields;
}

export interface MapRoute {
  name: string;
  /** What the tool says of the route, such as its length. */
  figures: Fields;
  /** As they are travelled. */
  stops: MapStop[];
  /** Whether the last stop is the first again, and so needs no marker. */
  closed: boolean;
}

/** What a map file shows. */
export interface RouteMap {
  name: string;
  /** The tool's name. */
  creator: string;
  credit?: string;
  routes: MapRoute[];
}

export function lonLat({ lon, lat }: MapStop): LonLat {
  if (lon === undefined || lat === undefined)
    throw new InputError("a map format needs latitudes and longitudes");
  return [lon, lat];
}

export function markedStops({ stops, closed }: MapRoute): MapStop[] {
  return closed ? stops.slice(0, -1) : stops;
}

export function followsStreets({ stops }: MapRoute): boolean {
  return stops.slice(1).some(({ line }) => line !== undefined);
}

/** The whole way: along the streets, or else straight from stop to stop. */
export function trackOf(route: MapRoute): LonLat[] {
  if (!followsStreets(route)) return route.stops.map(lonLat);
  const points = route.stops.slice(1).flatMap(({ line = [] }) => line);
  const track = points.filter(([lon, lat], i) => lon !== points[i - 1]?.[0] || lat !== points[i - 1][1]);
  return track.length === 1 ? [track[0], track[0]] : track;
}

/** For each of the input's own fields, its name in the output: `input_id` where `id` is taken. */
export function carriedFields(
  stops: Iterable<{ properties?: Fields }>,
  taken: readonly string[],
): [field: string, heading: string][] {
  const fields = new Set<string>();
  for (const { properties } of stops) for (const field in properties) fields.add(field);
  const isTaken = (heading: string): boolean => taken.includes(heading.toLowerCase());
  return [...fields].map((field) => {
    let heading = field;
    while (isTaken(heading) || (heading !== field && fields.has(heading))) heading = `input_${heading}`;
    return [field, heading];
  });
}

export function propertyOf({ properties = {} }: { properties?: Fields }, field: string): unknown {
  return Object.hasOwn(properties, field) ? properties[field] : undefined;
}

/** The input's other fields on one line, for an app that shows only a description. */
export function notesOf({ name, properties = {} }: MapStop): string {
  return Object.entries(properties)
    .filter(([, value]) => value !== "" && value !== null && value !== undefined && value !== name)
    .map(([field, value]) => `${field}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join("; ");
}

/** A user's text on one line, with nothing that a terminal would obey. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

export function xmlText(text: string): string {
  return oneLine(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}
