import { InputError, pastLimit, quote } from "@karakuri/core";
import type { LonLat } from "@karakuri/core/records/streets";
import { pickElements, rootOf, type XmlElement } from "@karakuri/xml";
import { MOST_POINTS } from "../../limits.ts";
import type { Network } from "../../network.ts";
import type { ReadOptions } from "../options.ts";
import { type Feature, readFeatures } from "./features.ts";

const GPX_FIELDS = ["name", "desc", "cmt", "type", "sym", "ele", "time"];
const KML_FIELDS = ["name", "description", "address", "phoneNumber"];
const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

export function looksLikeXml(text: string): boolean {
  return /^\s*<[?!a-z]/i.test(text);
}

/** Reads GPX or KML, an item at a time, since a whole tree takes fifteen times the memory of its text. */
export function readXml(text: string, options: ReadOptions): Network {
  const { name, line } = rootOf(text);
  if (name === "gpx") return readFeatures(gpxPoints(text), "point", options);
  if (name === "kml" || name === "Document") return readFeatures(placemarks(text), "placemark", options);
  throw new InputError(`is XML with the root ${quote(name)}; expected GPX or KML`, { line });
}

function add(features: Feature[], feature: Feature): void {
  if (features.push(feature) > MOST_POINTS) throw pastLimit(MOST_POINTS, "places", { line: feature.line });
}

/** The outermost elements of these names, at any depth. */
function findAll({ children }: XmlElement, ...names: string[]): XmlElement[] {
  return children.flatMap((child) => (names.includes(child.name) ? [child] : findAll(child, ...names)));
}

function textsOf({ children }: XmlElement, names: string[]): [string, string][] {
  return children.filter(({ name }) => names.includes(name)).map(({ name, text }) => [name, text.trim()]);
}

function degreesIn(text: string | undefined, what: string, { line }: XmlElement): number {
  if (text !== undefined && DECIMAL.test(text.trim())) return Number(text);
  throw new InputError(`${what} is ${text === undefined ? "missing" : quote(text)}; expected a number`, {
    line,
  });
}

/** The waypoints, or else the points of the routes. */
function gpxPoints(text: string): Feature[] {
  const featureOf = (point: XmlElement): Feature => ({
    points: [[degreesIn(point.attributes.lon, "lon", point), degreesIn(point.attributes.lat, "lat", point)]],
    fields: Object.fromEntries(textsOf(point, GPX_FIELDS)),
    line: point.line,
  });
  const waypoints: Feature[] = [];
  const stops: Feature[] = [];
  pickElements(text, ["wpt", "rte"], (item) => {
    if (item.name === "wpt") add(waypoints, featureOf(item));
    else if (waypoints.length === 0)
      for (const stop of withoutWayHome(findAll(item, "rtept").map(featureOf))) add(stops, stop);
  });
  if (waypoints.length > 0) return waypoints;
  if (stops.length > 0) return stops;
  throw new InputError("has no waypoints and no route; a track's points are not places to visit");
}

function withoutWayHome(stops: Feature[]): Feature[] {
  const keyOf = ({ points, fields }: Feature): string => JSON.stringify([points, fields.name]);
  return stops.length > 1 && keyOf(stops[0]) === keyOf(stops[stops.length - 1]) ? stops.slice(0, -1) : stops;
}

function placemarks(text: string): Feature[] {
  const found: Feature[] = [];
  let hasLink = false;
  pickElements(text, ["Placemark", "NetworkLink"], (item) => {
    if (item.name === "Placemark") add(found, kmlFeature(item));
    else hasLink = true;
  });
  if (found.length === 0 && hasLink)
    throw new InputError("only links to a map elsewhere; export it again with its data");
  return found;
}

function kmlFeature(placemark: XmlElement): Feature {
  const data = findAll(placemark, "Data", "SimpleData").map((item) => {
    const { text } = findAll(item, "value")[0] ?? item;
    // Viewers take a value for HTML, so a `<` that is text comes escaped twice.
    return [item.attributes.name ?? "", text.trim().replaceAll("&lt;", "<")];
  });
  const isArea = findAll(placemark, "Polygon").length > 0;
  const isLine = findAll(placemark, "LineString", "LinearRing", "Track").length > 0;
  return {
    points: findAll(placemark, "Point").map(kmlPosition),
    shape: isArea ? { kind: "area", type: "Polygon" } : isLine ? { kind: "line" } : undefined,
    fields: Object.fromEntries([...data, ...textsOf(placemark, KML_FIELDS)]),
    line: placemark.line,
  };
}

function kmlPosition(point: XmlElement): LonLat {
  const [lon, lat] = findAll(point, "coordinates")[0]?.text.trim().split(",") ?? [];
  return [degreesIn(lon, "longitude", point), degreesIn(lat, "latitude", point)];
}
