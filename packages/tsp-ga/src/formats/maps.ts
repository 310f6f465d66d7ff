import { geoJsonOf, gpxOf, kmlOf, type MapStop, type RouteMap } from "@karakuri/places";
import { itinerary, type LazyTour } from "../itinerary.ts";
import { rounded, shortName } from "./write-tour.ts";

function routeMapOf(tour: LazyTour): RouteMap {
  const { length, unit, metres, closed, credit } = tour;
  const name = shortName(tour) ?? "tour";
  const stops = Array.from(itinerary(tour), ({ order, stop, leg, total, legMetres, byFerry }): MapStop => {
    const figures = {
      order,
      id: stop.id,
      name: stop.name,
      leg: rounded(leg, tour),
      total: rounded(total, tour),
    };
    if (metres === undefined) return { ...stop, figures };
    return { ...stop, figures: { ...figures, metres: legMetres, ferry: byFerry || undefined } };
  });
  const route = { name, figures: { length, unit, metres, closed }, stops, closed };
  return { name, creator: "tsp-ga", credit, routes: [route] };
}

/** A FeatureCollection: the line of the tour, then a point for each stop. */
export function toGeoJson(tour: LazyTour): string {
  return geoJsonOf(routeMapOf(tour));
}

/** A GPX 1.1 route, and a track if the tour follows the streets. */
export function toGpx(tour: LazyTour): string {
  return gpxOf(routeMapOf(tour));
}

/** A KML folder: the line of the tour, then a placemark for each stop. */
export function toKml(tour: LazyTour): string {
  return kmlOf(routeMapOf(tour));
}
