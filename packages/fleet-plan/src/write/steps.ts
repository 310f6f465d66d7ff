/** What the formats for people say of a plan and its steps. */
import { counted } from "@karakuri/core";
import type { Fleet, FleetRoute, FleetStep } from "@karakuri/core/records/fleet";
import {
  costText,
  distanceText,
  durationText,
  figure,
  loadText,
  spanText,
  timeText,
} from "@karakuri/core/records/fleet-wording";

export function isStop({ kind }: FleetStep): boolean {
  return kind === "delivery" || kind === "pickup";
}

/** Each step with its number among the route's stops, from 1. Other steps have none. */
export function numbered({ steps }: FleetRoute): { step: FleetStep; number: number | undefined }[] {
  let count = 0;
  return steps.map((step) => ({ step, number: isStop(step) ? ++count : undefined }));
}

export function loadsText(amounts: number[] | undefined, { loads }: Fleet): string {
  return (amounts ?? [])
    .flatMap((amount, d) => (amount === 0 ? [] : [loadText(amount, loads[d])]))
    .join(", ");
}

export function windowsText({ windows = [] }: Pick<FleetStep, "windows">, fleet: Fleet): string {
  return windows.map((window) => spanText(window, fleet)).join(", ");
}

function travelFacts({ driving, distance }: Fleet | FleetRoute, fleet: Fleet): string[] {
  if (fleet.clock === "none") return [`distance ${figure(distance ?? driving)}`];
  return [
    `${durationText(driving, fleet)} driving`,
    ...(distance === undefined ? [] : [distanceText(distance, fleet)]),
  ];
}

function hoursText({ steps }: FleetRoute, fleet: Fleet): string {
  return `${timeText(steps[0].departure, fleet)}–${timeText(steps[steps.length - 1].departure, fleet)}`;
}

/** The most on board at once, beside the capacity: `640 of 800 kg`. */
function peaksText({ steps, capacity }: FleetRoute, { loads }: Fleet): string {
  const peakOf = (d: number): number => steps.reduce((peak, step) => Math.max(peak, step.load[d]), 0);
  return capacity
    .map((most, d) =>
      most === null
        ? loadText(peakOf(d), loads[d])
        : `${figure(peakOf(d), 3)} of ${loadText(most, loads[d])}`,
    )
    .join(", ");
}

export function routeFacts(route: FleetRoute, fleet: Fleet): string[] {
  const stops = counted(route.steps.filter(isStop).length, "stop");
  return [stops, hoursText(route, fleet), ...travelFacts(route, fleet), peaksText(route, fleet)].filter(
    Boolean,
  );
}

export function planFacts(fleet: Fleet): string[] {
  const { routes, unserved, unit, cost, distance } = fleet;
  const served = routes.reduce((count, route) => count + route.steps.filter(isStop).length, 0);
  return [
    `${counted(served, "stop")} on ${counted(routes.length, "vehicle")}`,
    ...(unserved.length > 0 ? [`${figure(unserved.length)} not served`] : []),
    ...travelFacts(fleet, fleet),
    ...(fleet.clock === "none" ? [] : [`${durationText(fleet.duration, fleet)} on duty`]),
    ...(unit === "cost" && cost !== distance ? [`cost ${figure(cost)}`] : []),
  ];
}

/** Such as `balanced by stops: at most 15, from 22, for 12% more (4 h 10 min, from 3 h 43 min)`. */
export function balanceText(fleet: Fleet): string | undefined {
  if (!fleet.balance) return undefined;
  const { by, largest, unbalancedLargest, unbalancedCost } = fleet.balance;
  const share = (value: number): string =>
    by === "hours"
      ? durationText(value, fleet)
      : by === "load"
        ? loadText(value, fleet.loads[0])
        : counted(value, "stop");
  const percent = 100 * (fleet.cost / unbalancedCost - 1) || 0;
  const change = `${figure(Math.abs(percent), 1)}% ${percent < 0 ? "less" : "more"}`;
  const costs = `${costText(fleet.cost, fleet)}, from ${costText(unbalancedCost, fleet)}`;
  return `balanced by ${by}: at most ${share(largest)}, from ${share(unbalancedLargest)}; that costs ${change} (${costs})`;
}
