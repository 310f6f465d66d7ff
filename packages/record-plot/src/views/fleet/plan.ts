import { counted } from "@karakuri/core";
import type { Fleet, FleetRoute, FleetStep } from "@karakuri/core/records/fleet";
import { distanceText, loadText, spanText, timeText } from "@karakuri/core/records/fleet-wording";
import type { Assets } from "../../assets.ts";
import { type Chart, chartRoutes } from "../../map/chart.ts";
import type { Pin, RouteMap } from "../../map/route-map.ts";

export interface Step extends Pick<FleetStep, "kind" | "name" | "arrival" | "wait" | "departure"> {
  /** A delivery's or a pickup's place in its route, as on the driver's sheet. */
  number?: number;
  detail: string;
}

export interface Route {
  name: string;
  summary: string;
  steps: Step[];
}

/** What the figure needs of a record. The input's other columns, such as phone numbers, are left behind. */
export interface Plan extends Omit<Fleet, "routes" | "unserved" | "violations" | "streets"> {
  routes: Route[];
  unserved: { name: string; detail: string }[];
  violations: string[];
  /** A track for each route, and then one for each unserved stop. A plan without positions has none. */
  chart?: Chart;
}

const isStop = ({ kind }: Pick<Step, "kind">): boolean => kind === "delivery" || kind === "pickup";
const isPlace = ({ kind }: Pick<Step, "kind">): boolean => kind !== "break";
const listed = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

function describeStep(
  { arrival, wait, windows = [], delivery, pickup, ferry }: FleetStep,
  fleet: Fleet,
): string {
  const loads = (verb: string, amounts: number[] = []): string | false => {
    const texts = amounts.flatMap((amount, i) => (amount > 0 ? loadText(amount, fleet.loads[i] ?? "") : []));
    return texts.length > 0 && `${verb} ${texts.join(", ")}`;
  };
  return listed([
    timeText(arrival + wait, fleet),
    windows.length > 0 && `window ${windows.map((window) => spanText(window, fleet)).join(", ")}`,
    loads("deliver", delivery),
    loads("collect", pickup),
    ferry && "by ferry",
  ]);
}

/** A date is given once, if it does not change. */
function hoursOf(start: number, end: number, fleet: Fleet): string {
  return `${timeText(start, fleet)}–${timeText(end, fleet)}`.replace(/^(.+T)(.+–)\1/, "$1$2");
}

function routeOf({ vehicle, distance, steps }: FleetRoute, fleet: Fleet): Route {
  let count = 0;
  const kept = steps.map((step): Step => {
    const { kind, name, arrival, wait, departure } = step;
    const number = isStop(step) ? ++count : undefined;
    return { kind, name, arrival, wait, departure, number, detail: describeStep(step, fleet) };
  });
  const summary = listed([
    counted(count, "stop"),
    distance !== undefined && distanceText(distance, fleet),
    steps.length > 0 && hoursOf(steps[0].departure, steps[steps.length - 1].departure, fleet),
  ]);
  return { name: vehicle, summary, steps: kept };
}

export function planOf(fleet: Fleet, assets: Assets): Plan {
  const { routes, unserved, violations = [], streets, ...totals } = fleet;
  const tracks = [...routes.map(({ steps }) => steps.filter(isPlace)), ...unserved.map((stop) => [stop])];
  return {
    ...totals,
    routes: routes.map((route) => routeOf(route, fleet)),
    unserved: unserved.map(({ name, detail }) => ({ name, detail })),
    violations: violations.map(({ vehicle, detail }) => `${vehicle}: ${detail}`),
    chart: chartRoutes(tracks, fleet, assets),
  };
}

export const stopCount = ({ routes }: Plan): number =>
  routes.flatMap(({ steps }) => steps).filter(isStop).length;

/** Depots come first, once each, then the stops that are not served, and then each route's. */
export function mapOf({ routes, unserved }: Plan, chart: Chart): RouteMap {
  type Described = Pin & { detail: string };
  const depots = new Map<string, Described>();
  const stops = routes.flatMap(({ steps }, route) =>
    steps.filter(isPlace).flatMap(({ name, number, detail }, i): Described[] => {
      const at = chart.tracks[route].points[i];
      if (number !== undefined) return [{ at, name, kind: "stop", number, route, detail }];
      depots.set(`${at}`, { at, name, kind: "start", detail: "depot" });
      return [];
    }),
  );
  const missed = unserved.map(({ name, detail }, i): Described => {
    const [at] = chart.tracks[routes.length + i].points;
    return { at, name, kind: "missed", detail: `not served: ${detail}` };
  });
  const pins = [...depots.values(), ...missed, ...stops];
  return { chart, pins, routes, describe: (pin) => pins[pin].detail };
}
