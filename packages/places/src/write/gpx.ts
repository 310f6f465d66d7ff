import type { LonLat } from "@karakuri/core/records/streets";
import { plainDegrees } from "../costs/earth.ts";
import {
  followsStreets,
  lonLat,
  type MapRoute,
  notesOf,
  type RouteMap,
  trackOf,
  xmlText,
} from "./route-map.ts";

/** GPX 1.1: a route of stops for each route, and a track for each that follows the streets. */
export function gpxOf({ creator, credit, routes }: RouteMap): string {
  const parts = [
    credit === undefined ? "" : `  <metadata><desc>${xmlText(credit)}</desc></metadata>\n`,
    // The schema wants every route before any track.
    ...routes.map(routeElement),
    ...routes.filter(followsStreets).map(trackElement),
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="${creator}" xmlns="http://www.topografix.com/GPX/1/1">
${parts.join("")}</gpx>
`;
}

/** GPX longitudes stop short of 180, also when rounded. */
function position([lon, lat]: LonLat): string {
  return `lat="${plainDegrees(lat)}" lon="${plainDegrees(lon).replace(/^180$/, "-180")}"`;
}

function routeElement({ name, stops }: MapRoute): string {
  const points = stops.map((stop) => {
    const notes = notesOf(stop);
    const description = notes && `<desc>${xmlText(notes)}</desc>`;
    return `    <rtept ${position(lonLat(stop))}><name>${xmlText(stop.name)}</name>${description}</rtept>\n`;
  });
  return `  <rte>\n    <name>${xmlText(name)}</name>\n${points.join("")}  </rte>\n`;
}

function trackElement(route: MapRoute): string {
  const points = trackOf(route).map((point) => `      <trkpt ${position(point)}/>\n`);
  return `  <trk>\n    <name>${xmlText(route.name)}</name>\n    <trkseg>\n${points.join("")}    </trkseg>\n  </trk>\n`;
}
