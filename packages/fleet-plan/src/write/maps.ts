import type { Fleet, FleetRoute } from "@karakuri/core/records/fleet";
import { timeText } from "@karakuri/core/records/fleet-wording";
import { geoJsonOf, gpxOf, kmlOf, type MapRoute, type RouteMap } from "@karakuri/places";
import { numbered } from "./steps.ts";

function mapRouteOf(route: FleetRoute, fleet: Fleet): MapRoute {
  const { vehicle, cost, distance, driving, duration, steps } = route;
  const stops = numbered(route)
    .filter(({ step }) => step.kind !== "break")
    .map(({ step, number }) => {
      const { kind, id, name, load } = step;
      const [arrival, departure] = [step.arrival, step.departure].map((time) => timeText(time, fleet));
      return { ...step, figures: { vehicle, order: number, kind, id, name, arrival, departure, load } };
    });
  const last = steps[steps.length - 1];
  const closed = last.kind === "end" && last.id === steps[0].id;
  return {
    name: vehicle,
    figures: { vehicle, cost, unit: fleet.unit, distance, driving, duration },
    stops,
    closed,
  };
}

function routeMapOf(fleet: Fleet): RouteMap {
  const routes = fleet.routes.map((route) => mapRouteOf(route, fleet));
  return { name: fleet.name ?? "plan", creator: "fleet-plan", credit: fleet.credit, routes };
}

/** A FeatureCollection: for each vehicle its line, then a point for each stop. */
export function toGeoJson(fleet: Fleet): string {
  return geoJsonOf(routeMapOf(fleet));
}

/** A GPX 1.1 route for each vehicle, and a track too if the plan follows the streets. */
export function toGpx(fleet: Fleet): string {
  return gpxOf(routeMapOf(fleet));
}

/** A KML folder for each vehicle. */
export function toKml(fleet: Fleet): string {
  return kmlOf(routeMapOf(fleet));
}
