import type { LonLat } from "@karakuri/core/records/streets";
import {
  carriedFields,
  lonLat,
  type MapRoute,
  markedStops,
  propertyOf,
  type RouteMap,
  trackOf,
} from "./route-map.ts";

/** A FeatureCollection: for each route its line, then a point for each stop. */
export function geoJsonOf({ routes, credit }: RouteMap): string {
  const features = routes.flatMap((route) => [lineOf(route), ...pointsOf(route)]);
  return `${JSON.stringify({ type: "FeatureCollection", attribution: credit, features })}\n`;
}

function lineOf(route: MapRoute): object {
  const lines = cutAtAntimeridian(trackOf(route));
  const geometry =
    lines.length === 1
      ? { type: "LineString", coordinates: lines[0] }
      : { type: "MultiLineString", coordinates: lines };
  return { type: "Feature", geometry, properties: { name: route.name, ...route.figures } };
}

function pointsOf(route: MapRoute): object[] {
  const stops = markedStops(route);
  const carried = carriedFields(stops, ["name", ...Object.keys(stops[0].figures)]);
  return stops.map((stop) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates: lonLat(stop) },
    properties: {
      ...stop.figures,
      name: stop.name,
      ...Object.fromEntries(carried.map(([field, heading]) => [heading, propertyOf(stop, field)])),
    },
  }));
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
