import type { LonLat } from "@karakuri/core/records/streets";
import { plainDegrees } from "../costs/earth.ts";
import type { Fields } from "../places.ts";
import {
  carriedFields,
  lonLat,
  type MapRoute,
  markedStops,
  propertyOf,
  type RouteMap,
  trackOf,
  xmlText,
} from "./route-map.ts";

/** Routes take these in turn. KML orders a colour's bytes alpha, blue, green, red. */
const COLOURS = ["ffb27200", "ff005ed5", "ff739e00", "ffa779cc", "ff009fe6", "ffe9b456"];

/** KML 2.2: a folder for each route, with its line and a placemark for each stop. */
export function kmlOf({ name, credit, routes }: RouteMap): string {
  const description = credit === undefined ? "" : `  <description>${xmlText(credit)}</description>\n`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2">
<Document>
  <name>${xmlText(name)}</name>
${description}${routes.map(folder).join("")}</Document>
</kml>
`;
}

function folder(route: MapRoute, index: number): string {
  const style = `<Style><LineStyle><color>${COLOURS[index % COLOURS.length]}</color><width>4</width></LineStyle></Style>`;
  const line = `<LineString><tessellate>1</tessellate>${coordinates(trackOf(route))}</LineString>`;
  const stops = markedStops(route);
  const carried = carriedFields(stops, Object.keys(stops[0].figures));
  const placemarks = stops.map((stop) => {
    const properties = Object.fromEntries(
      carried.map(([field, heading]) => [heading, propertyOf(stop, field)]),
    );
    const data = extendedData({ ...stop.figures, name: undefined, ...properties });
    return placemark(stop.name, `${data}<Point>${coordinates([lonLat(stop)])}</Point>`);
  });
  return `  <Folder>
    <name>${xmlText(route.name)}</name>
${placemark(route.name, style + extendedData(route.figures) + line)}${placemarks.join("")}  </Folder>
`;
}

function placemark(name: string, content: string): string {
  return `    <Placemark><name>${xmlText(name)}</name>${content}</Placemark>\n`;
}

function coordinates(points: LonLat[]): string {
  return `<coordinates>${points.map((point) => point.map(plainDegrees).join(",")).join(" ")}</coordinates>`;
}

/** Viewers show these values as HTML, so a `<` is escaped for that too. */
function extendedData(fields: Fields): string {
  const items = Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== null && value !== "")
    .map(([field, value]) => {
      const text = xmlText(typeof value === "string" ? value : JSON.stringify(value));
      const name = xmlText(field).replaceAll('"', "&quot;");
      return `<Data name="${name}"><value>${text.replaceAll("&lt;", "&amp;lt;")}</value></Data>`;
    });
  return `<ExtendedData>${items.join("")}</ExtendedData>`;
}
