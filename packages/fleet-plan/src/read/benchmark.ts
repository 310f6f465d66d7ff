import { allNames, type Network } from "@karakuri/places";
import type { Instance } from "../instance.ts";
import type { Rounding } from "../metric.ts";

interface Convention {
  rounding: Rounding;
  /** The number of the file's first node. */
  firstId: number;
  isFleetUnlimited: boolean;
}

/** Labels a problem whose nodes and vehicles have only numbers. */
export function benchmarkInstance(
  { places, costs }: Network,
  problem: Instance["problem"],
  { rounding, firstId, isFleetUnlimited }: Convention,
): Instance {
  const names = allNames(places).map((_, place) => String(place + firstId));
  const stops: Instance["stops"] = problem.stops.map(({ place, delivery, pickup }) => ({
    id: place + firstId,
    name: names[place],
    kind: pickup.some(Boolean) && !delivery.some(Boolean) ? "pickup" : "delivery",
  }));
  for (const [pickup, delivery] of problem.pairs) {
    stops[pickup].kind = "pickup";
    stops[pickup].shipment = stops[pickup].name;
    stops[delivery].shipment = stops[pickup].name;
  }
  return {
    format: "benchmark",
    places: { ...places, names },
    firstPlaceId: firstId,
    problem,
    modes: [{ costs, hasMatrix: true, speedFactor: 1 }],
    rounding,
    stops,
    vehicles: problem.vehicles.map((_, i) => ({ id: i + 1, name: `Vehicle ${i + 1}` })),
    loads: Array.from({ length: problem.dimensions }, (_, d) => (d === 0 ? "load" : `load ${d + 1}`)),
    skills: problem.stops.some((stop) => stop.skills.length > 0)
      ? names.map((name) => ({ name: `node ${name}` }))
      : [],
    unit: "cost",
    clock: "none",
    isFleetUnlimited,
    firstRoutes: [],
  };
}
